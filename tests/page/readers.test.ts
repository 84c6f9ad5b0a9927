import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, scratchFile } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { expectAccessible, expectText, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();
runPython("everyday", scratch);
const described = join(scratch, "described.parquet");

test("Findings says who refuses the file, why, with which error, and the way out", async () => {
  const page = await app.openFile(fixture("cases/type-temporal").path, "tab=findings");
  await expectText(region(page, "Other readers")).toMatch(
    /Spark [\d.]+\s+refuses it.*TIMESTAMP in nanoseconds.*PARQUET_TYPE_ILLEGAL.*nanosAsLong.*Polars [\d.]+: no known obstacle/s,
  );
  await page
    .getByRole("grid", { name: "Findings" })
    .getByRole("row", { name: /nanosecond-timestamp/ })
    .click();
  await expectText(region(page, "Finding")).toMatch(/footer\/schema\/\d+/);
  await expectAccessible(page);
});

test("an accident comes first, and Recover undoes it", async () => {
  const original = readFileSync(described);
  const page = await app.openFile(scratchFile("copied.parquet", original.toString("latin1")), "tab=findings");
  await expectText(page.getByRole("grid", { name: "Findings" }).getByRole("row").nth(1)).toContain("latin1-copy");
  await region(page, "Views").getByRole("button", { name: "Recover…" }).click();
  const dialog = page.getByRole("dialog", { name: "Recover" });
  await expectText(dialog).toContain("An accident was undone");
  const download = page.waitForEvent("download");
  await dialog.getByRole("button", { name: /^(Save|Download)/ }).click();
  expect(readFileSync(await (await download).path())).toEqual(original);
});

test("metadata is laid out and decoded, and gives Rows its durations and time zones", async () => {
  const page = await app.openFile(described, "tab=columns&about=metadata");
  await expectText(page.locator(".columns-value")).toMatch(
    /^\{\n {2}"version": "1.1.0",\n {2}"id": 9223372036854775809,/,
  );
  await page.getByRole("row", { name: /ARROW:schema/ }).click();
  await expectText(page.locator(".columns-value")).toContain("took: Duration<MILLISECOND>");
  await showView(page, "Rows");
  await expectText(page.getByRole("grid", { name: "Rows" })).toMatch(
    /duration.*Europe\/Stockholm.*1d 01:01:01\.001\s+2024-04-01T12:00:00\.000\+02:00/s,
  );
});

test("Sizes ranks a struct by its total, and a link to one of its columns still zooms", async () => {
  const page = await app.openFile(join(scratch, "struct.parquet"), "tab=sizes");
  const table = page.getByRole("grid", { name: "Sizes" });
  await expectText(table.getByRole("row").nth(1)).toMatch(/^"s\.t"\s.*7\d\.\d%/s);
  await table.getByRole("row").nth(1).click();
  await expectText(table).toMatch(/"s\.t"\.a.*flat/s);
  await page.goto(`${page.url()}&zoom=/2`);
  await expectText(page.getByRole("navigation", { name: "Zoom" })).toMatch(/Whole file.*"s\.t"\s.*"s\.t"\.b/s);
});
