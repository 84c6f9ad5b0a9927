import { create } from "zustand";
import type { Fault } from "../../lib/index.ts";
import { faultOf, type OpenFile } from "../engine/open-file.ts";
import { setParams } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";

export type QueryPart = "where" | "columns";

/** Text in a query field that has not been applied, and why if the core rejected it. */
interface Draft {
  text: string;
  fault?: Fault;
}

/** Shared by the views, as the applied query is, so that Run can tell what is in the box. */
export const useDrafts = create<Partial<Record<QueryPart, Draft>>>(() => ({}));

useApp.subscribe((app, before) => {
  if (app.file !== before.file) useDrafts.setState({}, true);
});

export function setDraft(part: QueryPart, text: string | null): void {
  useDrafts.setState({ [part]: text === null ? undefined : { text } });
}

/** Makes a draft the query that the views show, if the core accepts it. False if a draft remains. */
export async function applyDraft(file: OpenFile, part: QueryPart): Promise<boolean> {
  const draft = () => useDrafts.getState()[part];
  const text = draft()?.text;
  if (text === undefined) return true;
  try {
    await file.call("predicates", { [part]: text });
    setParams({ [part]: text.trim() || null }, "push");
    if (draft()?.text === text) setDraft(part, null);
  } catch (error) {
    if (draft()?.text === text) useDrafts.setState({ [part]: { text, fault: faultOf(error) } });
  }
  return draft() === undefined;
}
