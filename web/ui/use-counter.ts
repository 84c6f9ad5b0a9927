import { useReducer } from "preact/compat";

/** A number and the function that raises it: a way to render again after changing something in place. */
export const useCounter = (): [number, () => void] => useReducer<number, void>((count) => count + 1, 0);
