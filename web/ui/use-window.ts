import { useCallback, useState } from "preact/compat";
import type { Window } from "../../lib/index.ts";

/** The visible rows, widened to whole blocks so that a query is repeated only now and then while scrolling. */
export function windowAround({ from, count }: Window, block: number): Window {
  const start = Math.max(0, Math.floor((from - block / 2) / block)) * block;
  return { from: start, count: Math.ceil((from + count + block / 2) / block) * block - start };
}

/** The window to ask the core for, and the `onRange` of the list that moves it. */
export function useWindow(block = 32): [Window, (visible: Window) => void] {
  const [window, setWindow] = useState({ from: 0, count: block });
  const onRange = useCallback(
    (visible: Window) => {
      const next = windowAround(visible, block);
      setWindow((old) => (old.from === next.from && old.count === next.count ? old : next));
    },
    [block],
  );
  return [window, onRange];
}
