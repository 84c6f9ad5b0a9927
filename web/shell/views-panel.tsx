import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "preact/compat";
import { useDocument } from "../state/document.ts";
import { hasVeryManyChunks, needsKey, useApp } from "../state/store.ts";
import { useTab } from "../state/views.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Button } from "../ui/controls.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { focusSoon } from "../ui/focus-soon.ts";
import { type Tab, tabs } from "./tabs.ts";
import { useDeletes } from "./use-deletes.ts";
import { ViewTabs, viewPanelProps, viewTabId } from "./view-tabs.tsx";

function NoSchema() {
  const { fault } = useDocument().overview;
  return fault && needsKey(fault) ? (
    <EmptyState title="This view needs the footer's key">
      <p>The schema is encrypted with the rest of the footer.</p>
      <Button variant="primary" icon="key" onClick={() => useApp.setState({ dialog: "keys" })}>
        Enter the key…
      </Button>
    </EmptyState>
  ) : (
    <EmptyState title="No schema could be read">
      This view needs one. The structure and the bytes show all that could be made out.
    </EmptyState>
  );
}

const TabPanel = memo(({ tab, visible }: { tab: Tab; visible: boolean }) => {
  const { overview } = useDocument();
  const [mounted, setMounted] = useState(tab.background && !hasVeryManyChunks(overview));
  const deletes = useDeletes();
  if (visible && !mounted) setMounted(true);
  if (!mounted) return null;
  return (
    <div className="view" hidden={!visible} {...viewPanelProps(tab.id)}>
      {deletes && tab.id === "rows" ? (
        <EmptyState title="Rows are not shown">
          Underlay does not apply {deletes.feature}, so it cannot tell this file's live rows from the deleted ones.
        </EmptyState>
      ) : overview.readable || tab.withoutSchema ? (
        <Boundary>
          <tab.View visible={visible} />
        </Boundary>
      ) : (
        <NoSchema />
      )}
    </div>
  );
});

export function ViewsPanel({ actions, shown = true }: { actions?: ReactNode; shown?: boolean }) {
  const current = useTab();
  const previous = useRef(current);
  // A change of view can hide or remove what has the keyboard's focus, or leave the focus on another view's tab.
  useLayoutEffect(() => {
    if (previous.current === current) return;
    previous.current = current;
    const focused = document.activeElement ?? document.body;
    const isLeftBehind = focused.closest('[role="tabpanel"][hidden], .views [role="tab"][aria-selected="false"]');
    if (shown && (focused === document.body || isLeftBehind)) focusSoon(`#${viewTabId(current)}`);
  }, [current, shown]);
  return (
    <section className="view" aria-label="Views">
      <h2 className="visually-hidden">Views</h2>
      <div className="toolbar titled views">
        <ViewTabs current={current} />
        <span className="spacer" />
        {actions}
      </div>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} tab={tab} visible={shown && tab.id === current} />
      ))}
    </section>
  );
}
