import type { ParquetFile, TreeNode } from "../../lib/index.ts";
import type { Document } from "../state/document.ts";
import type { WorkOptions } from "../state/queries.ts";
import type { ParamChanges, Params } from "../state/url-schema.ts";
import type { Prose } from "../ui/prose.tsx";

/** Something for the learner to try in the live page. */
export interface Task {
  ask: Prose;
  /** The byte that it asks to edit. Those edits are undone when its step is left. */
  offset?: number;
  perform(doc: Document): unknown;
  /** What came of it, as the page now stands. Null until it has been done. */
  outcome(doc: Document, params: Params, options: WorkOptions): Promise<Prose | null>;
}

export interface Step {
  text: Prose;
  /** The keys of the address that show what the text is about. */
  place: ParamChanges;
  task?: Task;
}

/** Writes a tour from the open file's own figures, or says why the file does not suit it. */
export type Tour = (file: ParquetFile, options: WorkOptions) => Promise<Step[] | string>;

export async function nodeAt(file: ParquetFile, path: string, options: WorkOptions): Promise<TreeNode | undefined> {
  return (await file.call("reveal", { path }, options)).nodes.find((node) => node.path === path);
}

/** Enough to find a column of each kind in most files. */
export async function firstColumns(file: ParquetFile, options: WorkOptions) {
  return (await file.call("columns", { from: 0, count: 40 }, options)).columns;
}
