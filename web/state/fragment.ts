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

function read(): { params: Params; newerFormat: boolean } {
  const { v = formatVersion, ...texts } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const params = parseParams(texts);
  const newerFormat = v !== formatVersion;
  return { params: newerFormat ? withDefaults(ownedBy("file", params)) : params, newerFormat };
}

export const useFragment = create(read);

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
  const keys = formatParams(useFragment.getState().params);
  history[method](null, "", location.pathname + location.search + (keys && `#v=${formatVersion}&${keys}`));
}

/** Replaces every key. */
export function navigate(all: ParamChanges, mode: HistoryMode): void {
  const params = withDefaults(all);
  if (formatParams(params) === formatParams(useFragment.getState().params)) return;
  if (mode !== "replace") writeAddress();
  unwritten ??= { step: mode !== "replace", timer: setTimeout(writeAddress, writeAfterMs) };
  useFragment.setState({ params });
  if (mode === "push") writeAddress();
}

export function setParams(changes: ParamChanges, mode: HistoryMode = "replace"): void {
  navigate({ ...useFragment.getState().params, ...changes }, mode);
}

/** A key of the fragment as state. */
export function useParam<K extends Key>(key: K): [Params[K], (value: Params[K], mode?: HistoryMode) => void] {
  return [useFragment(({ params }) => params[key]), (value, mode) => setParams({ [key]: value }, mode)];
}

/** All keys of one owner. The object stays the same until one of them changes. */
export const useParams = <O extends Owner>(owner: O) => useFragment(useShallow(({ params }) => ownedBy(owner, params)));

export const showTab = (tab: TabId, mode?: HistoryMode) => setParams({ tab }, mode);

/** Shows a column's chunks in the Columns view, with the pages of one of them. */
export function showChunks(column: number, rowGroup?: number): void {
  setParams({ ...ownedBy("columns"), tab: "columns", chunks: column, group: rowGroup }, "push");
}

addEventListener("popstate", () => {
  forgetUnwritten();
  useFragment.setState(read());
});
