import { type Edit, faultOf } from "../../lib/index.ts";
import type { ByteChange, Document, DocumentState } from "../state/document.ts";
import type { Origin } from "../state/reader.ts";
import { useApp } from "../state/store.ts";

type Edits = DocumentState["edits"];

/** The edits of files that were closed, so that Back brings them back too. */
const leftBehind = new Map<Origin, Edits>();

useApp.subscribe(({ shown }, before) => {
  if (shown === before.shown) return;
  if (before.shown?.state.edits.done.length) leftBehind.set(before.shown.origin, before.shown.state.edits);
  const earlier = shown && leftBehind.get(shown.origin);
  if (shown) leftBehind.delete(shown.origin);
  if (earlier) restoreEdits(shown, earlier);
});

addEventListener("beforeunload", (event) => {
  const all = [...useApp.getState().documents.map(({ state }) => state.edits), ...leftBehind.values()];
  if (all.some(({ overlay }) => overlay.size > 0)) event.preventDefault();
});

export const sortedEdits = (doc: Document): Edit[] =>
  [...doc.state.edits.overlay].sort(([a], [b]) => a - b).map(([offset, value]) => ({ offset, value }));

async function commit(doc: Document, done: ByteChange[], undone: ByteChange[]): Promise<void> {
  const originals = new Map(done.toReversed().map(({ offset, before }) => [offset, before]));
  const latest = new Map(done.map(({ offset, after }) => [offset, after]));
  const overlay = new Map([...latest].filter(([offset, value]) => originals.get(offset) !== value));
  doc.update({ edits: { done, undone, overlay } });
  const isLatest = () => doc.state.edits.overlay === overlay && useApp.getState().documents.includes(doc);
  try {
    const overview = await doc.file.setEdits(sortedEdits(doc));
    if (isLatest()) doc.refresh(overview);
  } catch (error) {
    if (!isLatest()) return;
    useApp.setState({ refusal: { fault: faultOf(error), origin: null } });
    doc.refresh();
  }
}

/** `shown` is the byte as last read, which may lag behind the edits. `amend` joins this to the last step of undo. */
export function editByte(
  doc: Document,
  offset: number,
  shown: number,
  change: (value: number) => number,
  amend = false,
) {
  const { done, undone } = doc.state.edits;
  const at = (other: ByteChange) => other.offset === offset;
  const before = done.findLast(at)?.after ?? undone.findLast(at)?.before ?? shown;
  const after = change(before);
  const last = done.at(-1);
  if (amend && last?.offset === offset) void commit(doc, done.with(-1, { ...last, after }), []);
  else void commit(doc, [...done, { offset, before, after }], []);
}

export function undo(doc: Document): void {
  const { done, undone } = doc.state.edits;
  if (done.length > 0) void commit(doc, done.slice(0, -1), [...undone, ...done.slice(-1)]);
}

export function redo(doc: Document): void {
  const { done, undone } = doc.state.edits;
  if (undone.length > 0) void commit(doc, [...done, ...undone.slice(-1)], undone.slice(0, -1));
}

export const restoreEdits = (doc: Document, { done, undone }: Omit<Edits, "overlay">) => void commit(doc, done, undone);

export const discardEdits = (doc: Document) => void commit(doc, [], []);
