import { faultOf, type HostFault } from "../../lib/index.ts";
import type { Document, DocumentState } from "../state/document.ts";
import { setParams } from "../state/fragment.ts";

export type QueryPart = keyof DocumentState["drafts"];

/** Drafts are shared by the views, as the applied query is, so that Run can tell what is in the box. */
export function setDraft(doc: Document, part: QueryPart, text: string | null, fault?: HostFault): void {
  doc.update({ drafts: { ...doc.state.drafts, [part]: text === null ? undefined : { text, fault } } });
}

/** Makes a draft the query that the views show, if the core accepts it. False if a draft remains. */
export async function applyDraft(doc: Document, part: QueryPart): Promise<boolean> {
  const draft = () => doc.state.drafts[part];
  const text = draft()?.text;
  if (text === undefined) return true;
  try {
    await doc.file.call("predicates", { [part]: text });
    setParams({ [part]: text.trim() }, "push");
    if (draft()?.text === text) setDraft(doc, part, null);
  } catch (error) {
    if (draft()?.text === text) setDraft(doc, part, text, faultOf(error));
  }
  return draft() === undefined;
}
