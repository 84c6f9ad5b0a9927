import { useEffect, useMemo, useState } from "preact/compat";
import { type ParquetFile, type RecordedTrace, recordingTools } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument, useDocumentState } from "../state/document.ts";
import { useParam, useParams } from "../state/fragment.ts";
import { useLoad, type WorkOptions } from "../state/queries.ts";
import { addRecording } from "../state/recordings.ts";
import { loadTimeline, timelineOf } from "../state/timeline.ts";
import type { Track } from "../timeline/chart-layout.ts";
import { RequestTable } from "../timeline/request-table.tsx";
import { TimelineChart } from "../timeline/timeline-chart.tsx";
import { Button, FileButton, Segmented, Select } from "../ui/controls.tsx";
import { Badge, EmptyState, FaultNotice, Note, ProgressBar } from "../ui/feedback.tsx";
import { escaped } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { Explanation } from "./explanation.tsx";
import { useLive } from "./use-live.ts";
import "./recording.css";

const PANES = [
  { value: "lanes", label: "Lanes" },
  { value: "table", label: "Table" },
] as const;

interface Asked {
  columns?: string;
  where?: string;
  engine?: string;
}

async function explain(file: ParquetFile, recordings: File[], asked: Asked, options: WorkOptions) {
  const tools = await recordingTools();
  const traces: { name: string; trace: RecordedTrace }[] = [];
  for (const each of recordings) {
    const recording = await tools.readRecording(each, each.name);
    traces.push({ name: escaped(each.name), trace: await file.trace(recording, { ...asked, ...options }) });
  }
  const tracks = traces.map(({ name, trace }): Track => {
    const requests = trace.requests.map((request) => ({ ...request, why: escaped(request.why) }));
    return { title: name, timeline: timelineOf(requests) };
  });
  const [{ model, best, latency_us, bandwidth } = {}] = traces.map(({ trace }) => trace);
  const plan = model ?? best;
  if (plan && tracks.length === 1) {
    const params = { columns: asked.columns, where: asked.where, preset: plan.preset, latency_us, bandwidth };
    const title = model ? `The ${plan.preset} model, simulated` : "The best plan, simulated";
    tracks.push({ title, timeline: await loadTimeline(file, params, options) });
  }
  return { tools, traces, tracks };
}

function Invitation({ onFile }: { onFile(file: File): void }) {
  return (
    <EmptyState title="Drop a recording of this file here">
      <p>
        See what a real engine read, and what it did not need. Make one with{" "}
        <code>underlay record FILE --out run.json -- COMMAND</code>, or save a HAR file from a browser's network panel.
      </p>
      <FileButton variant="primary" icon="open" onFile={onFile}>
        Choose a recording
      </FileButton>
    </EmptyState>
  );
}

export default function RecordingView({ visible }: TabProps) {
  const doc = useDocument();
  const { update, selectBytes } = doc;
  const dropped = useDocumentState((state) => state.recordings);
  const live = useLive(visible);
  const recordings = useMemo(() => [...(live.file ? [live.file] : []), ...dropped].slice(0, 2), [live.file, dropped]);
  const { columns, where } = useParams("query");
  const [engine, setEngine] = useParam("recorded_by");
  const [pane, setPane] = useState<"lanes" | "table">("lanes");
  const asked = { columns: columns || undefined, where: where || undefined, engine: engine || undefined };
  const identities = recordings.map(({ name, size, lastModified }) => [name, size, lastModified]);
  const { data, fault, loading, progress } = useLoad(
    visible && recordings.length > 0 ? [identities, asked] : null,
    (file, options) => explain(file, recordings, asked, options),
  );
  const shown = recordings.length > 0 ? data : undefined;
  const first = shown?.traces[0]?.trace;
  useEffect(() => {
    const sent = first?.requests.map(({ start, bytes }) => ({ start, end: start + bytes }));
    update({ recorded: (visible && sent) || null });
    return () => update({ recorded: null });
  }, [first, visible, update]);

  const add = (file: File) => addRecording(doc, file);
  if (recordings.length === 0) return <Invitation onFile={add} />;
  const engines = [
    { value: "", label: (!engine && first?.engine) || "unknown" },
    ...Object.keys(shown?.tools.ENGINES ?? {}).map((name) => ({ value: name, label: name })),
  ];
  const [own] = shown?.tracks ?? [];
  return (
    <div className="view recording" aria-busy={loading}>
      <div className="toolbar">
        <QueryField name="where" />
        <QueryField name="columns" />
        <Select label="Engine" value={engine} options={engines} onChange={setEngine} />
        {live.state && <Badge severity={live.state === "recording" ? "good" : undefined}>{live.state}</Badge>}
        {loading && <ProgressBar label="Naming requests" progress={progress} />}
        <span className="spacer" />
        <FileButton icon="open" onFile={add}>
          Compare…
        </FileButton>
        {dropped.length > 0 && (
          <Button onClick={() => update({ recordings: dropped.slice(0, -1) })}>
            Close {escaped(dropped.at(-1)?.name ?? "")}
          </Button>
        )}
        <Segmented label="Show" value={pane} options={PANES} onChange={setPane} />
      </div>
      {fault && <FaultNotice fault={fault} />}
      {[...new Set(shown?.traces.flatMap(({ trace }) => trace.notes))].map((text) => (
        <Note key={text} text={text} />
      ))}
      {first?.requests.length === 0 && (
        <EmptyState title="Nothing has been asked for">
          {live.state === "recording" && "Give an engine the address that the command printed."}
        </EmptyState>
      )}
      {shown && own && own.timeline.count > 0 && (
        <div className="recording-body">
          {pane === "lanes" ? (
            <TimelineChart tracks={shown.tracks} onSelect={(span, _, mode) => selectBytes(span, "file", mode)} />
          ) : (
            <div className="view">
              <RequestTable timeline={own.timeline} />
            </div>
          )}
          <Explanation tools={shown.tools} traces={shown.traces} />
        </div>
      )}
    </div>
  );
}
