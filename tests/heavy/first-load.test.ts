import { expect, test } from "vitest";
import { downloadsOfPage, gzippedSize } from "../bench/downloads.ts";

test("the first load, the module included, is within 600 KB gzipped, and opening a file needs no more of the module", async () => {
  const { start, file } = await downloadsOfPage();
  expect(start).toContainEqual(expect.stringMatching(/\.wasm$/));
  expect(gzippedSize(start)).toBeLessThanOrEqual(600_000);
  expect(file.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
});
