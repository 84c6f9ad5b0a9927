import { useCallback } from "preact/compat";
import { create } from "zustand";

/** The keys of the URL's fragment. Never put a secret here: it is kept in history and shared in links. */
export type Params = Readonly<Record<string, string | undefined>>;
export type ParamChanges = Record<string, string | number | null | undefined>;

/** "push" makes a step for the Back button; "replace" suits typing and the arrow keys. */
export type HistoryMode = "push" | "replace";

const formatVersion = "1";
// Browsers refuse a page that rewrites its address many times a second.
const replaceAfterMs = 300;

function read(): { params: Params; newerFormat: boolean } {
  const { v = formatVersion, ...params } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (v === formatVersion) return { params, newerFormat: false };
  return { params: { src: params.src, sample: params.sample, file: params.file }, newerFormat: true };
}

export const useFragment = create(read);

let pendingReplace: ReturnType<typeof setTimeout> | undefined;

function write(mode: HistoryMode): void {
  clearTimeout(pendingReplace);
  pendingReplace = undefined;
  const entries = Object.entries(useFragment.getState().params).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const query = String(new URLSearchParams([["v", formatVersion], ...entries])).replace(
    /%2F|%3A|%2C/g,
    decodeURIComponent,
  );
  const address = location.pathname + location.search + (entries.length > 0 ? `#${query}` : "");
  history[mode === "push" ? "pushState" : "replaceState"](null, "", address);
}

/** Replaces every key. */
export function navigate(all: ParamChanges, mode: HistoryMode): void {
  const kept = Object.entries(all).filter(([, value]) => value != null);
  const params = Object.fromEntries(kept.map(([key, value]) => [key, String(value)]));
  const old = useFragment.getState().params;
  if (Object.keys({ ...old, ...params }).every((key) => old[key] === params[key])) return;
  if (mode === "push" && pendingReplace) write("replace");
  useFragment.setState({ params });
  if (mode === "push") write("push");
  else pendingReplace ??= setTimeout(write, replaceAfterMs, "replace");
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

export const showTab = (tab: string) => setParams({ tab });

addEventListener("popstate", () => {
  clearTimeout(pendingReplace);
  pendingReplace = undefined;
  useFragment.setState(read());
});
