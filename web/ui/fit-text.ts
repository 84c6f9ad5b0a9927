const longestMeasured = 200;

/** The text, or its start and an ellipsis, within `room` pixels in the context's font. */
export function fitText(context: CanvasRenderingContext2D, text: string, room: number): string {
  const characters = [...text.slice(0, longestMeasured)];
  let shown = characters.join("");
  for (let kept = characters.length; kept > 0; shown = `${characters.slice(0, kept).join("").trimEnd()}…`) {
    const { width } = context.measureText(shown);
    if (width <= room) break;
    kept = Math.max(0, Math.min(kept - 1, Math.floor((kept * room) / width)));
  }
  return shown;
}
