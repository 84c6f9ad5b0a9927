import { leafOf } from "./format.ts";
import { shorten } from "./shorten.ts";

/** Shortens text to `room` pixels in the context's font. A nested column's name loses its start before its end. */
export function fitText(context: CanvasRenderingContext2D, text: string, room: number): string {
  const fits = (shown: string) => context.measureText(shown).width <= room;
  return shorten(text, fits) === text ? text : shorten(leafOf(text), fits);
}
