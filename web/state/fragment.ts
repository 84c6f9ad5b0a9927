import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Key, Owner, ParamChanges, Params, TabId } from "./url-schema.ts";
import { formatParams, ownedBy, parseParams, withDefaults } from "./url-schema.ts";

/**
 * "push" makes a step for the Back button; "replace" suits typing and the arrow keys. "press" is the step that begins
 * a drag: call `writeAddress` when it ends, so that the browser's work on its history does not hold up the drag.
 */
export type HistoryMode = "push" | "replace" | "press";

const formatVersion = "1";
// Browsers refuse a page that rewrites its address many times a second.
const writeAfterMs = 300;

let visits = 0;
/** Each opening of a file is a visit. An entry of the history names its visit, since two files can have one address. */
export const newVisit = () => `${performance.timeOrigin} ${visits++}`;

/** An address that was typed or followed has no visit yet, and joins `current`. */
function read(current: string): { params: Params; newerFormat: boolean; visit: string } {
  const { v = formatVersion, ...texts } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const params = parseParams(texts);
  const newerFormat = v !== formatVersion;
  if (history.state === null) history.replaceState(current, "");
  return { params: newerFormat ? withDefaults(ownedBy("file", params)) : params, newerFormat, visit: history.state };
}

export const useFragment = create(() => read(newVisit()));

/** A change of the keys that the address does not show yet. */
let unwritten: { step: boolean; timer: ReturnType<typeof setTimeout> } | undefined;

function forgetUnwritten(): void {
  clearTimeout(unwritten?.timer);
  unwritten = undefined;
}

/** Brings the address up to date now. */
export function writeAddress(): void {
  if (!unwritten) return;
  const method = unwritten.step ? "pushState" : "replaceState";
  forgetUnwritten();
  const { params, visit } = useFragment.getState();
  const keys = formatParams(params);
  const address = new URL(location.href);
  address.hash = keys && `v=${formatVersion}&${keys}`;
  history[method](visit, "", address);
}

/** Replaces every key. */
export function navigate(all: ParamChanges, mode: HistoryMode, visit = useFragment.getState().visit): void {
  const params = withDefaults(all);
  const before = useFragment.getState();
  if (visit === before.visit && formatParams(params) === formatParams(before.params)) return;
  if (mode !== "replace") writeAddress();
  unwritten ??= { step: mode !== "replace", timer: setTimeout(writeAddress, writeAfterMs) };
  useFragment.setState({ params, visit });
  if (mode === "push") writeAddress();
}

export function setParams(changes: ParamChanges, mode: HistoryMode = "replace"): void {
  navigate({ ...useFragment.getState().params, ...changes }, mode);
}

/** A key of the fragment as state. Setting it is a step, so that Back undoes the choice and keeps the selection. */
export function useParam<K extends Key>(key: K): [Params[K], (value: Params[K], mode?: HistoryMode) => void] {
  return [useFragment(({ params }) => params[key]), (value, mode = "push") => setParams({ [key]: value }, mode)];
}

/** All keys of one owner. The object stays the same until one of them changes. */
export const useParams = <O extends Owner>(owner: O) => useFragment(useShallow(({ params }) => ownedBy(owner, params)));

export const showTab = (tab: TabId) => setParams({ tab }, "push");

/** Shows a column's chunks in the Columns view, with the pages of one of them. */
export function showChunks(column: number, rowGroup?: number): void {
  setParams({ ...ownedBy("columns"), tab: "columns", chunks: column, group: rowGroup }, "push");
}

addEventListener("popstate", () => {
  forgetUnwritten();
  useFragment.setState(({ visit }) => read(visit));
});
