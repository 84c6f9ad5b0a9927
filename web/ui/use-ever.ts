import { useRef } from "preact/compat";

/** True from the first time that `now` is. */
export function useEver(now: boolean): boolean {
  const ever = useRef(false);
  ever.current ||= now;
  return ever.current;
}
