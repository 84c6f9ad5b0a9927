import { lazy, type ReactNode, useEffect, useState } from "preact/compat";
import { Group, Panel, Separator } from "react-resizable-panels";
import { EditBar } from "../edit/edit-bar.tsx";
import { HexView } from "../hex/hex-view.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import { FileMap } from "../map/file-map.tsx";
import { useDocument, useDocumentState } from "../state/document.ts";
import { followSelection } from "../state/focus.ts";
import { useFragment, useParam } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { useMaximised } from "../state/views.ts";
import { StructureView } from "../structure/structure-view.tsx";
import { useNarrow } from "../theme/media.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Button } from "../ui/controls.tsx";
import { TabStrip, tabPanelProps } from "../ui/tab-strip.tsx";
import { ViewsPanel } from "./views-panel.tsx";

const TourBar = lazy(() => import("../tours/tour-bar.tsx"));

const structure = (
  <Boundary>
    <StructureView />
  </Boundary>
);
const bytes = (
  <Boundary>
    <HexView />
  </Boundary>
);
const inspector = (
  <Boundary>
    <Inspector />
  </Boundary>
);

function MaximiseButton({ maximised }: { maximised: boolean }) {
  return (
    <Button
      variant="quiet"
      icon={maximised ? "restore" : "maximise"}
      title="M"
      data-shortcut="m"
      onClick={() => useApp.setState({ maximised: !maximised })}
    >
      {maximised ? "Show" : "Hide"} the {useNarrow() ? "inspector" : "bytes"}
    </Button>
  );
}

function WideLayout() {
  const maximised = useMaximised();
  return (
    <Group orientation="vertical" className={maximised ? "panels maximised" : "panels"} disabled={maximised}>
      <Panel id="main" defaultSize="46%" minSize={32}>
        <ViewsPanel actions={<MaximiseButton maximised={maximised} />} />
      </Panel>
      <Separator className="separator" aria-label="Height of the views" />
      <Panel id="bytes" defaultSize="54%" minSize={120}>
        <Group>
          <Panel minSize={160}>{structure}</Panel>
          <Separator className="separator" aria-label="Width of the structure" />
          <Panel defaultSize={innerWidth > 1100 ? 620 : 360} minSize={300} groupResizeBehavior="preserve-pixel-size">
            {bytes}
          </Panel>
          <Separator className="separator" aria-label="Width of the inspector" />
          <Panel minSize={200}>{inspector}</Panel>
        </Group>
      </Panel>
    </Group>
  );
}

const panes = [
  { id: "views", title: "Views" },
  { id: "structure", title: "Structure" },
  { id: "bytes", title: "Bytes" },
];

const setPane = (pane: string) => useApp.setState({ pane });

/** One pane at a time, above the inspector, which says what a tap has selected. */
function NarrowLayout() {
  const view = useFragment(({ params }) => !params.tour && params.tab && `${params.tab} ${params.chunks}`);
  const [first] = useState(useDocument().state.selection ? "structure" : "views");
  const pane = useApp((app) => app.pane) ?? first;
  const chosen = useApp((app) => app.maximised);
  const hasSelection = useDocumentState((state) => state.selection !== null);
  // There is no room for the inspector below both a tour and the timeline.
  const isCrowded = useFragment(({ params }) => Boolean(params.tour && params.tab === "timeline" && params.node));
  const maximised = chosen ?? (pane === "views" && (!hasSelection || isCrowded));
  useEffect(() => {
    if (view) setPane("views");
  }, [view]);
  const contents: Record<string, ReactNode> = {
    structure,
    bytes,
    views: <ViewsPanel shown={pane === "views"} />,
  };
  return (
    <>
      <div className="toolbar titled panes">
        <TabStrip name="panes" label="Panes" tabs={panes} current={pane} onChange={setPane} />
        <MaximiseButton maximised={maximised} />
      </div>
      <Group orientation="vertical" className={maximised ? "panels maximised" : "panels"} disabled={maximised}>
        <Panel id="main" defaultSize="66%" minSize={120}>
          {panes.map(({ id }) => (
            <div key={id} className="view" hidden={id !== pane} {...tabPanelProps("panes", id)}>
              {contents[id]}
            </div>
          ))}
        </Panel>
        <Separator className="separator" aria-label="Height of the inspector" />
        <Panel defaultSize="34%" minSize={32}>
          {inspector}
        </Panel>
      </Group>
    </>
  );
}

export default function Workspace() {
  const doc = useDocument();
  useEffect(() => followSelection(doc), [doc]);
  const narrow = useNarrow();
  const [tour] = useParam("tour");
  return (
    <>
      <Boundary fallback={<p className="notice">Loading the tour…</p>}>
        {tour && <TourBar key={tour} id={tour} />}
      </Boundary>
      <Boundary>
        <FileMap />
      </Boundary>
      {narrow ? <NarrowLayout /> : <WideLayout />}
      <EditBar />
    </>
  );
}
