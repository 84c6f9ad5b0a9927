import { create } from "zustand";
import type { Attachment } from "../engine/messages.ts";
import { type Edits, faultOf } from "../engine/open-file.ts";
import { refresh, useApp } from "../state/store.ts";

interface Change {
  offset: number;
  before: number;
  after: number;
}

interface EditState {
  done: Change[];
  undone: Change[];
  /** The bytes that now differ from the file's own. */
  overlay: ReadonlyMap<number, number>;
}

const untouched: EditState = { done: [], undone: [], overlay: new Map() };

export const useEdits = create<EditState>(() => untouched);

/** The edits of files that were closed, so that Back brings them back too. */
const leftBehind = new WeakMap<Attachment, EditState>();

useApp.subscribe(({ file }, before) => {
  if (file === before.file) return;
  if (before.file) leftBehind.set(before.file.from, useEdits.getState());
  useEdits.setState(untouched);
  const earlier = file && leftBehind.get(file.from);
  if (earlier && earlier.done.length > 0) void commit(earlier.done, earlier.undone);
});

addEventListener("beforeunload", (event) => useEdits.getState().overlay.size > 0 && event.preventDefault());

export const sortedEdits = (): Edits => [...useEdits.getState().overlay].sort(([a], [b]) => a - b);

async function commit(done: Change[], undone: Change[]): Promise<void> {
  const originals = new Map(done.toReversed().map(({ offset, before }) => [offset, before]));
  const latest = new Map(done.map(({ offset, after }) => [offset, after]));
  const overlay = new Map([...latest].filter(([offset, value]) => originals.get(offset) !== value));
  useEdits.setState({ done, undone, overlay });
  const { file } = useApp.getState();
  const isLatest = () => useEdits.getState().overlay === overlay;
  try {
    const overview = await file?.setEdits(sortedEdits());
    if (isLatest()) refresh({ overview });
  } catch (error) {
    if (isLatest()) refresh({ refusal: { fault: faultOf(error), origin: null } });
  }
}

/** `shown` is the byte as last read, which may lag behind the edits. `amend` joins this to the last step of undo. */
export function editByte(offset: number, shown: number, change: (value: number) => number, amend = false): void {
  const { done, undone } = useEdits.getState();
  const at = (other: Change) => other.offset === offset;
  const before = done.findLast(at)?.after ?? undone.findLast(at)?.before ?? shown;
  const after = change(before);
  const last = done.at(-1);
  if (amend && last?.offset === offset) void commit(done.with(-1, { ...last, after }), []);
  else void commit([...done, { offset, before, after }], []);
}

export function undo(): void {
  const { done, undone } = useEdits.getState();
  if (done.length > 0) void commit(done.slice(0, -1), [...undone, ...done.slice(-1)]);
}

export function redo(): void {
  const { done, undone } = useEdits.getState();
  if (undone.length > 0) void commit([...done, ...undone.slice(-1)], undone.slice(0, -1));
}

export function discardEdits(): void {
  void commit([], []);
}
