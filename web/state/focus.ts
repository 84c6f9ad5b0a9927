import { create } from "zustand";
import type { Column, Explanation, LocatedCell, Span, Totals, TreeNode } from "../../lib/index.ts";
import { failure, type HostFault } from "../../lib/index.ts";
import { faultOf, type OpenFile } from "../engine/open-file.ts";
import { type Selection, type SpaceSpan, spanOf, useSelection } from "./selection.ts";
import { useApp } from "./store.ts";

/** What the selection means in this file. It trails the selection by a call or two to the core. */
export interface Focus {
  /** The selection that the rest describes. */
  selection: Selection | null;
  /** From the root to the selected node, or to the innermost node at the selected bytes. */
  nodes: TreeNode[];
  /** The bytes to bring into view. */
  span: SpaceSpan | null;
  /** Where the selection is stored in the file. */
  places: Span[];
  explanation: Explanation | null;
  cell: LocatedCell | null;
  column: (Column & Totals) | null;
  fault: HostFault | null;
}

/** Of a long list, only the first entries are marked and explained. */
const entriesLocated = 100;

const nothing: Focus = {
  selection: null,
  nodes: [],
  span: null,
  places: [],
  explanation: null,
  cell: null,
  column: null,
  fault: null,
};

export const useFocus = create<Focus>(() => nothing);

/** Fills `focus` step by step, so that what was learnt before a fault is kept. */
async function resolve(file: OpenFile, selection: Selection, focus: Focus, signal: AbortSignal): Promise<void> {
  const options = { signal };
  let target: { path: string } | { offset: number; space: string } | undefined;
  switch (selection.kind) {
    case "bytes":
      target = { offset: selection.start, space: selection.space };
      break;
    case "node":
      target = { path: selection.path };
      break;
    case "cell": {
      const { row, field } = selection;
      focus.cell = await file.call("locate", { row, field, limit: entriesLocated, line: false }, options);
      const { spans } = focus.cell;
      const first = (role: string) => spans.find((span) => span.role === role && span.column === spans[0]?.column);
      const main = first("dictionary_index") ?? first("value") ?? spans.at(-1);
      focus.places = spans.map((span) => span.stored);
      focus.span = main ?? null;
      // An index of no bits has no byte to be found by.
      target = main && (main.end > main.start ? { offset: main.start, space: main.space } : { path: main.path });
      break;
    }
    case "row":
      focus.places = (await file.call("row_places", { row: selection.row }, options)).spans;
      break;
    case "column": {
      const window = { from: selection.column, count: 1 };
      focus.column = (await file.call("columns", window, options)).columns[0] ?? null;
      if (!focus.column) throw failure("misuse", "no-column", `The file has no column ${selection.column}.`);
      focus.places = (await file.call("column_places", window, options)).spans;
      target = { path: focus.column.node };
    }
  }
  if (!target) return;
  focus.nodes = (await file.call("reveal", target, options)).nodes;
  const node = focus.nodes.at(-1);
  if (!node) return;
  if ("path" in target && target.path !== node.path) {
    focus.fault = failure("misuse", "no-node", `The file has no part ${target.path}; this is the nearest.`).fault;
  }
  focus.span ??= node;
  const stored = focus.span.space === "file" ? focus.span : focus.nodes.findLast(({ space }) => space === "file");
  if (focus.places.length === 0 && stored) focus.places = [stored];
  const selected = focus.span.space === node.space ? { start: focus.span.start, end: focus.span.end } : {};
  focus.explanation = await file.call("explain", { path: node.path, ...selected }, options);
}

let resolving = new AbortController();

async function follow(): Promise<void> {
  resolving.abort();
  resolving = new AbortController();
  const { signal } = resolving;
  const { file } = useApp.getState();
  const selection = useSelection.getState();
  if (!file || !selection) return useFocus.setState(nothing);
  const span = spanOf(selection) ?? null;
  const focus: Focus = { ...nothing, selection, span, places: span?.space === "file" ? [span] : [] };
  try {
    await resolve(file, selection, focus, signal);
  } catch (error) {
    focus.fault = faultOf(error);
  }
  if (!signal.aborted) useFocus.setState(focus);
}

useSelection.subscribe(follow);
useApp.subscribe((app, before) => {
  if (app.file !== before.file) useFocus.setState(nothing);
  if (app.revision !== before.revision) void follow();
});
