// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
import { memo } from "preact/compat";
import type { Span } from "../../lib/index.ts";
import { hexDigits } from "../ui/format.ts";
import { edgesOf, type Layers, lookAlike, type Run, runsOf } from "./runs.ts";

/** In pixels, as in hex.css. */
export const rowHeight = 20;

interface Props extends Span {
  cursorId: string;
  index: number;
  top: number;
  /** The characters of an offset, with its "0x". */
  digits: number;
  layers: Layers;
  /** The byte whose run is the active descendant, if it is in this row. */
  cursor: number | null;
}

const digitsOf = (value: number | undefined) => (value === undefined ? "··" : hexDigits(value, 2));

export function characterOf(value: number | undefined): string {
  if (value === undefined) return " ";
  return value >= 0x20 && value < 0x7f ? String.fromCharCode(value) : "·";
}

/** Eight stripes under a byte, most significant first, as its digits are read. */
function bitStripes(bits: number) {
  const stripes = Array.from({ length: 8 }, (_, i) => {
    return `var(${bits & (0x80 >> i) ? "--accent" : "--surface"}) ${i * 12.5}% ${(i + 1) * 12.5}%`;
  });
  return { backgroundImage: `linear-gradient(90deg, ${stripes.join()})` };
}

/** The row's text, broken only where the selection begins or ends. */
function textPieces(runs: Run[]) {
  const pieces: { start: number; state: string; text: string }[] = [];
  for (const run of runs) {
    const state = /picked|lit/.exec(run.state)?.[0] ?? "";
    const text = run.values.map(characterOf).join("");
    const last = pieces.at(-1);
    if (last?.state === state) last.text += text;
    else pieces.push({ start: run.start, state, text });
  }
  return pieces;
}

/** The gap between two rounded boxes, in a row whose bytes are 22 units wide and 18 high. */
const notch = (edge: number) => `M${edge * 22 - 5} 0q4 0 4 4v10q0 4-4 4h10q-4 0-4-4V4q0-4 4-4z`;

const Cells = memo(
  ({
    start,
    runs,
    edges,
    cursor,
    cursorId,
  }: Pick<Props, "start" | "cursor" | "cursorId"> & { runs: Run[]; edges: number[] }) => (
    <>
      {runs.map((run) => (
        <span
          key={run.start - start}
          id={cursor !== null && cursor >= run.start && cursor < run.start + run.values.length ? cursorId : undefined}
          role="gridcell"
          className={`hex-run ${run.state}`}
          data-category={run.category}
          style={{ width: `${run.values.length * 3}ch`, ...(run.bits !== 0 && bitStripes(run.bits)) }}
        >
          {run.values.map(digitsOf).join(" ")}
        </span>
      ))}
      {/* One shape cuts the runs into parts: an element for each part would cost a footer's rows many times as much. */}
      <svg className="hex-edges" viewBox={`0 0 ${32 * 22} 18`} preserveAspectRatio="none" aria-hidden="true">
        <path d={edges.map(notch).join("")} />
      </svg>
      <span className="hex-text" aria-hidden>
        {textPieces(runs).map((piece) => (
          <span key={piece.start - start} className={piece.state}>
            {piece.text}
          </span>
        ))}
      </span>
    </>
  ),
  (a, b) => JSON.stringify(a) === JSON.stringify(b),
);

/** A new selection leaves most rows alone, and they are passed over. New bytes or a new plan redraw only what differs. */
export const HexRow = memo(
  ({ index, top, digits, layers, ...row }: Props) => (
    <div role="row" aria-rowindex={index + 1} className="hex-row" data-start={row.start} style={{ top }}>
      <span role="rowheader" className="hex-offset">
        {`0x${hexDigits(row.start, digits - 2)}`}
      </span>
      <Cells {...row} runs={runsOf(layers, row)} edges={edgesOf(layers, row)} />
    </div>
  ),
  (a, b) => a.end === b.end && a.top === b.top && a.cursor === b.cursor && lookAlike(a.layers, b.layers, a),
);
