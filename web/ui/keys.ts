export type KeyActions = Record<string, () => void>;

/** Runs the action of a key, unless a modifier makes it one of the browser's own. */
export function actOnKey(event: KeyboardEvent, actions: KeyActions): void {
  const action = actions[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

export const isCopyKey = (event: KeyboardEvent) => event.key === "c" && (event.ctrlKey || event.metaKey);
