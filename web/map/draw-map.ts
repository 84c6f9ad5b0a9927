import type { ColourCategory, MapSegment, Span } from "../../lib/index.ts";
import { escaped, formatBytes, formatOffset, leafOf } from "../ui/format.ts";
import { clamp } from "../ui/numbers.ts";
import type { Surface } from "../ui/use-canvas.ts";

interface MapLayers {
  view: Span;
  segments: MapSegment[];
  read: Span[];
}

interface MapMarks {
  view: Span;
  planned: Span[] | null;
  places: Span[];
  highlight: Span[];
}

// From the top, in pixels: captions, the file, and the strip of what the plan fetches.
const captionY = 8;
const band = { top: 16, height: 24 };
const plan = { top: 43, height: 3 };
/** The band is a tint that labels can be read on, above an edge in the full colour. */
const edgeHeight = 4;
const unread = { tint: 0.26, edge: 0.3 };
const alreadyRead = { tint: 0.42, edge: 1 };

type Scale = (offset: number) => number;
type Pixels = [left: number, right: number];

/** Spans as pixel ranges, at least `least` wide and joined where they touch, so that a million cost no more than a few. */
function toPixels(spans: readonly Span[], view: Span, width: number, least: number): Pixels[] {
  const scale = width / (view.end - view.start);
  const covered = new Uint8Array(Math.ceil(width) + 1);
  for (const { start, end } of spans) {
    if (end < view.start || start >= view.end) continue;
    const left = Math.max(0, Math.min(width - least, Math.floor((start - view.start) * scale)));
    covered.fill(1, left, Math.min(width, Math.max(left + least, Math.round((end - view.start) * scale))));
  }
  const ranges: Pixels[] = [];
  for (let left = covered.indexOf(1); left >= 0; ) {
    const right = covered.indexOf(0, left);
    ranges.push([left, right]);
    left = covered.indexOf(1, right);
  }
  return ranges;
}

const sameChunk = (a: MapSegment, b: MapSegment | undefined) =>
  isData(a) && b !== undefined && isData(b) && a.column === b.column && a.row_group === b.row_group;

/** These have a column without being part of its chunk. Polars writes a copy of each chunk's metadata just after it. */
const BESIDE_CHUNKS: ColourCategory[] = ["index", "bloom", "unclaimed"];

const isData = ({ category, column }: MapSegment) => column !== null && !BESIDE_CHUNKS.includes(category);

/** Chunks are parted over the band's whole height, and the pages of a chunk only in its edge. */
function drawSegments({ context, width, palette }: Surface, segments: MapSegment[], x: Scale, alpha: typeof unread) {
  for (const [index, segment] of segments.entries()) {
    const left = clamp(Math.round(x(segment.start)), 0, width - 1);
    const pixels = Math.min(width, Math.round(x(segment.end))) - left;
    if (pixels < 0 || x(segment.start) > width) continue;
    const parted = pixels > 4 ? pixels - 1 : Math.max(1, pixels);
    const next = segments[index + 1];
    const endsGroup = isData(segment) && next?.row_group !== segment.row_group && pixels > 1;
    const tinted = sameChunk(segment, next) ? pixels : endsGroup ? pixels - 1 : parted;
    context.fillStyle = palette.category[segment.category];
    context.globalAlpha = alpha.tint;
    context.fillRect(left, band.top, tinted, band.height);
    context.globalAlpha = alpha.edge;
    context.fillRect(left, band.top + band.height - edgeHeight, Math.min(parted, tinted || 1), edgeHeight);
  }
  context.globalAlpha = 1;
}

/** A segment's own label where it fits; otherwise its column's name, once for the chunk. */
function drawLabels({ context, width, palette }: Surface, segments: MapSegment[], x: Scale) {
  const write = (text: string, { start, end }: Span) => {
    const [left, right] = [Math.max(0, x(start)), Math.min(width, x(end))];
    const fits = right - left > 30 && context.measureText(text).width + 9 <= right - left;
    if (fits) context.fillText(text, left + 5, band.top + (band.height - edgeHeight) / 2 + 0.5);
    return fits;
  };
  context.fillStyle = palette.text;
  let chunk = { start: 0, labelled: false };
  for (const [index, segment] of segments.entries()) {
    if (!sameChunk(segment, segments[index - 1])) chunk = { start: segment.start, labelled: false };
    if (write(escaped(segment.label), segment)) chunk.labelled = true;
    if (chunk.labelled || !isData(segment) || sameChunk(segment, segments[index + 1])) continue;
    const name = escaped(segment.label).replace(/, [^,]*$/, "");
    [name, leafOf(name)].some((text) => write(text, { start: chunk.start, end: segment.end }));
  }
}

/** Names the row groups above the band, where there is room; otherwise the offsets in view. */
function drawCaptions({ context, width, palette }: Surface, { segments, view }: MapLayers, x: Scale) {
  const starts = new Map<number | string, number>();
  for (const { row_group, category, start, end } of segments) {
    const part =
      category === "index" || category === "bloom" ? "indexes" : category === "footer" ? "footer" : row_group;
    if (part !== null && !starts.has(part) && end > view.start) starts.set(part, Math.max(0, Math.round(x(start))));
  }
  const whole =
    view.start === 0 ? formatBytes(view.end) : `${formatOffset(view.start)} + ${formatBytes(view.end - view.start)}`;
  const limit = width - context.measureText(whole).width;
  context.fillStyle = palette.muted;
  context.fillText(whole, limit, captionY);
  let free = 0;
  for (const [part, left] of starts) {
    const text = typeof part === "string" ? part : `row group ${part}`;
    const right = left + context.measureText(text).width + 16;
    if (left < free || right > limit) continue;
    context.fillStyle = palette.lineStrong;
    context.fillRect(left, 2, 1, band.top - 3);
    context.fillStyle = palette.muted;
    context.fillText(text, left + 5, captionY);
    free = right;
  }
}

export function drawMap(surface: Surface, layers: MapLayers): void {
  const { context, width } = surface;
  const { view, segments } = layers;
  const x = (offset: number) => ((offset - view.start) / (view.end - view.start)) * width;

  drawSegments(surface, segments, x, unread);
  context.save();
  context.beginPath();
  for (const [left, right] of toPixels(layers.read, view, width, 2))
    context.rect(left, band.top, right - left, band.height);
  context.clip();
  drawSegments(surface, segments, x, alreadyRead);
  context.restore();
  drawLabels(surface, segments, x);
  drawCaptions(surface, layers, x);
}

/** What changes with every selection and plan, drawn over the map on a canvas of its own. */
export function drawMarks({ context, width, palette }: Surface, layers: MapMarks): void {
  const pixels = (spans: Span[], least: number) => toPixels(spans, layers.view, width, least);
  context.fillStyle = palette.line;
  if (layers.planned) context.fillRect(0, plan.top, width, plan.height);
  context.fillStyle = palette.muted;
  for (const [left, right] of pixels(layers.planned ?? [], 2))
    context.fillRect(left, plan.top, right - left, plan.height);

  const outline = (spans: Span[], colour: string) => {
    context.strokeStyle = colour;
    context.lineWidth = 2;
    for (const [left, right] of pixels(spans, 3))
      context.strokeRect(left + 1, band.top - 1, right - left - 2, band.height + 2);
  };
  outline(layers.highlight, palette.warning);
  outline(layers.places, palette.text);
}
