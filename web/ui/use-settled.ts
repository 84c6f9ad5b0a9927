import { useEffect, useState } from "preact/compat";

const settleMs = 120;

/** With `wait`, null until `value` has stopped changing: scrolling a remote file fetches only where it comes to rest. */
export function useSettled<Value>(value: Value, wait: boolean): Value | null {
  const key = JSON.stringify(value);
  const [settledKey, setSettledKey] = useState<string>();
  useEffect(() => {
    if (!wait) return;
    const timer = setTimeout(setSettledKey, settleMs, key);
    return () => clearTimeout(timer);
  }, [key, wait]);
  return !wait || settledKey === key ? value : null;
}
