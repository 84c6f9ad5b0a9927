import { type MouseEvent, type ReactNode, type RefObject, useState } from "preact/compat";
import type { FileLine } from "../../lib/index.ts";
import type { Box } from "../timeline/chart-layout.ts";
import { escaped, formatBytes } from "../ui/format.ts";
import { type Surface, useCanvas } from "../ui/use-canvas.ts";
import type { Colouring, Shade } from "./colouring.ts";
import { openInTable } from "./open-file.ts";

/** Where a picture has each file, by its index. */
export interface FilePlaces {
  boxOf(index: number): Box | undefined;
  fileAt(x: number, y: number): number | undefined;
}

interface Props {
  /** Takes the element whose size the picture has. */
  frame: RefObject<HTMLDivElement | null>;
  label: string;
  files: FileLine[];
  colouring: Colouring;
  places: FilePlaces;
  /** Memoise it: pointing and selecting draw nothing again. */
  draw(surface: Surface): void;
  selected: number | null;
  onSelect(index: number): void;
  /** Shown beneath it while no file is pointed at. */
  children: ReactNode;
}

/** Among very many files, one has less than a pixel. */
const SMALLEST_MARK = 3;
const SMALLEST_OUTLINE = 7;
const QUIET_ALPHA = 0.4;

function atLeast({ x, y, width, height }: Box, least: number): Box {
  const [wider, taller] = [Math.max(0, least - width), Math.max(0, least - height)];
  return { x: x - wider / 2, y: y - taller / 2, width: width + wider, height: height + taller };
}

/** Fills each file's box: the quiet shades first, and the rarest last. */
export function fillFiles(
  { context, palette }: Surface,
  { shades, legend }: Colouring,
  places: FilePlaces,
  quietAlpha = QUIET_ALPHA,
): void {
  const loudness = ([{ quiet }]: [Shade, number]) => Number(!quiet);
  for (const [shade, count] of legend.toSorted((a, b) => loudness(a) - loudness(b) || b[1] - a[1])) {
    const isMarked = !shade.quiet && count < shades.length / 10;
    context.fillStyle = palette.category[shade.category];
    context.globalAlpha = shade.quiet ? quietAlpha : 1;
    for (let index = shades.indexOf(shade); index >= 0; index = shades.indexOf(shade, index + 1)) {
      const box = places.boxOf(index);
      if (!box) continue;
      const { x, y, width, height } = isMarked ? atLeast(box, SMALLEST_MARK) : box;
      context.fillRect(x, y, width, height);
    }
  }
  context.globalAlpha = 1;
}

function Outline({ box, kind }: { box: Box | undefined; kind: string }) {
  if (!box) return null;
  const { x, y, width, height } = atLeast(box, SMALLEST_OUTLINE);
  return <span className={`table-outline ${kind}`} style={{ left: x, top: y, width, height }} />;
}

/** A picture of all files, of which a click opens one. A list beside it offers the same to the keyboard. */
export function FileCanvas({ frame, label, files, colouring, places, draw, selected, onSelect, children }: Props) {
  const { ref } = useCanvas(draw);
  const [hovered, setHovered] = useState<number>();
  const under = ({ offsetX, offsetY }: MouseEvent) => places.fileAt(offsetX, offsetY);
  const open = (index: number | undefined) => {
    const file = files[index ?? -1];
    if (!file || index === undefined) return;
    onSelect(index);
    setHovered(undefined);
    openInTable(file.path);
  };
  const pointed = files[hovered ?? -1];
  const shade = colouring.shades[hovered ?? -1];
  return (
    <>
      <div ref={frame} className="table-canvas" data-over={pointed !== undefined}>
        <canvas
          ref={ref}
          role="img"
          aria-label={label}
          onPointerMove={(event) => setHovered(under(event))}
          onPointerLeave={() => setHovered(undefined)}
          onClick={(event) => open(under(event))}
        />
        <Outline kind="selected" box={places.boxOf(selected ?? -1)} />
        <Outline kind="hovered" box={places.boxOf(hovered ?? -1)} />
      </div>
      <p className="table-readout muted clip">
        {pointed
          ? escaped([pointed.path, formatBytes(pointed.size), pointed.why ?? shade?.label].join(" · "))
          : children}
      </p>
    </>
  );
}
