import { useCallback, useMemo, useRef } from "preact/compat";
import type { FileLine, ValueRange } from "../../lib/index.ts";
import { escaped } from "../ui/format.ts";
import { clamp } from "../ui/numbers.ts";
import { shorten } from "../ui/shorten.ts";
import type { Surface } from "../ui/use-canvas.ts";
import { useSize } from "../ui/use-size.ts";
import { FileCanvas, type FilePlaces, fillFiles } from "./file-canvas.tsx";
import type { FilesProps } from "./file-list.tsx";
import type { RangeScale } from "./range-scale.ts";

const AXIS_HEIGHT = 18;
const MARGIN = 4;
const TALLEST_ROW = 16;
const NARROWEST_BAR = 4;
/** Thin bars need more colour than tiles do. */
const QUIET_ALPHA = 0.7;

function across(scale: RangeScale, range: ValueRange, width: number) {
  const [from = 0, to = 0] = scale.place(range).map((share) => clamp(MARGIN + share * (width - 2 * MARGIN), 0, width));
  return { x: from, width: Math.max(to - from, NARROWEST_BAR) };
}

function placesOf(files: FileLine[], scale: RangeScale, width: number, height: number): FilePlaces {
  const row = Math.min(TALLEST_ROW, (height - AXIS_HEIGHT) / files.length);
  const thickness = row >= 4 ? row * 0.75 : Math.max(row, 1);
  return {
    boxOf(index) {
      const range = files[index]?.range;
      return range ? { ...across(scale, range, width), y: AXIS_HEIGHT + index * row, height: thickness } : undefined;
    },
    fileAt: (_, y) => Math.floor((y - AXIS_HEIGHT) / row),
  };
}

function drawAxis({ context, width, palette }: Surface, { lowest, highest }: RangeScale): void {
  const halved = (text: string) => shorten(escaped(text), (shown) => context.measureText(shown).width < width / 2 - 12);
  context.fillStyle = palette.line;
  context.fillRect(0, AXIS_HEIGHT - 3, width, 1);
  context.fillStyle = palette.muted;
  context.fillText(halved(lowest), 0, 7);
  context.textAlign = "right";
  context.fillText(halved(highest), width, 7);
}

/** Each file's range as a bar, in the order of their paths, under a band for what the condition accepts. */
export function RangeChart({ model, scale, colouring, ...selection }: FilesProps & { scale: RangeScale }) {
  const { files, listing } = model;
  const accepted = listing?.accepted;
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const places = useMemo(() => placesOf(files, scale, width, height), [files, scale, width, height]);
  const draw = useCallback(
    (surface: Surface) => {
      const { context, palette } = surface;
      drawAxis(surface, scale);
      fillFiles(surface, colouring, places, QUIET_ALPHA);
      context.fillStyle = palette.category.data;
      for (const range of accepted ?? []) {
        const band = across(scale, range, surface.width);
        context.globalAlpha = 0.1;
        context.fillRect(band.x, AXIS_HEIGHT - 2, band.width, surface.height);
        context.globalAlpha = 1;
        for (const x of [band.x, band.x + band.width - 1]) context.fillRect(x, AXIS_HEIGHT - 2, 1, surface.height);
      }
    },
    [colouring, places, scale, accepted],
  );
  const label = `The range of ${listing?.column} in each file`;
  return (
    <FileCanvas
      frame={frame}
      label={label}
      files={files}
      colouring={colouring}
      places={places}
      draw={draw}
      {...selection}
    >
      A bar for each file.{accepted && " The band is what the condition accepts."}
      {scale.byRank && " Values are spaced by their order."}
    </FileCanvas>
  );
}
