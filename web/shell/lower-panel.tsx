import { memo, type ReactNode, useState } from "preact/compat";
import { useDocument } from "../state/document.ts";
import { showTab, useParam } from "../state/fragment.ts";
import { hasVeryManyChunks } from "../state/store.ts";
import { EmptyState } from "../ui/feedback.tsx";
import { TabStrip, tabPanelProps } from "../ui/tab-strip.tsx";
import { Boundary } from "./boundary.tsx";
import { type Tab, tabs } from "./tabs.ts";
import { useDeletes } from "./use-deletes.ts";

const TabPanel = memo(({ tab, visible }: { tab: Tab; visible: boolean }) => {
  const { overview } = useDocument();
  const [mounted, setMounted] = useState(tab.background && !hasVeryManyChunks(overview));
  const deletes = useDeletes();
  if (visible && !mounted) setMounted(true);
  if (!mounted) return null;
  return (
    <div className="view" hidden={!visible} {...tabPanelProps("views", tab.id)}>
      {deletes && tab.id === "rows" ? (
        <EmptyState title="Rows are not shown">
          Underlay does not apply {deletes.feature}, so it cannot tell this file's live rows from the deleted ones.
        </EmptyState>
      ) : overview.readable || tab.withoutSchema ? (
        <Boundary>
          <tab.View visible={visible} />
        </Boundary>
      ) : (
        <EmptyState title="No schema could be read">
          This view needs one. The structure and the bytes show all that could be made out.
        </EmptyState>
      )}
    </div>
  );
});

export function LowerPanel({ actions, shown = true }: { actions?: ReactNode; shown?: boolean }) {
  const { overview } = useDocument();
  const [asked] = useParam("tab");
  const [usual] = useState(() => tabs.find((tab) => overview.readable || tab.id === "findings") ?? tabs[0]);
  const current = tabs.find((tab) => tab.id === asked) ?? usual;
  const titles = tabs.map(({ id, title, Badge }) => ({
    id,
    title: (
      <>
        {title}
        {Badge && (
          <Boundary>
            <Badge />
          </Boundary>
        )}
      </>
    ),
  }));
  return (
    <section className="view" aria-label="Views">
      <div className="toolbar titled views">
        <TabStrip name="views" label="Views" tabs={titles} current={current?.id ?? "timeline"} onChange={showTab} />
        <span className="spacer" />
        {actions}
      </div>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} tab={tab} visible={shown && tab === current} />
      ))}
    </section>
  );
}
