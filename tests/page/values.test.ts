import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Download, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { expectAccessible, expectText, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const path = join(scratch, "rich.parquet");
const image = Buffer.from(runPython<string>("rich_values", path), "hex");
const note = `first line\n${"é".repeat(3000)} the end`;

const grid = (page: Page) => page.getByRole("grid", { name: "Rows" });
const cell = (page: Page, row: number, field: number) =>
  grid(page).locator(`[aria-rowindex="${row + 2}"] > [aria-colindex="${field + 2}"]`);

async function openCell(page: Page, row: number, field: number): Promise<Locator> {
  await page.keyboard.press("Escape");
  await cell(page, row, field).click();
  await page.keyboard.press("Enter");
  return page.getByRole("dialog");
}

async function download(page: Page, name: string): Promise<Buffer> {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFileSync(await saved.path());
}

const openRich = (fragment = "") =>
  app.openFile(path, `tab=rows${fragment}`, {
    viewport: { width: 2200, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });

test("long text opens whole, and is copied with Ctrl+C and saved", async () => {
  const page = await openRich();
  await cell(page, 0, 1).click();
  await page.keyboard.press("Control+c");
  await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).toBe(note);
  await cell(page, 0, 1).dblclick();
  await expectText(region(page, "Value")).toBe(note);
  expect(String(await download(page, "Save"))).toBe(note);
});

test("an image is shown and named, also inside a struct, and markup stays bytes", async () => {
  const page = await openRich();
  for (const field of [2, 4]) {
    await expectText(await openCell(page, 0, field)).toContain(`PNG image · 60 × 40 · ${image.length} bytes`);
    expect(await download(page, "Save the image")).toEqual(image);
  }
  await expectAccessible(page);
  const dialog = await openCell(page, 1, 2);
  await expectText(dialog).toContain("3c 73 76 67");
  expect(await dialog.locator("img, text").count()).toBe(0);
});

test("a nested value opens as a tree, with all of its digits", async () => {
  const page = await openRich();
  await expectText(await openCell(page, 0, 5)).toMatch(/tags\s+2 items[\s\S]*score\s+4611686018427387905/);
});

test("bytes have one notation, whatever their type or place, and can be read as text", async () => {
  const page = await openRich();
  await expectText(cell(page, 2, 2)).toBe("0x616263");
  await expectText(cell(page, 0, 3)).toBe("0xff00");
  await expectText(cell(page, 1, 4)).toBe('{"bytes":"0x0102","path":"0x0102"}');
  await page.getByLabel("Bytes as text").check();
  await expectText(cell(page, 2, 2)).toBe("abc");
});

test("a formula stays text in the CSV", async () => {
  const page = await openRich("&columns=id,note&where=id>1");
  expect(String(await download(page, "Export as CSV"))).toBe('id,note\r\n2,"\'=1+1"\r\n3,\r\n');
});

test("Rows takes the condition and the columns, and exports all that match", async () => {
  const page = await app.open("sample=sorted&tab=rows&columns=country,order_id&where=amount_cents>2000");
  const matching = fixture("samples/sorted").manifest.rows.filter((row) => (row.amount_cents as number) > 2000);
  await page.getByText("The first 200 matching rows").waitFor();
  await cell(page, 5, 1).click();
  await expectText(region(page, "Inspector").getByRole("heading", { level: 3 })).toBe(`${matching[5]!.order_id}`);
  const lines = String(await download(page, "Export as JSON Lines")).split("\n");
  expect(lines.pop()).toBe("");
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    matching.map(({ country, order_id }) => ({ country, order_id })),
  );
  await page.getByRole("button", { name: "Show more" }).click();
  await page.getByText(`${matching.length} matching rows`, { exact: true }).waitFor();
});

test("an export takes the condition in the box, and saves nothing if that is wrong", async () => {
  const page = await app.open("sample=sorted&tab=rows&columns=order_id&where=order_id<5");
  const where = page.getByRole("combobox", { name: "Where" });
  const csv = page.getByRole("button", { name: "Export as CSV" });
  const saved: Download[] = [];
  page.on("download", (each) => saved.push(each));
  await where.fill("country = NZ");
  await csv.dispatchEvent("click");
  await page.getByText("Nothing was saved. Correct the condition first.").waitFor();
  await where.fill("order_id < 3");
  await csv.dispatchEvent("click");
  await expect.poll(() => saved.length).toBe(1);
  expect(readFileSync(await saved[0]!.path(), "utf8")).toBe("order_id\r\n1\r\n2\r\n");
});

test.for([
  ["id", /^id\b/],
  ["user.tags.score", /^user\.tags\.list\.element\.score/],
] as const)("a search for %s puts that column first", async ([search, first]) => {
  const page = await app.openFile(path, "tab=columns");
  await page.getByLabel("Search the columns").fill(search);
  await expectText(page.getByRole("grid", { name: "Columns" }).getByRole("gridcell").first()).toMatch(first);
});
