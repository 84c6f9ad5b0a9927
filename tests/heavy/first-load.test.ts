import { expect, test } from "vitest";
import { downloadsOfPage, gzippedSize } from "../bench/downloads.ts";

test("the first load, the module included, is within 600 KB gzipped", async () => {
  const { start } = await downloadsOfPage();
  expect(start).toContainEqual(expect.stringMatching(/\.wasm$/));
  expect(gzippedSize(start)).toBeLessThanOrEqual(600_000);
});
