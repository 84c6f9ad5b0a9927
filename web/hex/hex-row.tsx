// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
import { memo } from "react";
import { hexDigits } from "../ui/format.ts";
import type { ByteLook } from "./byte-looks.ts";

interface Props {
  /** The start of the ids of this grid's cells. */
  grid: string;
  index: number;
  start: number;
  digits: number;
  looks: ByteLook[];
}

export const printable = (value: number) => (value >= 0x20 && value < 0x7f ? String.fromCharCode(value) : "·");

/** Eight stripes under a byte, most significant first, as its digits are read. */
function bitStripes(bits: number) {
  const stripes = Array.from({ length: 8 }, (_, i) => {
    return `var(${bits & (0x80 >> i) ? "--accent" : "--surface"}) ${i * 12.5}% ${(i + 1) * 12.5}%`;
  });
  return { backgroundImage: `linear-gradient(90deg, ${stripes.join()})` };
}

function sameRow(a: Props, b: Props): boolean {
  const sameLook = ({ value, tone, classes, bits }: ByteLook, i: number) => {
    const other = b.looks[i];
    return other?.classes === classes && other.value === value && other.tone === tone && other.bits === bits;
  };
  return a.start === b.start && a.index === b.index && a.looks.length === b.looks.length && a.looks.every(sameLook);
}

export const HexRow = memo(({ grid, index, start, digits, looks }: Props) => {
  const cells = looks.map((look, i) => ({ ...look, column: i, offset: start + i }));
  return (
    <div role="row" aria-rowindex={index + 1} className="hex-row">
      <span role="rowheader" className="hex-offset">
        {hexDigits(start, digits)}
      </span>
      {cells.map(({ column, offset, value, tone, classes, bits }) => (
        <span
          key={column}
          id={`${grid}-${offset}`}
          role="gridcell"
          className={`hex-byte${classes}`}
          data-offset={offset}
          data-tone={tone}
          style={bits ? bitStripes(bits) : undefined}
        >
          {value === undefined ? "··" : hexDigits(value, 2)}
        </span>
      ))}
      <span className="hex-text" aria-hidden>
        {cells.map(({ column, offset, value, tone, classes }) => (
          <span key={column} className={`hex-char${classes}`} data-char={offset} data-tone={tone}>
            {value === undefined ? " " : printable(value)}
          </span>
        ))}
      </span>
    </div>
  );
}, sameRow);
