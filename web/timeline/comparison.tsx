import { costOf, formatCostOfMillion, type PlanSummary, type Preset } from "../../lib/index.ts";
import { useLoad } from "../state/queries.ts";
import { FaultNotice } from "../ui/feedback.tsx";
import { formatBytes, formatCount, formatDuration } from "../ui/format.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { choosePreset, type Settings } from "./settings.ts";

type Row = Preset & PlanSummary;

/** Every named strategy on the current query and network. */
export function Comparison({ settings, visible }: { settings: Settings; visible: boolean }) {
  const { query, network, presets } = settings;
  const { data, fault, loading } = useLoad(visible ? query : null, async (file, options) => {
    const rows: Row[] = [];
    for (const preset of presets)
      rows.push({
        ...preset,
        ...(await file.call("scan", { ...query, preset: preset.name, explain: "step" }, options)),
      });
    return rows;
  });
  if (fault) return <FaultNotice fault={fault} />;

  const figure = (title: string, of: (row: Row) => number, format: (value: number) => string, width = 84) => {
    const least = Math.min(...(data ?? []).map(of));
    const cell = (row: Row) =>
      of(row) === least ? <strong className="timeline-better">{format(of(row))}</strong> : format(of(row));
    return { title, width, numeric: true, cell };
  };
  const slowest = Math.max(1, ...(data ?? []).map((row) => row.elapsed_us));
  const share = (us: number) => ({ width: `${(us / slowest) * 100}%` });
  const columns: TableColumn<Row>[] = [
    { title: "Strategy", width: 240, cell: (row) => row.title },
    figure("Requests", (row) => row.request_count, formatCount),
    figure("Bytes", (row) => row.bytes, formatBytes),
    figure("Cost of a million", (row) => costOf(row, network), formatCostOfMillion, 124),
    figure("Time", (row) => row.elapsed_us, formatDuration, 92),
    {
      title: "Waiting and transfer",
      width: 170,
      cell: (row) => (
        <span className="timeline-split" data-category="data">
          <span className="timeline-part" data-part="waiting" style={share(row.waits * row.latency_us)} />
          <span className="timeline-part" style={share(row.elapsed_us - row.waits * row.latency_us)} />
        </span>
      ),
    },
    { title: "On this file", width: 260, grow: 1, cell: (row) => [row.why, row.effect].join(" ").trim() },
  ];
  const active = presets.indexOf(settings.preset as Preset);
  return (
    <VirtualTable
      label="Strategies compared"
      count={presets.length}
      columns={columns}
      row={(index) => (loading ? undefined : data?.[index])}
      active={active < 0 ? null : active}
      onActivate={(index, mode) => choosePreset(presets[index]?.name ?? "", mode)}
    />
  );
}
