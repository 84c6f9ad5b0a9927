import { group, ticks } from "d3-array";
import { useRef } from "preact/compat";
import type { PlanSummary, Preset, ScanParams, Strategy } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes, formatDuration, plural } from "../ui/format.ts";
import { useSize } from "../ui/use-size.ts";
import { totalsText } from "./draw-timeline.ts";
import { binarySize } from "./typed-values.ts";

const MARGIN = { left: 64, right: 24, top: 12, bottom: 22 };
/** A dash of its own for each line, so that colour is not the only cue. */
const LINES = [
  { category: "data", dash: "" },
  { category: "index", dash: "7 3" },
  { category: "header", dash: "2 3" },
];

function describe({ strategy, request_count: count, bytes, elapsed_us: elapsedUs }: PlanSummary): string {
  const totals = totalsText({ count, bytes, elapsedUs });
  return `Gap ${binarySize(strategy.gap)}, ${plural(strategy.connections, "connection")}: ${totals}`;
}

interface Props {
  query: ScanParams;
  /** It brings an engine's limits on range coalescing, which `strategy` does not list. */
  preset: Preset | undefined;
  strategy: Strategy;
  visible: boolean;
}

/** Time against the coalescing gap, with the rest of the strategy as it is. A point can be chosen. */
export function GapChart({ query, preset, strategy, visible }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const { size, tail, prune, bloom_blocks } = strategy;
  const curve = useQuery(
    "gap_curve",
    visible ? { ...query, preset: preset?.name, size, tail, prune, bloom_blocks } : null,
  );
  const points = curve.data?.points ?? [];
  const lines = [...group(points, (point) => point.strategy.connections)];
  const gaps = lines[0]?.[1].map((point) => point.strategy.gap) ?? [];
  const slowest = Math.max(1, ...points.map((point) => point.elapsed_us));
  const step = (width - MARGIN.left - MARGIN.right) / Math.max(1, gaps.length - 1);
  const x = (index: number) => MARGIN.left + index * step;
  const y = (us: number) => height - MARGIN.bottom - (us / slowest) * (height - MARGIN.top - MARGIN.bottom);
  const choose = ({ strategy: { gap, connections } }: PlanSummary) =>
    setParams({ gap: String(gap), connections: String(connections) }, "push");

  return (
    <div className="view">
      {curve.fault && <FaultNotice fault={curve.fault} />}
      <div ref={area} className="timeline-gaps">
        {curve.data && width > 0 && (
          <svg width={width} height={height} aria-label="Time against merge gap">
            {ticks(0, slowest, Math.max(2, height / 45)).map((us) => (
              <g key={us}>
                <line x1={MARGIN.left} x2={width - MARGIN.right} y1={y(us)} y2={y(us)} />
                <text x={MARGIN.left - 10} y={y(us) + 4} textAnchor="end">
                  {us === 0 ? 0 : formatDuration(us)}
                </text>
              </g>
            ))}
            {gaps.map(
              (gap, index) =>
                index % Math.ceil(56 / step) === 0 && (
                  <text key={gap} x={x(index)} y={height - 5} textAnchor="middle">
                    {binarySize(gap)}
                  </text>
                ),
            )}
            {lines.map(([connections, line], rank) => (
              <g key={connections} data-category={LINES[rank]?.category}>
                <polyline
                  strokeDasharray={LINES[rank]?.dash}
                  points={line.map((point, index) => `${x(index)},${y(point.elapsed_us)}`).join(" ")}
                />
                {line.map((point, index) => (
                  // biome-ignore lint/a11y/useSemanticElements: SVG has no button
                  <circle
                    key={point.strategy.gap}
                    cx={x(index)}
                    cy={y(point.elapsed_us)}
                    r={point.strategy.gap === strategy.gap && connections === strategy.connections ? 7 : 4}
                    role="button"
                    tabindex={0}
                    onClick={() => choose(point)}
                    onKeyDown={({ key }) => key === "Enter" && choose(point)}
                  >
                    <title>{describe(point)}</title>
                  </circle>
                ))}
              </g>
            ))}
          </svg>
        )}
      </div>
      <div className="timeline-foot timeline-legend muted">
        {lines.map(([connections], rank) => (
          <span key={connections} data-category={LINES[rank]?.category}>
            <svg width={22} height={8} aria-hidden="true">
              <polyline strokeDasharray={LINES[rank]?.dash} points="0,4 22,4" />
            </svg>{" "}
            {plural(connections, "connection")}
          </span>
        ))}
        {curve.loading && <ProgressBar label="Trying gaps" progress={curve.progress} />}
        {curve.data && query.bandwidth !== 0 && (
          <span>Time against merge gap. One wait costs as much as {formatBytes(curve.data.break_even)}.</span>
        )}
      </div>
    </div>
  );
}
