import { type ReactNode, useEffect } from "preact/compat";
import { Group, Panel, Separator } from "react-resizable-panels";
import { EditBar } from "../edit/edit-bar.tsx";
import { HexView } from "../hex/hex-view.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import { FileMap } from "../map/file-map.tsx";
import { useDocument } from "../state/document.ts";
import { followSelection } from "../state/focus.ts";
import { useFragment } from "../state/fragment.ts";
import { toggleMaximised, useApp } from "../state/store.ts";
import { StructureView } from "../structure/structure-view.tsx";
import { useNarrow } from "../theme/media.ts";
import { IconButton } from "../ui/controls.tsx";
import { TabStrip, tabPanelProps } from "../ui/tab-strip.tsx";
import { Boundary } from "./boundary.tsx";
import { LowerPanel } from "./lower-panel.tsx";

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

function MaximiseButton() {
  const maximised = useApp((app) => app.maximised);
  const label = maximised ? "Restore the panel (M)" : "Maximise the panel (M)";
  return <IconButton icon={maximised ? "restore" : "maximise"} label={label} onClick={toggleMaximised} />;
}

function WideLayout() {
  const maximised = useApp((app) => app.maximised);
  return (
    <Group orientation="vertical" className={maximised ? "panels maximised" : "panels"} disabled={maximised}>
      <Panel id="upper" defaultSize="58%" minSize={120}>
        <Group>
          <Panel minSize={160}>{structure}</Panel>
          <Separator className="separator" aria-label="Width of the structure" />
          <Panel defaultSize={innerWidth > 1100 ? 604 : 360} minSize={300} groupResizeBehavior="preserve-pixel-size">
            {bytes}
          </Panel>
          <Separator className="separator" aria-label="Width of the inspector" />
          <Panel minSize={200}>{inspector}</Panel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Height of the lower panel" />
      <Panel id="main" defaultSize="42%" minSize={32}>
        <LowerPanel actions={<MaximiseButton />} />
      </Panel>
    </Group>
  );
}

const panes = [
  { id: "structure", title: "Structure" },
  { id: "bytes", title: "Bytes" },
  { id: "views", title: "Views" },
];

const setPane = (pane: string) => useApp.setState({ pane });

/** One pane at a time, above the inspector, which says what a tap has selected. */
function NarrowLayout() {
  const view = useFragment(({ params }) => params.tab && `${params.tab} ${params.chunks}`);
  const pane = useApp((app) => app.pane);
  const maximised = useApp((app) => app.maximised);
  useEffect(() => {
    if (view) setPane("views");
  }, [view]);
  const contents: Record<string, ReactNode> = {
    structure,
    bytes,
    views: <LowerPanel shown={pane === "views"} />,
  };
  return (
    <>
      <div className="toolbar titled panes">
        <TabStrip name="panes" label="Panes" tabs={panes} current={pane} onChange={setPane} />
        <MaximiseButton />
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
  return (
    <>
      <Boundary>
        <FileMap />
      </Boundary>
      {narrow ? <NarrowLayout /> : <WideLayout />}
      <EditBar />
    </>
  );
}
