// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
import { memo } from "preact/compat";
import { hexDigits } from "../ui/format.ts";
import type { Run } from "./runs.ts";

interface Props {
  cursorId: string;
  index: number;
  start: number;
  digits: number;
  runs: Run[];
  /** The byte whose run is the active descendant, if it is in this row. */
  cursor: number | null;
}

const digitsOf = (value: number | undefined) => (value === undefined ? "··" : hexDigits(value, 2));

function characterOf(value: number | undefined): string {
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

export const HexRow = memo(
  ({ cursorId, cursor, index, start, digits, runs }: Props) => (
    <div role="row" aria-rowindex={index + 1} className="hex-row" data-start={start}>
      <span role="rowheader" className="hex-offset">
        {hexDigits(start, digits)}
      </span>
      {runs.map((run) => (
        <span
          key={run.start - start}
          id={cursor !== null && cursor >= run.start && cursor < run.start + run.values.length ? cursorId : undefined}
          role="gridcell"
          className={`hex-run ${run.state}${run.opens ? " opens" : ""}${run.closes ? " closes" : ""}`}
          data-tone={run.tone}
          style={{ width: `${run.values.length * 3}ch`, ...(run.bits !== 0 && bitStripes(run.bits)) }}
        >
          {run.values.map(digitsOf).join(" ")}
        </span>
      ))}
      <span className="hex-text" aria-hidden>
        {textPieces(runs).map((piece) => (
          <span key={piece.start - start} className={piece.state}>
            {piece.text}
          </span>
        ))}
      </span>
    </div>
  ),
  (a, b) => JSON.stringify(a) === JSON.stringify(b),
);
