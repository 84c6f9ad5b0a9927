import { useSyncExternalStore } from "preact/compat";

const narrow = matchMedia("(max-width: 860px)");

function subscribe(onChange: () => void) {
  narrow.addEventListener("change", onChange);
  return () => narrow.removeEventListener("change", onChange);
}

/** True where panels cannot stand side by side. Style sheets use the same width. */
export const useNarrow = () => useSyncExternalStore(subscribe, () => narrow.matches);
