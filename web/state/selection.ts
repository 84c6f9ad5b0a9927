import type { Column, Explanation, HostFault, LocatedCell, Span, Totals, TreeNode } from "../../lib/index.ts";
import type { ParamChanges, Params } from "./url-schema.ts";

export interface SpaceSpan extends Span {
  space: string;
}

/** The one thing in a document that every view shows. A node's `span` narrows it to some bytes. */
export type Selection =
  | ({ kind: "bytes" } & SpaceSpan)
  | { kind: "node"; path: string; span?: SpaceSpan }
  | { kind: "cell"; row: number; field: number }
  | { kind: "row"; row: number }
  | { kind: "column"; column: number };

/** What the selection means in its file. It trails the selection by a call or two to the core. */
export interface Focus {
  /** The selection that the rest describes. */
  selection: Selection | null;
  /** From the root to the selected node, or to the innermost node at the selected bytes. */
  nodes: TreeNode[];
  /** The bytes to bring into view. */
  span?: SpaceSpan;
  /** Where the selection is stored in the file. */
  places: Span[];
  explanation?: Explanation;
  cell?: LocatedCell;
  column?: Column & Totals;
  fault?: HostFault;
}

export const NO_FOCUS: Focus = { selection: null, nodes: [], places: [] };

export function spanOf(selection: Selection | null): SpaceSpan | undefined {
  if (selection?.kind === "bytes") return selection;
  return selection?.kind === "node" ? selection.span : undefined;
}

export function selectionIn({ node, byte, space, row, field, column }: Params): Selection | null {
  const span = byte && { space, start: byte.start, end: Math.max(byte.end, byte.start + 1) };
  if (node !== undefined) return { kind: "node", path: node, span };
  if (span) return { kind: "bytes", ...span };
  if (row !== undefined) return field === undefined ? { kind: "row", row } : { kind: "cell", row, field };
  return column === undefined ? null : { kind: "column", column };
}

/** The fragment's keys for a selection, with the defaults of those that it does not use. */
export function selectionParams(selection: Selection | null): ParamChanges {
  const span = spanOf(selection);
  const parts: Partial<{ path: string; row: number; field: number; column: number; kind: string }> = selection ?? {};
  return { node: parts.path, byte: span, space: span?.space, row: parts.row, field: parts.field, column: parts.column };
}
