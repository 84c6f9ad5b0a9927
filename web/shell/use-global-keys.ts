import { useEffect } from "preact/compat";
import { redo, undo } from "../edit/edits.ts";
import type { Document } from "../state/document.ts";
import { currentFocus } from "../state/focus.ts";
import { setParams, showTab, useFragment } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { OVERVIEW_VIEWS, ownedBy } from "../state/url-schema.ts";
import { showBytes, tabIn } from "../state/views.ts";
import { focusSoon } from "../ui/focus-soon.ts";
import { tabId } from "../ui/tab-strip.tsx";
import { type Topic, topics } from "./tabs.ts";
import { latestViewOf, viewTabId } from "./view-tabs.tsx";

const control = (key: string) => `[data-shortcut="${key}"]`;
const press = (key: string) => document.querySelector<HTMLElement>(control(key))?.click();

/** The same key again goes on to the topic's next view. */
function showTopic(topic: Topic): void {
  const at = topic.tabs.findIndex(({ id }) => id === tabIn(useFragment.getState().params));
  const id = at < 0 ? latestViewOf(topic) : (topic.tabs[at + 1] ?? topic.tabs[0]).id;
  useApp.setState({ pane: "views" });
  showTab(id);
  focusSoon(`#${viewTabId(id)}`);
}

/** Shortcuts are text in a field, so Escape steps out of it, to the tab that it lies behind. */
function leaveField(field: Element): void {
  const tabbed = field.closest('section:has([role="tablist"])');
  [...(tabbed?.querySelectorAll<HTMLElement>('[role="tab"][aria-selected="true"]') ?? [])].at(-1)?.focus();
}

const actions: Record<string, () => void> = {
  "?": () => useApp.setState({ dialog: "shortcuts" }),
  o: () => press("o"),
  t: () => press("t"),
};

function showTableView(view: (typeof OVERVIEW_VIEWS)[number], focused = `#${tabId("table", view)}`): void {
  setParams({ view }, "push");
  focusSoon(focused);
}

const overviewActions: Record<string, () => void> = {
  ...Object.fromEntries(OVERVIEW_VIEWS.map((view, index) => [index + 1, () => showTableView(view)])),
  "/": () => showTableView("files", control("/")),
};

const fileActions: Record<string, (doc: Document) => void> = {
  ...Object.fromEntries(topics.map((topic, index) => [index + 1, () => showTopic(topic)])),
  m: () => press("m"),
  g() {
    showBytes();
    focusSoon(control("g"));
  },
  "/"() {
    useApp.setState({ pane: "views" });
    setParams({ ...ownedBy("columns"), tab: "columns" }, "push");
    focusSoon(control("/"));
  },
  async u(doc) {
    const { selection, nodes } = await currentFocus(doc);
    const parent = nodes.at(-2);
    if (parent && selection === doc.state.selection) doc.selectNode(parent.path);
  },
  "Ctrl+z": undo,
  "Ctrl+Shift+z": redo,
  "Ctrl+y": redo,
};

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey) return;
  const field =
    event.target instanceof Element &&
    event.target.closest('input:not([type="checkbox"], [type="radio"]), select, dialog');
  if (field && event.key === "Escape") leaveField(field);
  if (field) return;
  const modifiers = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
  const name = modifiers + event.key.toLowerCase();
  const { shown, table } = useApp.getState();
  const action = actions[name] ?? (shown ? fileActions[name]?.bind(null, shown) : table && overviewActions[name]);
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
