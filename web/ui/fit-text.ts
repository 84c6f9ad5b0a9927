import { leafOf } from "./format.ts";

const longestMeasured = 200;

/** Shortens text to `room` pixels in the context's font. A nested column's name loses its start before its end. */
export function fitText(context: CanvasRenderingContext2D, text: string, room: number): string {
  if (text.length <= longestMeasured && context.measureText(text).width <= room) return text;
  const characters = [...leafOf(text).slice(0, longestMeasured)];
  let shown = characters.join("");
  for (let kept = characters.length; kept > 0; shown = `${characters.slice(0, kept).join("").trimEnd()}…`) {
    const { width } = context.measureText(shown);
    if (width <= room) break;
    kept = Math.max(0, Math.min(kept - 1, Math.floor((kept * room) / width)));
  }
  return shown;
}
