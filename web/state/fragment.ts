import { useCallback } from "preact/compat";
import { create } from "zustand";

/** The keys of the URL's fragment. Never put a secret here: it is kept in history and shared in links. */
export type Params = Readonly<Record<string, string | undefined>>;
export type ParamChanges = Record<string, string | number | null | undefined>;

/**
 * "push" makes a step for the Back button; "replace" suits typing and the arrow keys. "press" is the step that begins
 * a drag: call `writeAddress` when it ends, so that the browser's work on its history does not hold up the drag.
 */
export type HistoryMode = "push" | "replace" | "press";

const formatVersion = "1";
// Browsers refuse a page that rewrites its address many times a second.
const writeAfterMs = 300;

function read(): { params: Params; newerFormat: boolean } {
  const { v = formatVersion, ...params } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (v === formatVersion) return { params, newerFormat: false };
  return { params: { src: params.src, sample: params.sample, file: params.file }, newerFormat: true };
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
  const entries = Object.entries(useFragment.getState().params).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const query = String(new URLSearchParams([["v", formatVersion], ...entries])).replace(
    /%2F|%3A|%2C/g,
    decodeURIComponent,
  );
  const address = location.pathname + location.search + (entries.length > 0 ? `#${query}` : "");
  history[method](null, "", address);
}

/** Replaces every key. */
export function navigate(all: ParamChanges, mode: HistoryMode): void {
  const kept = Object.entries(all).filter(([, value]) => value != null);
  const params = Object.fromEntries(kept.map(([key, value]) => [key, String(value)]));
  const old = useFragment.getState().params;
  if (Object.keys({ ...old, ...params }).every((key) => old[key] === params[key])) return;
  if (mode !== "replace") writeAddress();
  unwritten ??= { step: mode !== "replace", timer: setTimeout(writeAddress, writeAfterMs) };
  useFragment.setState({ params });
  if (mode === "push") writeAddress();
}

/** Changes some keys; null removes one. */
export function setParams(changes: ParamChanges, mode: HistoryMode = "replace"): void {
  navigate({ ...useFragment.getState().params, ...changes }, mode);
}

/** A key of the fragment as state. It is left out of the address while it equals `fallback`. */
export function useParam(key: string, fallback = ""): [string, (value: string, mode?: HistoryMode) => void] {
  const value = useFragment(({ params }) => params[key] ?? fallback);
  const set = useCallback(
    (next: string, mode?: HistoryMode) => setParams({ [key]: next === fallback ? null : next }, mode),
    [key, fallback],
  );
  return [value, set];
}

export const showTab = (tab: string, mode?: HistoryMode) => setParams({ tab }, mode);

addEventListener("popstate", () => {
  forgetUnwritten();
  useFragment.setState(read());
});
