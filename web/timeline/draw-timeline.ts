import { ticks } from "d3-array";
import { FIELD, PHASES, STRIDE } from "../../lib/index.ts";
import { barOf, firstAfter, type Timeline } from "../state/timeline.ts";
import { fitText } from "../ui/fit-text.ts";
import { formatBytes, formatDuration, plural } from "../ui/format.ts";
import type { Surface } from "../ui/use-canvas.ts";
import { AXIS_HEIGHT, type Box, boxOf, type Layout, type RequestRef, TITLE_HEIGHT } from "./chart-layout.ts";

/** The first track's bars on their way from an earlier layout. */
export interface Move {
  from: (Box | undefined)[];
  /** From 0 to 1. */
  progress: number;
}

export interface Scene {
  layout: Layout;
  marked: (RequestRef | null)[];
  /** When the strategy before this one ended. */
  beforeUs: number | undefined;
  move: Move | null;
}

const NARROWEST_DETAILED = 3;
const WAITING_ALPHA = 0.3;

export function totalsText({ count, bytes, elapsedUs }: Pick<Timeline, "count" | "bytes" | "elapsedUs">): string {
  return `${plural(count, "request")} · ${formatBytes(bytes)} · ${formatDuration(elapsedUs)}`;
}

function drawAxis({ context, height, palette }: Surface, { layout, beforeUs }: Scene): void {
  const marks = ticks(layout.fromUs, layout.toUs, Math.max(2, (layout.right - layout.left) / 110));
  const step = (marks[1] ?? 0) - (marks[0] ?? 0);
  const [unit, size] = layout.toUs >= 2e6 ? ["s", 1e6] : layout.toUs >= 2e3 ? ["ms", 1e3] : ["µs", 1];
  const digits = step > 0 ? Math.max(0, -Math.floor(Math.log10(step / size) + 1e-9)) : 0;
  for (const us of marks) {
    const x = Math.round(layout.xOf(us));
    context.fillStyle = palette.line;
    context.fillRect(x, 3, 1, height);
    context.fillStyle = palette.muted;
    const label = `${(us / size).toFixed(digits)} ${unit}`;
    if (x + context.measureText(label).width < layout.right) context.fillText(label, x + 4, AXIS_HEIGHT / 2);
  }
  if (beforeUs === undefined || beforeUs < layout.fromUs || beforeUs > layout.toUs) return;
  const x = Math.round(layout.xOf(beforeUs));
  context.fillStyle = palette.muted;
  for (let y = AXIS_HEIGHT; y < height; y += 6) context.fillRect(x, y, 1, 3);
  context.textAlign = "right";
  context.fillText("before", x - 4, height - 8);
  context.textAlign = "left";
}

/** Pale while it waits, solid for needed bytes, and striped for those that only bridge a gap. */
function drawBar({ context, palette }: Surface, layout: Layout, timeline: Timeline, index: number, box: Box): void {
  const bar = barOf(timeline, index);
  const note = timeline.notes[index];
  const { y, height } = box;
  const [left, right] = [Math.max(box.x, layout.left - 1), Math.min(box.x + box.width - 1, layout.right + 1)];
  const fill = (from: number, to: number) =>
    to > left && context.fillRect(Math.max(from, left), y, Math.min(to, right) - Math.max(from, left), height);
  const waiting = Math.min(1, bar.waitUs / Math.max(bar.endUs - bar.startUs, 1));
  const bytes = bar.end - bar.start;
  const end = box.x + box.width - 1;
  const transfer = bytes > 0 ? Math.min(box.x + waiting * box.width, end - 2) : end;
  const unneeded = bytes > 0 ? transfer + ((end - transfer) * bar.needed) / bytes : end;
  context.fillStyle = note?.state === "failed" ? palette.error : palette.phase[bar.phase];
  context.globalAlpha = WAITING_ALPHA;
  fill(box.x, end);
  context.globalAlpha = 1;
  if (transfer < right) fill(transfer, unneeded);
  for (let x = Math.max(unneeded, left); x < right - 0.5; x += 4) fill(x, x + 1.5);

  // A label lies wholly on the pale part or on the solid one, since no colour can be read on both.
  const onSolid = Math.min(transfer, right) - left < 40 && Math.min(unneeded, right) - Math.max(transfer, left) > 30;
  const from = onSolid ? Math.max(transfer, left) : left;
  const room = Math.min(onSolid ? unneeded : unneeded - transfer < 4 ? right : transfer, right) - from;
  if (!note || height < 11 || room < 36) return;
  context.fillStyle = onSolid ? palette.onAccent : palette.text;
  context.fillText(fitText(context, note.label, room - 6), from + 4, y + height / 2 + 0.5);
}

