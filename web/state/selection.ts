import { create } from "zustand";
import type { Fault, Span } from "../../lib/index.ts";
import { type HistoryMode, type ParamChanges, type Params, setParams, useFragment } from "./fragment.ts";

export interface SpaceSpan extends Span {
  space: string;
}

/** The one thing that every view shows. A node's `span` narrows it to some bytes. */
export type Selection =
  | ({ kind: "bytes" } & SpaceSpan)
  | { kind: "node"; path: string; span?: SpaceSpan }
  | { kind: "cell"; row: number; field: number }
  | { kind: "row"; row: number }
  | { kind: "column"; column: number };

function wholeNumber(text: string | undefined): number | undefined {
  return text && /^(\d+|0x[\da-f]+)$/i.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

function parseSelection(params: Params): Selection | null {
  const [start, end] = (params.byte ?? "").split("-").map(wholeNumber);
  const [row, field, column] = [params.row, params.field, params.column].map(wholeNumber);
  const span =
    start === undefined ? undefined : { space: params.space ?? "file", start, end: Math.max(end ?? 0, start + 1) };
  if (params.node !== undefined) return { kind: "node", path: params.node, span };
  if (span) return { kind: "bytes", ...span };
  if (row !== undefined) return field === undefined ? { kind: "row", row } : { kind: "cell", row, field };
  return column === undefined ? null : { kind: "column", column };
}

export function spanOf(selection: Selection | null): SpaceSpan | undefined {
  if (selection?.kind === "bytes") return selection;
  return selection?.kind === "node" ? selection.span : undefined;
}

/** The fragment's keys for a selection, with null for those that it does not use. */
export function selectionParams(selection: Selection | null): ParamChanges {
  const span = spanOf(selection);
  const parts: Partial<{ path: string; row: number; field: number; column: number; kind: string }> = selection ?? {};
  return {
    node: parts.path,
    byte: span && (span.end - span.start > 1 ? `${span.start}-${span.end}` : span.start),
    space: span?.space === "file" ? null : span?.space,
    row: parts.row,
    field: parts.field,
    column: parts.column,
  };
}

export const useSelection = create<Selection | null>(() => parseSelection(useFragment.getState().params));

useFragment.subscribe(({ params }) => {
  const selection = parseSelection(params);
  if (JSON.stringify(selection) !== JSON.stringify(useSelection.getState())) useSelection.setState(selection, true);
});

export function select(selection: Selection | null, mode: HistoryMode = "push"): void {
  setParams(selectionParams(selection), mode);
}

export function selectBytes({ start, end }: Span, space = "file", mode?: HistoryMode): void {
  select({ kind: "bytes", space, start, end }, mode);
}

export function selectNode(path: string, mode?: HistoryMode): void {
  select({ kind: "node", path }, mode);
}

export function selectFault({ path, space, start, end }: Pick<Fault, "path" | "space" | "start" | "end">): void {
  if (start !== null) selectBytes({ start, end: end ?? start }, space);
  else if (path !== null) selectNode(path);
}

/** For a list's `onActivate`: a click is a step in history, and an arrow key is not. */
export const historyMode = (by: "pointer" | "keyboard"): HistoryMode => (by === "pointer" ? "push" : "replace");

/** Selects a row or a cell, and shows it in the Rows view. */
export function showInRows(selection: Selection): void {
  setParams({ ...selectionParams(selection), tab: "rows" }, "push");
}

/** Shows a column's chunks in the Columns view, with the pages of one of them. */
export function showChunks(column: number, rowGroup: number | null = null): void {
  setParams({ tab: "columns", about: null, chunks: column, group: rowGroup }, "push");
}
