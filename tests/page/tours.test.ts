import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { TOURS } from "../../web/tours/list.ts";
import { fixture } from "../support/manifests.ts";
import { clickByte, drop, expectAccessible, expectText, pageUnderTest, pickedBytes, region } from "./support.ts";

const app = pageUnderTest();
const tourOf = (page: Page) => region(page, "Tour");
const button = (page: Page, name: string) => tourOf(page).getByRole("button", { name, exact: true });

/** Does each task, and gives what every step said. No step may show a fault that it did not ask for. */
async function walk(page: Page): Promise<string> {
  const said: string[] = [];
  await button(page, "Next").waitFor();
  const steps = Number(/of (\d+)/.exec(await tourOf(page).innerText())![1]);
  for (let step = 1; step <= steps; step++) {
    await expectText(tourOf(page)).toContain(`Step ${step} of`);
    await page.locator('[aria-label="Inspector"][aria-busy="false"]').waitFor();
    await expect.poll(() => page.getByRole("alert").allInnerTexts()).toEqual([]);
    if (await button(page, "Do it for me").count()) {
      await button(page, "Do it for me").click();
      await expectText(tourOf(page)).toContain("Done.");
    }
    said.push(await tourOf(page).innerText());
    await button(page, step === steps ? "Finish" : "Next").click();
  }
  await tourOf(page).waitFor({ state: "detached" });
  await page.locator('[role="tab"]:focus').waitFor();
  await region(page, "Edits").waitFor({ state: "detached" });
  expect(said.join()).not.toMatch(/undefined|NaN|\[object/);
  return said.join("\n");
}

const { manifest: tiny } = fixture("samples/tiny");
const { manifest: groups } = fixture("samples/row-groups");
const FIGURES = {
  footer: [`first: ${tiny.footer_length}.`, `at byte ${tiny.row_groups[0]!.chunks[0]!.data_page_offset}.`, "Done."],
  pages: ["definition level", "The CRC-32 no longer matches"],
  columns: [`over ${groups.columns.length} pages`, `in ${groups.row_groups.length} column chunks`, "Done."],
  bounds: ["leaves 1 of 4 row groups", "Bloom filter", "page index"],
  read: ["3 requests", "A wider gap"],
};

test.for(TOURS)("the tour $id can be walked from the start screen", async ({ id, title }) => {
  const page = await app.visit();
  await page.getByRole("button", { name: title }).click();
  const said = await walk(page);
  for (const figure of FIGURES[id]) expect(said).toContain(figure);
});

test("every tour runs on the user's own file, with its figures", { timeout: 300_000 }, async () => {
  const { path, manifest } = fixture("samples/nested");
  const page = await app.openFile(path, "tab=summary");
  let said = "";
  for (const { title } of TOURS) {
    await page.getByRole("tab", { name: "Summary" }).click();
    await page.getByRole("button", { name: title }).click();
    said += await walk(page);
  }
  expect(said).toContain(`first: ${manifest.footer_length.toLocaleString("en")}.`);
  expect(said).toContain("this one has none");
});

test("a link opens a step, Back returns to it, and the learner can do a task by hand", async () => {
  const page = await app.open("sample=tiny&tour=footer&step=1");
  await expect
    .poll(() => pickedBytes(page).then((picked) => picked || page.locator(".hex-run.lit").allInnerTexts()))
    .toEqual(["50 41 52 31"]);
  await button(page, "Next").click();
  await expectAccessible(page);
  await page.goBack();
  await expectText(tourOf(page)).toContain("Step 1 of");

  await page.goto(`${page.url().split("#")[0]}#sample=tiny&tour=footer&step=7`);
  await expectText(tourOf(page)).toContain("Try it.");
  await clickByte(page, tiny.size - 1);
  await page.keyboard.press("Enter");
  await page.keyboard.type("00");
  await expectText(tourOf(page)).toContain("Done.");
  await clickByte(page, tiny.size - 20);
  await page.keyboard.type("ff");
  await button(page, "Finish").click();
  await expectText(region(page, "Edits")).toMatch(/1 byte edited\s+last at 0x269/);
});

test("an encrypted file is offered only the tour of its plain footer, until it has its keys", async () => {
  const { path, keysPath } = fixture("cases/encrypted-plaintext-footer");
  const page = await app.openFile(path, "tab=summary");
  await expectText(page.getByRole("row", { name: "customer_id" })).toContain("encrypted");
  const offered = page.locator(".summary-part", { hasText: "Take a tour" }).getByRole("button");
  await expect.poll(() => offered.allInnerTexts()).toEqual(["Find the footer"]);
  await page.goto(`${page.url()}&tour=columns`);
  await expectText(tourOf(page)).toContain("needs the file's keys");

  await page.getByRole("button", { name: "Keys", exact: true }).click();
  await drop(page, "keys.json", keysPath, "dialog");
  expect(await walk(page)).toContain("over 4 pages");
});

test("a term explains itself to the pointer and to the keyboard", async () => {
  const page = await app.open("sample=pages-v2&node=row_group/0/column/1/page/0/body/definition_levels");
  const term = region(page, "Inspector").getByRole("button", { name: "definition levels", exact: true }).first();
  await term.hover();
  await expectText(page.getByRole("tooltip")).toContain("can be null");
  await page.mouse.move(0, 0);
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
  await term.focus();
  await expectText(page.getByRole("tooltip")).toContain("can be null");
});
