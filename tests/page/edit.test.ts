import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { clickByte, expectByte, expectText, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const tiny = fixture("samples/tiny");
const firstChunk = tiny.manifest.row_groups[0]!.chunks[0]!;
/** The chunk ends with its four plain 64-bit values. */
const firstValue = firstChunk.data_page_offset + firstChunk.total_compressed_size - 32;

const firstCell = (page: Page) => page.getByRole("grid", { name: "Rows" }).getByRole("gridcell").first();

test("typing over the magic breaks the file, and undo and redo mend and break it", async () => {
  const page = await app.open("sample=tiny&tab=rows&node=footer_length");
  const last = tiny.manifest.size - 1;
  await clickByte(page, last);
  await page.keyboard.press("Enter");
  await page.keyboard.type("5a");
  await expectText(page.getByRole("alert").first()).toMatch(/PAR1|magic/);
  await expectByte(page, last).toMatchObject({ hex: "5a" });

  await page.keyboard.press("Control+z");
  await expectByte(page, last).toMatchObject({ hex: "31" });
  await expectText(firstCell(page)).toBe("1");
  await expect.poll(() => page.getByRole("alert").count()).toBe(0);
  await page.keyboard.press("Control+y");
  await page.getByRole("alert").first().waitFor();
});

test.each(["file", "sample"])(
  "a flipped bit changes its cell, and the saved copy of a %s by that bit",
  async (kind) => {
    const page = await (kind === "file" ? app.openFile(tiny.path, "tab=rows") : app.open("sample=tiny&tab=rows"));
    await page.goto(`${page.url()}&byte=${firstValue}`);
    await page.getByRole("button", { name: "Flip bit 6" }).click();
    await expectText(firstCell(page)).toBe("65");
    await expectText(region(page, "Edits")).toContain("1 byte edited");

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save a copy" }).click(),
    ]);
    const expected = readFileSync(tiny.path);
    expect(expected[firstValue]).toBe(1);
    expected[firstValue] = 65;
    expect(download.suggestedFilename()).toBe("tiny.edited.parquet");
    expect(readFileSync(await download.path())).toEqual(expected);
  },
);

test("Back returns to a closed file with its edits", async () => {
  const page = await app.open(`sample=tiny&tab=rows&byte=${firstValue}`);
  await page.getByRole("button", { name: "Flip bit 6" }).click();
  await page.getByRole("button", { name: "Underlay: start screen" }).click();
  await page.goBack();
  await expectText(firstCell(page)).toBe("65");
});
