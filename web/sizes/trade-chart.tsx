import { ticks } from "d3-array";
import { useRef } from "preact/compat";
import { CODECS } from "../../lib/index.ts";
import { formatBytes, formatDuration } from "../ui/format.ts";
import { useSize } from "../ui/use-size.ts";
import { bestTrades, type Choice } from "./what-if-choices.ts";

const MARGIN = { left: 58, right: 28, top: 22, bottom: 20 };

interface Props {
  choices: Choice[];
  chosen: Choice;
  today?: Choice;
  timeLabel: string;
  onChoose(choice: Choice): void;
}

/** Size against time. The table beside it offers the same choices to the keyboard. */
export function TradeChart({ choices, chosen, today, timeLabel, onChoose }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const all = today ? [...choices, today] : choices;
  // A few choices are many times worse than the rest, which would then crowd into a corner.
  const limitOf = (measure: "bytes" | "us") => {
    const values = all.map((choice) => choice[measure]).toSorted((a, b) => a - b);
    const usual = Math.min(values.at(-1) ?? 1, 2.5 * (values[values.length >> 1] ?? 1));
    return 1.05 * Math.max(1, usual, chosen[measure], today?.[measure] ?? 0);
  };
  const [largest, slowest] = [limitOf("bytes"), limitOf("us")];
  const x = (bytes: number) => MARGIN.left + (bytes / largest) * (width - MARGIN.left - MARGIN.right);
  const y = (us: number) => height - MARGIN.bottom - (us / slowest) * (height - MARGIN.top - MARGIN.bottom);
  const shown = choices.filter(({ bytes, us }) => bytes <= largest && us <= slowest);
  const title = `${timeLabel} against size. The line joins the best trades.`;
  return (
    <div ref={area} className="what-if-chart">
      {width > 0 && (
        <svg width={width} height={height} role="img" aria-label={title}>
          <text x={6} y={12}>
            {title}
          </text>
          {ticks(0, slowest, Math.max(2, height / 55)).map((us) => (
            <g key={us}>
              <line x1={MARGIN.left} x2={width - MARGIN.right} y1={y(us)} y2={y(us)} />
              <text x={MARGIN.left - 8} y={y(us) + 4} textAnchor="end">
                {us === 0 ? 0 : formatDuration(us)}
              </text>
            </g>
          ))}
          {ticks(0, largest, Math.max(2, width / 130)).map((bytes) => (
            <text key={bytes} x={x(bytes)} y={height - 5} textAnchor="middle">
              {bytes === 0 ? 0 : formatBytes(bytes)}
            </text>
          ))}
          <polyline
            points={bestTrades(shown)
              .map(({ bytes, us }) => `${x(bytes)},${y(us)}`)
              .join(" ")}
          />
          {shown.map((choice) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the table has a button for each
            <circle
              key={choice.encoding + choice.codec}
              cx={x(choice.bytes)}
              cy={y(choice.us)}
              r={3}
              onClick={() => onChoose(choice)}
            >
              <title>{`${choice.label}, ${CODECS[choice.codec]}: ${formatBytes(choice.bytes)}, ${formatDuration(choice.us)}`}</title>
            </circle>
          ))}
          {today && (
            <g className="today" transform={`translate(${x(today.bytes)} ${y(today.us)})`}>
              <path d="M0-6 6 0 0 6-6 0z" />
              <text x={9} y={4}>
                today
              </text>
            </g>
          )}
          <circle className="chosen" cx={x(chosen.bytes)} cy={y(chosen.us)} r={6} />
        </svg>
      )}
    </div>
  );
}
