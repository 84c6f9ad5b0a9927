import { appendFileSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import {
  clickByte,
  drop,
  expectByte,
  expectText,
  fragmentOf,
  goToOffset,
  pageUnderTest,
  pickedBytes,
  pointAtByte,
  region,
} from "./support.ts";

const app = pageUnderTest();
const tiny = fixture("samples/tiny");
const footerStart = tiny.manifest.size - 8 - tiny.manifest.footer_length;
const chunks = tiny.manifest.row_groups[0]!.chunks;

test("a dropped file opens, and a clicked byte is explained and revealed in the structure", async () => {
  const page = await app.open();
  await drop(page, "orders.parquet", tiny.path);
  await expectText(page.getByRole("banner")).toMatch(/orders\.parquet\s+637 B · 4 rows · 3 columns/);

  // The version takes two bytes, and has a box of its own.
  for (const after of [0, 2])
    await expectByte(page, footerStart + after).toMatchObject({ state: expect.stringContaining("opens") });
  await expectByte(page, footerStart + 1).toMatchObject({ state: expect.not.stringContaining("opens") });

  await clickByte(page, footerStart);
  // By the compact protocol, 0x15 is field id +1 of type 5 (i32); field 1 of FileMetaData is its version.
  await expectText(region(page, "Inspector")).toContain("footer/version");
  await expect
    .poll(() => page.locator(".bit-fields code").allInnerTexts())
    .toEqual(expect.arrayContaining(["0001", "0101"]));
  await expectText(page.getByRole("treeitem", { selected: true })).toContain("version");

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(() => fragmentOf(page).byte).toBe(`${footerStart + 1}-${footerStart + 3}`);
});

test("selected bytes are read as little-endian numbers, and copied", async () => {
  const page = await app.open("sample=tiny&node=footer_length", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.mouse.move(...(await pointAtByte(page, tiny.manifest.size - 8)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAtByte(page, tiny.manifest.size - 5)));
  await page.mouse.up();
  await expectText(page.locator(".raw-bytes")).toMatch(new RegExp(`int32\\s+${tiny.manifest.footer_length}\\b`));
  await page.keyboard.press("Control+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("7c 01 00 00");
});

/** Runs `actions` while the worker is told nothing, as if it were waiting for a slow server. */
async function beforeTheReaderAnswers(page: Page, actions: () => Promise<void>): Promise<void> {
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...given) {
      held.push(() => post.apply(this, given));
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  }`);
  await actions();
  await page.evaluate("release()");
}

test("copying and going up act on what is selected, even before it has been explained", async () => {
  const field = "footer/row_groups/0/num_rows";
  const page = await app.open(`sample=tiny&node=${field}`, { permissions: ["clipboard-read", "clipboard-write"] });
  await expectText(region(page, "Inspector")).toContain(field);
  await beforeTheReaderAnswers(page, async () => {
    await page.keyboard.press("u");
    await page.keyboard.press("u");
  });
  await expect.poll(() => fragmentOf(page).node).toBe("footer/row_groups");

  const lastByte = tiny.manifest.size - 1;
  await goToOffset(page, "end-4");
  await expectText(page.locator(".raw-text")).toBe("P");
  await beforeTheReaderAnswers(page, async () => {
    await page.keyboard.press("Shift+Control+End");
    await expect.poll(() => fragmentOf(page).byte).toBe(`${lastByte - 3}-${lastByte + 1}`);
    await page.keyboard.press("Control+c");
  });
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("50 41 52 31");
});

test("an offset field links to its page, and Back and a reload return to the field", async () => {
  const field = "footer/row_groups/0/columns/1/meta_data/data_page_offset";
  const page = await app.open(`sample=tiny&node=${field}`);
  const inspector = region(page, "Inspector");
  await expectText(inspector).toContain(field);
  await inspector.locator(".inspector-links button").first().click();
  await expectText(inspector).toMatch(new RegExp(`Offset\\s+${chunks[1]!.data_page_offset} `));
  await expectByte(page, chunks[1]!.data_page_offset).toMatchObject({ state: expect.stringMatching(/lit|picked/) });

  await page.goBack();
  await expectText(inspector).toContain(field);
  await page.reload();
  await expectText(inspector).toContain(field);
});

test("go to offset takes the ways that people write one, and refuses what is past the end", async () => {
  const page = await app.open("sample=sorted");
  const { size } = fixture("samples/sorted").manifest;
  for (const [text, offset] of [
    ["0x1F4", 500],
    [" end - 8 ", size - 8],
    ["8KiB", 8192],
  ] as const) {
    await goToOffset(page, text);
    await expectByte(page, offset).toMatchObject({ state: expect.stringContaining("picked") });
  }
  await goToOffset(page, "1MB");
  await expectText(region(page, "Bytes").getByRole("alert")).toMatch(/26,?92[23]/);
});

test("a shorter window keeps the selected byte on show, unless it was scrolled away", async () => {
  const page = await app.open("sample=sorted&byte=0");
  const rows = page.locator(".hex-row");
  async function shortenTo(height: number): Promise<void> {
    const before = await rows.count();
    await page.setViewportSize({ width: 1440, height });
    await expect.poll(() => rows.count()).toBeLessThan(before - 2);
  }
  await expectByte(page, 0).toMatchObject({ state: expect.stringContaining("picked") });
  const low = Number(await rows.nth(-3).getAttribute("data-start"));
  await clickByte(page, low);
  await shortenTo(700);
  await expectByte(page, low).toMatchObject({ state: expect.stringContaining("picked") });

  await rows.nth(2).hover();
  await page.mouse.wheel(0, -1000);
  await expectByte(page, 0).not.toBeNull();
  await shortenTo(500);
  expect(await rows.first().getAttribute("data-start")).toBe("0");
});

test("the structure is walked by keyboard, and the map selects what is under the pointer", async () => {
  const page = await app.open("sample=row-groups&node=row_group/1");
  await page.getByRole("treeitem", { selected: true }).waitFor();
  await page.getByRole("tree").focus();
  await page.keyboard.press("ArrowRight");
  await page
    .getByRole("treeitem", { name: /order_id/ })
    .first()
    .waitFor();
  await expect.poll(() => page.locator('[role="treeitem"] .placeholder').count()).toBe(0);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => fragmentOf(page).node).toBe("row_group/1/column/0");

  const { size, row_groups } = fixture("samples/row-groups").manifest;
  const chunk = row_groups[2]!.chunks[1]!;
  const map = region(page, "File map").getByRole("application");
  const { width } = (await map.boundingBox())!;
  await map.click({
    position: { x: (width * (chunk.data_page_offset + chunk.total_compressed_size / 2)) / size, y: 28 },
  });
  await expect.poll(() => fragmentOf(page).node).toMatch(/^row_group\/2\/column\/1/);
  await expectText(region(page, "Inspector")).toContain("row_group/2/column/1");
  await page.keyboard.press("Enter");
  await expect.poll(() => map.getAttribute("aria-label")).not.toContain("from 0x0 ");
});

test("a cell leads to its bytes, and a value's byte back to its cell", async () => {
  const page = await app.open("sample=tiny&tab=rows");
  const rows = page.getByRole("grid", { name: "Rows" });
  await rows.getByRole("gridcell", { name: "8600" }).click();

  // 8600 is 0x2198.
  await expect.poll(() => pickedBytes(page)).toBe("98 21 00 00 00 00 00 00");

  // The chunk's four plain values end it, so its last eight bytes are row 3.
  await clickByte(page, chunks[2]!.data_page_offset + chunks[2]!.total_compressed_size - 8);
  await expectText(rows.getByRole("gridcell", { selected: true })).toBe(String(tiny.manifest.rows[3]!.amount_cents));
});

test("a dictionary-encoded cell shows its level, its index and its entry", async () => {
  const page = await app.open("sample=pages-v1&tab=rows&row=1&field=1");
  const inspector = region(page, "Inspector");
  await expectText(inspector.locator(".inspector-title")).toContain(
    fixture("samples/pages-v1").manifest.rows[1]!.country,
  );
  for (const role of ["definition level", "dictionary index", "dictionary entry"]) {
    await inspector.locator(".cell-part", { hasText: role }).waitFor();
  }
  // The second distinct value has index 1, and five or more entries take three bits.
  await expect
    .poll(() => inspector.locator(".reading", { hasText: "dictionary index" }).locator("mark").allInnerTexts())
    .toEqual(["0", "0", "1"]);
});

test("a value in a compressed page opens a second tab of bytes, with a way back", async () => {
  const page = await app.open("sample=nested&tab=rows&row=0&field=1");
  await expectText(region(page, "Bytes").getByRole("tab", { selected: true })).toContain("decompressed");
  const micros = Buffer.alloc(8);
  micros.writeBigInt64LE(BigInt(Date.parse(fixture("samples/nested").manifest.rows[0]!.placed_at as string)) * 1000n);
  await expect.poll(async () => (await pickedBytes(page)).replaceAll(" ", "")).toBe(micros.toString("hex"));
  await page.getByRole("tab", { name: "File bytes" }).click();
  await page.locator(".hex-run.lit:visible").first().waitFor();
});

test("the last row is reached by number", async () => {
  const page = await app.open("sample=shuffled&tab=rows");
  await page.getByLabel("Go to row").fill("799");
  await page.keyboard.press("Enter");
  const { customer_id } = fixture("samples/shuffled").manifest.rows[799]!;
  await expectText(page.getByRole("grid", { name: "Rows" }).getByRole("row", { selected: true })).toContain(
    String(customer_id),
  );
  await expectText(region(page, "Inspector")).toContain("4 pages");
});

test("columns are searched loosely, and lead to chunks and pages", async () => {
  const page = await app.open("sample=sorted");
  await page.keyboard.press("/");
  await page.locator('[data-shortcut="/"]:focus').fill("Customer ID");
  const table = page.getByRole("grid", { name: "Columns" });
  await expect.poll(() => table.getAttribute("aria-rowcount")).toBe("2");
  await table.getByRole("button", { name: "Chunks and pages of customer_id" }).click();
  await page
    .getByRole("grid", { name: "Chunks" })
    .getByRole("row", { name: /400–599/ })
    .click();
  // The sample has pages of 40 rows.
  await expectText(page.getByRole("grid", { name: "Pages" })).toMatch(/400–439.*560–599/s);
});

test("a geometry column shows its CRS and its bounding boxes", async () => {
  const page = await app.openFile(fixture("cases/geometry").path, "tab=columns&chunks=0");
  await expectText(region(page, "Views")).toMatch(/1 bounding box\s+CRS EPSG:3857/);
  await page.getByRole("img", { name: "A plot of 1 bounding box" }).click();
  await expect.poll(() => fragmentOf(page).node).toContain("geospatial_statistics");
});

test("a byte past 2^32 is explained, from the tail alone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "underlay-page-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // The same valid file with a hole before its footer, which takes no room on disk.
  const path = join(folder, "far.parquet");
  const bytes = readFileSync(tiny.path);
  const farFooter = 2 ** 32 + 1000;
  writeFileSync(path, bytes.subarray(0, footerStart));
  truncateSync(path, farFooter);
  appendFileSync(path, bytes.subarray(footerStart));

  const page = await app.openFile(path, "tab=columns");
  await goToOffset(page, "0x1000003e8");
  await expectText(region(page, "Inspector")).toMatch(/Offset\s+4,294,968,296 .*footer\/version/s);
  await clickByte(page, farFooter + 1);
  await expect.poll(() => pickedBytes(page)).toBe(bytes.toString("hex", footerStart + 1, footerStart + 2));
  await expectText(page.getByRole("banner")).toMatch(/read [\d.]+ KB of 4\.29 GB/);
});

test("a link into a local file waits for that file, then goes to its place", async () => {
  const page = await app.open("v=1&file=mine.parquet&node=footer/num_rows");
  await expectText(page.getByRole("status")).toContain("mine.parquet");
  await drop(page, "mine.parquet", tiny.path);
  await expectText(region(page, "Inspector")).toContain("footer/num_rows");
});

test("a drag over bytes is one step in the history", async () => {
  const page = await app.open("sample=tiny&byte=4");
  await page.mouse.move(...(await pointAtByte(page, 20)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAtByte(page, 25)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => fragmentOf(page).byte).toBe("20-26");
  await page.goBack();
  await expect.poll(() => fragmentOf(page).byte).toBe("4");
});
