import { expect, test } from "vitest";
import type { ColourCategory, MapSegment } from "../../lib/protocol.ts";
import { drawMap } from "../../web/map/draw-map.ts";
import type { Surface } from "../../web/ui/use-canvas.ts";

/** What is written on a map of one pixel a byte, in letters seven pixels wide. */
function textsOn(parts: [bytes: number, category: ColourCategory, label: string][]): string[] {
  let end = 0;
  const segments = parts.map(([bytes, category, label]): MapSegment => {
    end += bytes;
    return { start: end - bytes, end, category, label, path: "", row_group: 0, column: 0 };
  });
  const texts: string[] = [];
  const textMethods: Record<string | symbol, unknown> = {
    measureText: (text: string) => ({ width: text.length * 7 }),
    fillText: (text: string) => texts.push(text),
  };
  const context = new Proxy(textMethods, { get: (methods, name) => methods[name] ?? (() => {}) });
  const surface = { context, width: end, palette: { category: {} } } as unknown as Surface;
  drawMap(surface, { view: { start: 0, end }, segments, read: [] });
  return texts;
}

test("a chunk is named after its column, not after the metadata that Polars writes behind it", () => {
  const texts = textsOn([
    [90, "data", "event_id, page 0"],
    [90, "data", "event_id, page 1"],
    [1, "unclaimed", "inline metadata"],
  ]);
  expect(texts).toContain("event_id");
  expect(texts).not.toContain("inline metadata");
});
