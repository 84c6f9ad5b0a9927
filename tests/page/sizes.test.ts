import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { generate } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";
import { expectAccessible, expectText, fragmentOf, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const folder = mkdtempSync(join(tmpdir(), "underlay-sizes-"));
beforeAll(() => generate("writers", folder));
afterAll(() => rmSync(folder, { recursive: true }));

const table = (page: Page) => page.getByRole("grid", { name: "Sizes" });
const firstRow = (page: Page) => table(page).getByRole("row").nth(1);

test("the treemap and the table share the selection, zoom and sort", async () => {
  const page = await app.openFile(join(folder, "pyarrow.parquet"), "tab=sizes");
  await expectText(firstRow(page)).toMatch(/^note/);
  const treemap = page.getByRole("img", { name: /^Treemap/ });
  await treemap.click({ position: { x: 30, y: 8 } });
  await expect.poll(() => fragmentOf(page).column).toBe("3");
  await expectText(table(page)).toMatch(/levels, uncompressed/);
  await expectAccessible(page);

  await table(page).getByText("dictionary").click();
  await expect.poll(() => fragmentOf(page).node).toBe("row_group/0/column/3/dictionary_page");
  await treemap.dblclick({ position: { x: 30, y: 60 } });
  await expectText(page.getByRole("navigation", { name: "Zoom" })).toMatch(/Whole file.*note/s);
  await page.getByRole("button", { name: "Whole file", exact: true }).click();
  await table(page).getByRole("button", { name: "Name" }).click();
  await expectText(firstRow(page)).toMatch(/^country/);
  await page.getByText("By part").click();
  await expectText(firstRow(page)).toMatch(/^dictionary/);
});

test("a URL shows its sizes from the footer, and its pages only on request", async () => {
  await using server = await RangeServer.start(join(folder, "pyarrow.parquet"));
  const page = await app.open(`src=${encodeURIComponent(server.url)}&tab=sizes&column=3`);
  await expectText(table(page)).toContain("data pages");
  await expectText(region(page, "Advice")).toContain("No advice");
  expect(server.bytesSent).toBeLessThan(statSync(join(folder, "pyarrow.parquet")).size / 4);
  await page.getByRole("button", { name: /Look inside the pages/ }).click();
  await page.getByRole("button", { name: /^Read / }).click();
  await expectText(table(page)).toContain("page headers");
  await page.getByRole("button", { name: /^Try codecs and layouts/ }).click();
  await page.getByRole("button", { name: /^Read / }).click();
  await expectText(region(page, "Advice")).toContain("Zstandard would be smaller");
});

test("the program comes with a warning where its writer cannot read the file", async () => {
  runPython("rewrites", "nanoseconds", folder);
  const page = await app.openFile(join(folder, "nanoseconds.parquet"), "tab=sizes&writer=spark");
  await expectText(region(page, "Advice")).toMatch(/The program may fail.*nanoseconds.*Save the program/s);
  await page.getByLabel("Show options for").selectOption("pyarrow");
  await expectText(region(page, "Advice")).toMatch(/written by pyarrow(?!.*may fail).*Save the program/s);
});

test("the what-if table foretells a file's size, and the plan's program can be saved", async () => {
  const path = join(folder, "pyarrow.parquet");
  const page = await app.openFile(path, "tab=sizes");
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the program" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain("pq.ParquetWriter(");

  await page.getByRole("button", { name: "What if…" }).click();
  const view = region(page, "What if");
  // The file is in Snappy, so that cell must come near to its real size.
  const same = view.getByTitle(/^As they are, Snappy/).and(view.getByRole("button"));
  await expectText(same).toMatch(/MB/);
  expect(Math.abs((Number.parseFloat(await same.innerText()) * 1e6) / statSync(path).size - 1)).toBeLessThan(0.05);
  await view
    .getByRole("button")
    .and(view.getByTitle(/^PLAIN, none/))
    .click();
  await expectText(view.getByRole("status")).toMatch(/file .* more/);
  await expect.poll(() => fragmentOf(page)).toMatchObject({ codec: "none", encoding: "plain" });
  await expectAccessible(page);

  const before = await same.innerText();
  await view.getByLabel("Row groups").selectOption("1,000 rows");
  await expectText(same).not.toBe(before);
  await view.getByLabel("For").selectOption("note");
  await expectText(view.getByRole("table")).toContain("DELTA_BYTE_ARRAY");
});

test("advice for a condition links to its evidence, and gives each writer's option", async () => {
  const page = await app.open("sample=shuffled&tab=sizes");
  const advice = region(page, "Advice");
  await expectText(advice).toContain("No advice");
  const column = fixture("samples/shuffled").manifest.columns[0]?.path[0];
  await advice.getByLabel("Where").fill(`${column} BETWEEN 430 AND 440`);
  await page.keyboard.press("Enter");
  await expectText(advice).toContain(`table.sort_by("${column}")`);
  await advice.getByLabel("Show options for").selectOption("DuckDB");
  await expectText(advice).toContain(`ORDER BY "${column}"`);
  await advice.getByRole("button", { name: /^Row group 0 runs from/ }).click();
  await expect.poll(() => fragmentOf(page).node).toBe("footer/row_groups/0/columns/0/meta_data/statistics");
  await expectAccessible(page);
});

test("a second file is compared by column, with causes", async () => {
  const page = await app.openFile(join(folder, "polars.parquet"), "tab=diff");
  await region(page, "Comparison").locator('input[type="file"]').setInputFiles(join(folder, "pyarrow.parquet"));
  const changes = region(page, "Difference in size");
  await expectText(changes.getByRole("row").nth(1)).toMatch(/^note.*\+1\.\d+ MB.*ZSTD in A, SNAPPY in B \(explains/s);
  await expectText(region(page, "Side by side")).toMatch(/codec\s+ZSTD\s+SNAPPY/);
  await expectAccessible(page);
  await changes.getByRole("button", { name: "note" }).click();
  await expect.poll(() => fragmentOf(page).column).toBe("3");
  await page.getByRole("button", { name: "Close the second file" }).click();
  await expectText(region(page, "Comparison")).toContain("Drop a second file");
});

test("with a condition, the two files' timelines stand on one axis", async () => {
  const where = `${fixture("samples/sorted").manifest.columns[0]?.path[0]} BETWEEN 430 AND 440`;
  const page = await app.open(
    `sample=sorted&tab=diff&aspect=timelines&reader=trino&where=${encodeURIComponent(where)}`,
  );
  const comparison = region(page, "Comparison");
  await comparison.getByLabel("Sample").selectOption("shuffled");
  await expect
    .poll(() => comparison.getByRole("application").getAttribute("aria-label"))
    .toMatch(/A: .*request.*B: .*request/);
  await expectAccessible(page);
});

test.each([
  ["sizes", "Sizes"],
  ["columns", "Columns"],
])("a nested column too long for its cell in %s shows the end of its name", async (tab, grid) => {
  const page = await app.open(`sample=nested&tab=${tab}`, { viewport: { width: 1000, height: 900 } });
  if (tab === "sizes") await page.getByRole("grid", { name: grid }).getByText("items", { exact: true }).click();
  const name = page.getByRole("grid", { name: grid }).getByText("items.list.element.product", { exact: true });
  const beyondItsCell = () =>
    name.evaluate((text) => {
      const [inner, outer] = [text.getBoundingClientRect(), text.closest(".clip")!.getBoundingClientRect()];
      return { start: inner.left < outer.left - 1, end: inner.right > outer.right + 1 };
    });
  await expect.poll(beyondItsCell).toEqual({ start: true, end: false });
});
