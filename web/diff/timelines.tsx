import type { ParquetFile } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { useParam } from "../state/fragment.ts";
import { useLoad } from "../state/queries.ts";
import { loadTimeline } from "../state/timeline.ts";
import { ownedBy } from "../state/url-schema.ts";
import { useSettings } from "../timeline/settings.ts";
import { TimelineChart } from "../timeline/timeline-chart.tsx";
import { Select } from "../ui/controls.tsx";
import { EmptyState, Notice, ProgressBar } from "../ui/feedback.tsx";

/** The same query on both files, by one reader, on the Timeline tab's network. */
export function Timelines({ other, visible }: { other: ParquetFile; visible: boolean }) {
  const { selectBytes } = useDocument();
  const { query, network, presets } = useSettings();
  const [reader, setPreset] = useParam("reader");
  const preset = presets.some(({ name }) => name === reader) ? reader : ownedBy("diff").reader;
  const params = { ...query, footer_only: false, preset };
  const asked = Boolean(query.where || query.columns);
  const { data, fault, loading, progress } = useLoad(
    visible && asked && presets.length > 0 ? params : null,
    (first, options) =>
      Promise.all(
        Object.entries({ A: first, B: other }).map(async ([title, file]) => {
          const timeline = await loadTimeline(file, params, options).catch((error: Error) => {
            throw new Error(`${title}: ${error.message}`);
          });
          return { title, timeline };
        }),
      ),
  );
  const readers = presets
    .filter(({ family }) => family === "engine" || family === "best")
    .map(({ name, title }) => ({ value: name, label: title }));
  return (
    <>
      <div className="toolbar">
        <QueryField name="where" />
        <QueryField name="columns" />
        <Select label="Reader" value={preset} options={readers} onChange={setPreset} />
        <span className="muted">Simulated: {network.title.toLowerCase()}</span>
        {loading && <ProgressBar label="Planning" progress={progress} />}
      </div>
      {fault && <Notice severity="error">{fault.message}</Notice>}
      {!asked && (
        <EmptyState title="Give a condition">See the requests that the same query takes on each file.</EmptyState>
      )}
      {asked && data && (
        <TimelineChart tracks={data} onSelect={(span, track, mode) => track === 0 && selectBytes(span, "file", mode)} />
      )}
    </>
  );
}
