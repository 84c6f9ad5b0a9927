import { useState } from "preact/compat";
import { formatDelta, type HostFault, hasDifferences, LAYOUT_ONLY } from "../../lib/index.ts";
import { type Document, useDocument, useDocumentState } from "../state/document.ts";
import { urlOrigin } from "../state/files.ts";
import { useParam } from "../state/fragment.ts";
import { useLoad } from "../state/queries.ts";
import type { Origin } from "../state/reader.ts";
import { sampleOrigin, samples } from "../state/samples.ts";
import { useBeside } from "../state/use-beside.ts";
import { Button, CommitField, FileButton, IconButton, Segmented, Select } from "../ui/controls.tsx";
import { Badge, EmptyState, FaultNotice, Loading, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes, formatPercent } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { SideBySide } from "./side-by-side.tsx";
import { SizeChanges } from "./size-changes.tsx";
import { Timelines } from "./timelines.tsx";
import "./diff.css";

const sampleOptions = [
  { value: "", label: "or a sample…" },
  ...samples.map(({ name }) => ({ value: name, label: name })),
];

const aspects = [
  { value: "layout", label: "Layout" },
  { value: "timelines", label: "Timelines" },
] as const;

function Chooser({ onOpen }: { onOpen: (origin: Origin | undefined) => void }) {
  return (
    <EmptyState title="Drop a second file here to compare with">
      <p>
        See what differs in schema, writer and layout, and which columns the difference in size comes from, and why.
      </p>
      <div className="diff-choices">
        <FileButton variant="primary" icon="open" onFile={(file) => onOpen({ kind: "file", file })}>
          Choose a file
        </FileButton>
        <CommitField
          label="URL of the second file"
          hideLabel
          placeholder="or a URL, then Enter"
          onCommit={(address) => address.trim() && onOpen(urlOrigin(address))}
        />
        <Select
          label="Sample"
          hideLabel
          value=""
          options={sampleOptions}
          onChange={(name) => onOpen(sampleOrigin(name))}
        />
      </div>
    </EmptyState>
  );
}

function Compared({ other, visible, onClose }: { other: Document; visible: boolean; onClose: () => void }) {
  const doc = useDocument();
  const { source } = doc;
  const { data, fault, loading, progress } = useLoad(visible ? "diff" : null, async (file, options) => {
    return file.call("diff_table", {}, { ...options, other: other.file });
  });
  const [aspect, setAspect] = useParam("aspect");
  const layout = aspect === "timelines" ? undefined : data;
  const delta = other.source.size - source.size;
  const side = (letter: string, { source }: Document) => (
    <span className="diff-file">
      <Badge>{letter}</Badge>
      <strong className="clip">{source.name}</strong>
      <span className="muted">{formatBytes(source.size)}</span>
    </span>
  );
  // The second file's faults point into bytes that are not on show.
  const unplaced = (found: HostFault) => ({ ...found, path: null, start: null });
  const shownFault = other.overview.fault ?? fault;
  return (
    <>
      <div className="toolbar">
        {side("A", doc)}
        {side("B", other)}
        {delta !== 0 && (
          <Badge severity={delta > 0 ? "warning" : "good"}>
            {formatDelta(delta)} ({formatPercent(Math.abs(delta), source.size)} {delta > 0 ? "more" : "less"})
          </Badge>
        )}
        <IconButton icon="close" label="Close the second file" onClick={onClose} />
        <span className="spacer" />
        <span className="muted" title={LAYOUT_ONLY}>
          Compares layout, not rows
        </span>
        <Segmented label="Compare" options={aspects} value={aspect} onChange={setAspect} />
      </div>
      {shownFault && (
        <FaultNotice
          fault={unplaced({ ...shownFault, message: `${other.overview.fault ? "B: " : ""}${shownFault.message}` })}
        />
      )}
      {loading && !data && <Loading what="Comparing" progress={progress} />}
      {aspect === "timelines" && <Timelines other={other.file} visible={visible} />}
      {layout && !hasDifferences(layout) && <EmptyState title="No difference in layout">{LAYOUT_ONLY}</EmptyState>}
      {layout && hasDifferences(layout) && (
        <div className="diff-panes">
          <SizeChanges changes={layout.sizes} />
          <SideBySide comparison={layout} />
        </div>
      )}
    </>
  );
}

export default function DiffView({ visible }: TabProps) {
  const other = useDocumentState((state) => state.compared);
  const { open, close, opening, fault, dismiss, onDrop } = useBeside("compared");
  const [hovering, setHovering] = useState(false);
  const onDragOver = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(true);
  };
  return (
    <section
      className={hovering ? "view diff hovering" : "view diff"}
      aria-label="Comparison"
      onDragOver={onDragOver}
      onDragLeave={() => setHovering(false)}
      onDropCapture={() => setHovering(false)}
      onDrop={onDrop}
    >
      {fault && <FaultNotice fault={fault} actions={<Button onClick={dismiss}>Dismiss</Button>} />}
      {opening && <ProgressBar label="Opening the second file" />}
      {other && <Compared key={other.file.id} other={other} visible={visible} onClose={close} />}
      {!other && <Chooser onOpen={open} />}
    </section>
  );
}
