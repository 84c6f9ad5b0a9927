import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { expectAccessible, expectText, fragmentOf, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const checksummed = fixture("samples/pages-v2");
const secondChunk = checksummed.manifest.row_groups[0]?.chunks[1];
const firstChunkEnd = secondChunk?.dictionary_page_offset ?? secondChunk?.data_page_offset ?? 0;

test("a small file is checked on opening, and a finding leads to its bytes", async () => {
  const page = await app.openFile(fixture("cases/false-null-page").path);
  await page.getByRole("tab", { name: /Findings.*1 error/ }).click();
  await page.getByRole("row", { name: /false-null-page/ }).click();
  await expectText(region(page, "Finding")).toMatch(/holds 3 values.*column_index\/0\/0\/null_pages\/0/s);
  await expectText(region(page, "Finding")).toMatch(/Measure\s*values\s*Expected\s*0\s*Actual\s*3/);
  // Thrift's true.
  const bytes = readFileSync(fixture("cases/false-null-page").path);
  await expect.poll(() => bytes[Number(fragmentOf(page).byte)]).toBe(1);
  await expectAccessible(page);
});

test("the pages of a larger file are checked on request", async () => {
  const bytes = padded(checksummed, 200_000);
  bytes[firstChunkEnd - 1] = (bytes[firstChunkEnd - 1] ?? 0) ^ 1;
  const page = await app.openFile(scratchFile("large.parquet", bytes), "tab=findings");
  await page.getByText("No problem was found in the footer").waitFor();
  await page.getByRole("button", { name: /Check every page/ }).click();
  await page.getByRole("row", { name: /checksum-mismatch/ }).click();
  await expect.poll(() => fragmentOf(page).byte).toMatch(new RegExp(`-${firstChunkEnd}$`));
});

test("the all-clear for a file without checksums says that a changed value can go unnoticed", async () => {
  const page = await app.open("sample=tiny&tab=findings");
  await expectText(region(page, "Views")).toMatch(
    /No problem was found.*every page of 3 column chunks decodes.*no page has a checksum/is,
  );
  await expectAccessible(page);
});

test("a sibling that seems to have other columns is refused, and the override says what it accepts", async () => {
  const { siblings } = runPython<{ siblings: Record<string, string>[] }>("lookalike_files", scratch, "1");
  const { source, like } = siblings.find(({ name }) => name?.endsWith("fewer-2"))!;
  const page = await app.openFile(source!);
  await page.getByRole("alert").getByRole("button", { name: "Recover…" }).click();
  const dialog = page.getByRole("dialog", { name: "Recover" });
  await dialog.locator('input[type="file"]').setInputFiles(like!);
  await expectText(dialog).toContain("Try a sibling from nearer the same time.");
  await dialog.getByLabel("Accept this sibling anyway").check();
  await expectText(dialog).toContain("Kept by force");
  await expectText(dialog).toContain("Accept this sibling anyway");
});

test("a cut-off file is recovered with a sibling", async () => {
  const { path, manifest } = fixture("samples/row-groups");
  const cut = readFileSync(path).subarray(0, manifest.row_groups[2]?.chunks[1]?.data_page_offset);
  const rows = manifest.rows.slice(
    0,
    (manifest.row_groups[0]?.num_rows ?? 0) + (manifest.row_groups[1]?.num_rows ?? 0),
  );
  const page = await app.openFile(scratchFile("cut.parquet", cut));
  await page.getByRole("alert").getByRole("button", { name: "Recover…" }).click();
  const dialog = page.getByRole("dialog", { name: "Recover" });

  await dialog.locator('input[type="file"]').setInputFiles(fixture("samples/nested").path);
  await expectText(dialog).toContain("The sibling does not fit");
  await dialog.locator('input[type="file"]').setInputFiles(path);
  await expectText(dialog).toContain(`${rows.length} rows in 2 row groups`);
  await expectText(dialog.getByRole("region", { name: "Not verified" })).toContain("The schema is the sibling's");
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Save the new file" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("cut.recovered.parquet");
  expect(parseLines((await underlay(["rows", await download.path(), "--json"])).stdout)).toEqual(rows);
});
