import type { Span } from "../../lib/index.ts";
import type { Surface } from "../ui/use-canvas.ts";

/** For each pixel, the most times that any of its bytes was read. */
function timesRead(spans: Span[], view: Span, width: number): Uint32Array {
  const times = new Uint32Array(Math.ceil(width));
  const scale = width / (view.end - view.start);
  const edges = spans
    .flatMap(({ start, end }) => [[start, 1] as const, [end, -1] as const])
    .sort((a, b) => a[0] - b[0]);
  let [from, depth] = [0, 0];
  for (const [to, change] of edges) {
    if (to > from && to > view.start && from < view.end) {
      const right = Math.min(times.length, Math.ceil((to - view.start) * scale));
      for (let x = Math.max(0, Math.floor((from - view.start) * scale)); x < right; x++)
        times[x] = Math.max(times[x] ?? 0, depth);
    }
    [from, depth] = [to, depth + change];
  }
  return times;
}

/** A recording's reads as a strip along the map's foot. Bytes that were read again are red, with the count above. */
export function drawReads({ context, width, height, palette }: Surface, spans: Span[], view: Span): void {
  const times = timesRead(spans, view, width);
  const stripHeight = 4;
  context.fillStyle = palette.line;
  context.fillRect(0, height - stripHeight, width, stripHeight);
  for (let left = 0, right = 0; left < times.length; left = right) {
    const count = times[left] ?? 0;
    while (times[right] === count) right++;
    if (count === 0) continue;
    context.fillStyle = count > 1 ? palette.error : palette.text;
    context.fillRect(left, height - stripHeight, right - left, stripHeight);
    const label = `${count}×`;
    const labelWidth = context.measureText(label).width + 4;
    if (count === 1 || labelWidth > right - left) continue;
    context.fillRect(left, height - 13, labelWidth, 13);
    context.fillStyle = palette.onAccent;
    context.fillText(label, left + 2, height - 6);
  }
}