function between(from: Box, to: Box, progress: number): Box {
  const mix = (key: keyof Box) => from[key] + (to[key] - from[key]) * progress;
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
}

/** Visits the requests in view. Of a block that fits in a pixel, its first few stand for it. */
function forEachToDraw(timeline: Timeline, layout: Layout, visit: (index: number, standsFor: number) => void): void {
  const { fields, lanes, blockLength, blockEndsUs } = timeline;
  const pixelUs = (layout.toUs - layout.fromUs) / (layout.right - layout.left);
  const count = firstAfter(timeline, layout.toUs);
  for (let first = 0; first < count; first += blockLength) {
    const endUs = blockEndsUs[first / blockLength] ?? 0;
    if (endUs < layout.fromUs) continue;
    const length = Math.min(blockLength, count - first);
    const isSpeck = length === blockLength && endUs - (fields[first * STRIDE + FIELD.start_us] ?? 0) < pixelUs;
    const drawn = isSpeck ? lanes : length;
    for (let index = first; index < first + drawn; index++) visit(index, length / drawn);
  }
}

/** Bars too narrow for detail are joined into runs, so the cost follows the pixels and not the requests. */
function drawBars(surface: Surface, { layout, move }: Scene, track: number): void {
  const band = layout.bands[track];
  if (!band) return;
  const { timeline, top, laneHeight } = band;
  const { fields } = timeline;
  const scale = (layout.right - layout.left) / (layout.toUs - layout.fromUs);
  const waitWidth = (timeline.plan?.latency_us ?? 0) * scale;
  const runs = Array.from({ length: timeline.lanes }, () => ({ from: 0, to: -1, phase: 0, count: 0 }));
  const flush = (run: (typeof runs)[number], lane: number) => {
    if (run.to < 0) return;
    surface.context.fillStyle = surface.palette.phase[PHASES[run.phase] ?? "data"];
    // The more of a run is waiting, the paler it is.
    surface.context.globalAlpha =
      1 - (1 - WAITING_ALPHA) * Math.min(1, (run.count * waitWidth) / (run.to - run.from || 1));
    surface.context.fillRect(run.from, top + lane * laneHeight, Math.max(run.to - run.from, 1), laneHeight * 0.88);
    surface.context.globalAlpha = 1;
  };
  forEachToDraw(timeline, layout, (index, standsFor) => {
    const at = index * STRIDE;
    const to = layout.left + ((fields[at + FIELD.end_us] ?? 0) - layout.fromUs) * scale;
    if (to < layout.left) return;
    const from = layout.left + ((fields[at + FIELD.start_us] ?? 0) - layout.fromUs) * scale;
    const origin = track === 0 ? move?.from[index] : undefined;
    if (to - from >= NARROWEST_DETAILED || origin) {
      const box = boxOf(layout, { track, index });
      if (box) drawBar(surface, layout, timeline, index, origin && move ? between(origin, box, move.progress) : box);
      return;
    }
    const lane = fields[at + FIELD.connection] ?? 0;
    const phase = fields[at + FIELD.phase] ?? 0;
    const run = runs[lane];
    if (!run) return;
    if (from > run.to + 1 || phase !== run.phase) {
      flush(run, lane);
      run.from = from;
      run.phase = phase;
      run.count = 0;
    }
    run.count += standsFor;
    run.to = to;
  });
  runs.forEach(flush);
}

export function drawTimeline(surface: Surface, scene: Scene): void {
  const { context, palette, height } = surface;
  const { layout } = scene;
  drawAxis(surface, scene);
  for (const { title, timeline, top, laneHeight } of layout.bands) {
    context.fillStyle = palette.text;
    if (layout.bands.length > 1) {
      const heading = fitText(context, `${title}: ${totalsText(timeline)}`, layout.right - layout.left);
      context.fillText(heading, layout.left + 4, top - TITLE_HEIGHT / 2);
    }
    context.fillStyle = palette.muted;
    context.textAlign = "right";
    for (let lane = 0; lane < timeline.lanes; lane += Math.ceil(11 / laneHeight)) {
      context.fillText(String(lane + 1), layout.left - 6, top + (lane + 0.45) * laneHeight);
    }
    context.textAlign = "left";
  }
  context.beginPath();
  context.rect(layout.left - 1, 0, layout.right - layout.left + 3, height);
  context.clip();
  for (const track of layout.bands.keys()) drawBars(surface, scene, track);
  for (const [rank, request] of scene.marked.entries()) {
    const box = request && !scene.move && boxOf(layout, request);
    if (!box) continue;
    context.strokeStyle = rank === 0 ? palette.text : palette.muted;
    context.lineWidth = rank === 0 ? 2 : 1;
    context.strokeRect(box.x, box.y, Math.max(box.width - 1, 1), box.height);
  }
}
