import { useEffect } from "preact/compat";
import { redo, undo } from "../edit/edits.ts";
import { useFocus } from "../state/focus.ts";
import { setParams, showTab } from "../state/fragment.ts";
import { selectNode } from "../state/selection.ts";
import { useApp } from "../state/store.ts";
import { tabs } from "./tabs.ts";
import { toggleMaximised } from "./workspace.tsx";

const control = (key: string) => document.querySelector<HTMLElement>(`[data-shortcut="${key}"]`);

/** The control may belong to a view whose code is still on its way. */
function focusControl(key: string, framesLeft = 60): void {
  control(key)?.focus();
  if (document.activeElement !== control(key) && framesLeft > 0) {
    requestAnimationFrame(() => focusControl(key, framesLeft - 1));
  }
}

const actions: Record<string, () => void> = {
  "?": () => useApp.setState({ dialog: "shortcuts" }),
  o: () => control("o")?.click(),
};

const fileActions: Record<string, () => void> = {
  ...Object.fromEntries(tabs.map(({ id }, index) => [index + 1, () => showTab(id)])),
  m: toggleMaximised,
  g() {
    useApp.setState({ maximised: false });
    focusControl("g");
  },
  "/"() {
    setParams({ tab: "columns", chunks: null, group: null, about: null });
    focusControl("/");
  },
  u() {
    const parent = useFocus.getState().nodes.at(-2);
    if (parent) selectNode(parent.path);
  },
  "Ctrl+z": undo,
  "Ctrl+Shift+z": redo,
  "Ctrl+y": redo,
};

function onKeyDown(event: KeyboardEvent): void {
  const typing = 'input:not([type="checkbox"], [type="radio"]),  select, dialog';
  if (event.defaultPrevented || event.altKey || (event.target instanceof Element && event.target.closest(typing)))
    return;
  const modifiers = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
  const name = modifiers + event.key.toLowerCase();
  const action = actions[name] ?? (useApp.getState().file ? fileActions[name] : undefined);
  if (!action) return;
  event.preventDefault();
  action();
}

export function useGlobalKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
