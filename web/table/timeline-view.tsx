import { useMemo } from "preact/compat";
import { NETWORKS, type TableScan } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { timelineOf } from "../state/timeline.ts";
import type { Track } from "../timeline/chart-layout.ts";
import { totalsText } from "../timeline/draw-timeline.ts";
import { chooseNetwork } from "../timeline/settings.ts";
import { TimelineChart } from "../timeline/timeline-chart.tsx";
import { Button, CommitField, Select } from "../ui/controls.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { escaped } from "../ui/format.ts";
import { TableFault } from "./notices.tsx";
import { TableQueryField } from "./query-field.tsx";
import type { TableModel } from "./use-table-model.ts";

const networks = NETWORKS.map(({ name, title }) => ({ value: name, label: title }));
const OPTIONS = [
  ["connections", "Connections", "The requests under way at once, for all files together"],
  ["tail", "Tail", "How much of each file's end the first request takes"],
  ["gap", "Gap", "Ranges that are at most this far apart are fetched together"],
] as const;

function trackOf(scan: TableScan, table: string): Track {
  const root = table.replace(/\/?$/, "/");
  const requests = scan.requests.map((request) => {
    if (request.phase === "listing") return request;
    const path = request.source.slice(request.source.startsWith(root) ? root.length : 0);
    return { ...request, why: escaped(`${path}: ${request.why}`) };
  });
  const waits = (requests.at(-1)?.round ?? -1) + 1;
  return { title: "The plan", timeline: timelineOf(requests, { ...scan, waits, why: null }) };
}

export function TimelineView({ model }: { model: TableModel }) {
  const { data: scan, fault, reload } = model.scan;
  const { name } = model.opened.table.overview;
  const tracks = useMemo(() => (scan ? [trackOf(scan, name)] : []), [scan, name]);
  const mistake = fault?.kind === "misuse" && fault.space === "columns" ? fault : null;
  return (
    <>
      <div className="toolbar">
        <TableQueryField name="columns" model={model} mistake={mistake} />
        {OPTIONS.map(([key, label, title]) => (
          <CommitField
            key={key}
            label={label}
            title={title}
            size={6}
            value={model.strategy[key]}
            onCommit={(text) => setParams({ [key]: text.trim() || undefined })}
          />
        ))}
        {scan && tracks[0] && (
          <span role="status">
            <strong>{totalsText(tracks[0].timeline)}</strong> <span className="muted">simulated</span>
          </span>
        )}
        <span className="spacer" />
        <Select label="Network" hideLabel value={model.network.name} options={networks} onChange={chooseNetwork} />
      </div>
      <TableFault fault={mistake ? null : fault} />
      {scan && <TimelineChart tracks={tracks} />}
      {!scan && (
        <EmptyState title={model.busy ? "Planning the read" : "No plan was made"}>
          {!model.busy && !model.mistake && !mistake && <Button onClick={reload}>Plan the read</Button>}
        </EmptyState>
      )}
    </>
  );
}
