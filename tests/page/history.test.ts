// The page keeps the user's place and work.
import { copyFileSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import {
  clickByte,
  drop,
  expectByte,
  expectText,
  fragmentOf,
  goToOffset,
  pageUnderTest,
  region,
  showView,
} from "./support.ts";

const app = pageUnderTest();
const tiny = fixture("samples/tiny");
const choose = (page: Page, path: string) => page.locator('input[type="file"]').first().setInputFiles(path);
const inspector = (page: Page) => region(page, "Inspector");

function copyOf(sample: string, folder: string): string {
  mkdirSync(join(scratch, folder), { recursive: true });
  const path = join(scratch, folder, "part-0.parquet");
  copyFileSync(fixture(`samples/${sample}`).path, path);
  return path;
}

test("edits come back with Back, after the same file was opened again", async () => {
  const page = await app.openFile(tiny.path, "byte=30");
  await page.getByRole("button", { name: "Flip bit 6" }).click();
  await region(page, "Edits").waitFor();
  await choose(page, tiny.path);
  await region(page, "Edits").waitFor({ state: "detached" });
  await page.goBack();
  await expectText(region(page, "Edits")).toContain("1 byte edited");
});

test("two files of one name are told apart, and the second starts with no selection", async () => {
  const page = await app.openFile(copyOf("tiny", "jan"), "byte=30");
  await choose(page, copyOf("sorted", "feb"));
  await expectText(page.getByRole("banner")).toContain("800 rows");
  expect(fragmentOf(page).byte).toBeUndefined();
  await page.goBack();
  await expectText(page.getByRole("banner")).toContain("4 rows");
  await expectText(inspector(page)).toContain("1 byte at 0x1e");
  await page.goForward();
  await expectText(page.getByRole("banner")).toContain("800 rows");
});

test("Back undoes a change of view, and keeps the selection", async () => {
  const page = await app.open("sample=tiny&tab=rows");
  await clickByte(page, 30);
  await page.getByRole("gridcell", { name: "8600" }).click();
  await showView(page, "Sizes");
  await page.getByText("By part").click();
  await page.goBack();
  await page.goBack();
  expect(fragmentOf(page)).toEqual({ v: "1", sample: "tiny", tab: "rows", row: "2", field: "2" });
});

test("saving a copy of a file that has changed says so", async () => {
  const path = copyOf("tiny", "changing");
  const page = await app.openFile(path, "byte=30");
  await page.getByRole("button", { name: "Flip bit 6" }).click();
  await region(page, "Edits").waitFor();
  writeFileSync(path, "something else");
  utimesSync(path, 1, 1);
  await page.getByRole("button", { name: "Save a copy" }).click();
  await expectText(region(page, "Edits").getByRole("alert")).toContain("The file has changed");
});

test("Rows asks for the footer's key, and takes a key file that is dropped on the dialog", async () => {
  const { path, keysPath, manifest } = fixture("cases/encrypted-columns");
  const page = await app.openFile(path, "tab=rows");
  await region(page, "Views").getByRole("button", { name: "Enter the key" }).click();
  await drop(page, "keys.json", keysPath, "dialog");
  await expectText(page.getByRole("grid", { name: "Rows" })).toContain(String(Object.values(manifest.rows[0]!)[1]));
});

test("going to the same row or byte again brings it back", async () => {
  const page = await app.open("sample=sorted&tab=rows");
  const row = page.getByRole("rowheader", { name: "500", exact: true });
  for (let turn = 0; turn < 2; turn++) {
    await page.getByLabel("Go to row").fill("500");
    await page.keyboard.press("Enter");
    await row.hover();
    await page.mouse.wheel(0, -5000);
    await row.waitFor({ state: "detached" });
  }
  for (let turn = 0; turn < 2; turn++) {
    await goToOffset(page, "20000");
    await clickByte(page, 20_000);
    await page.mouse.wheel(0, -5000);
    await expectByte(page, 20_000).toBeNull();
  }
});

test("an offset is read as the gutter prints it, with or without its 0x", async () => {
  const page = await app.open("sample=sorted");
  const printed = await page.locator(".hex-offset").nth(2).innerText();
  for (const [typed, byte] of [
    [printed, 32],
    ["0129", 0x129],
    ["129", 129],
  ] as const) {
    await goToOffset(page, typed);
    await expect.poll(() => fragmentOf(page).byte).toBe(String(byte));
  }
});

test("bytes that the file does not have get a plain message", async () => {
  const page = await app.open("sample=tiny&byte=630-9999");
  await expectText(inspector(page)).toMatch(/7 bytes at 0x276[\s\S]*The file has 637 bytes, so it has none at 637/);
  await drop(page, "empty.parquet", new Uint8Array());
  await page.getByText("The file is empty.", { exact: true }).last().waitFor();
  await goToOffset(page, "0");
  await page.getByText("There are no bytes here to go to.").waitFor();
});

test("an address with a doubled slash keeps working", async () => {
  const page = await app.visit();
  const start = new URL(page.url());
  await page.route(`${start.origin}//**`, async (route) => {
    const url = route.request().url().replace(`${start.origin}/`, start.origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.goto(`${start.origin}/${start.pathname}`);
  await drop(page, "tiny.parquet", readFileSync(tiny.path));
  await expect.poll(() => page.url()).toBe(`${start.origin}/${start.pathname}#v=1&file=tiny.parquet`);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("at 1,280 pixels, a chunk's and a page's maximum are on screen", async () => {
  const page = await app.open("sample=nested&tab=columns&chunks=4", { viewport: { width: 1280, height: 800 } });
  for (const name of ["Chunks", "Pages"]) {
    const table = page.getByRole("grid", { name });
    const [whole, max] = [
      await table.boundingBox(),
      await table.getByRole("columnheader", { name: "Max" }).boundingBox(),
    ];
    expect(max!.x + max!.width).toBeLessThanOrEqual(whole!.x + whole!.width);
  }
  await page.getByText("a page's nulls count empty and null lists too").waitFor();
});

test("a message keeps the case of a column's name", async () => {
  const page = await app.open("sample=nested&tab=rows&where=address=1");
  await expectText(page.getByRole("alert")).toMatch(/^The column address is a group/);
});
