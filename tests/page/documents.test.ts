import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { expectText, OWN_CONTEXT, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();

/** From now on, notes each message that the page posts to its worker. */
async function watchMessages(page: Page): Promise<() => Promise<string>> {
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    window.posted = [];
    Worker.prototype.postMessage = function (...given) {
      posted.push(JSON.stringify(given[0]));
      post.apply(this, given);
    };
  }`);
  return () => page.evaluate<string>("posted.splice(0).join()");
}

test("a view that comes back keeps its answer, and asks again after an edit", async () => {
  // Byte 67 is the first value of order_id.
  const page = await app.open("sample=tiny&tab=rows&byte=67");
  const cell = page.getByRole("grid", { name: "Rows" }).getByRole("gridcell").first();
  await expectText(cell).toBe("1");
  const posted = await watchMessages(page);
  await showView(page, "Sizes");
  await expectText(region(page, "Advice")).toContain("No advice");
  expect(await posted()).toContain('"advise"');
  await showView(page, "Rows");
  await showView(page, "Sizes");
  await showView(page, "Rows");
  expect(await posted()).not.toContain('"advise"');

  await page.getByRole("button", { name: "Flip bit 6" }).click();
  await expectText(cell).toBe("65");
  expect(await posted()).not.toContain('"advise"');
  await showView(page, "Sizes");
  await expect.poll(posted).toContain('"advise"');
});

test("an open file is still read when the browser goes offline", async () => {
  const page = await app.open("sample=tiny&tab=columns", OWN_CONTEXT);
  const columns = page.getByRole("grid", { name: "Columns" });
  await expectText(columns).toContain("order_id");
  await page.context().setOffline(true);
  await page.getByLabel("Search the columns").fill("amount");
  await expectText(columns).not.toContain("order_id");
  await expectText(columns).toContain("amount");
});

test("another file closes the compared one, and starts with nothing typed", async () => {
  const page = await app.open("sample=sorted&tab=diff&aspect=timelines");
  const comparison = region(page, "Comparison");
  await comparison.getByLabel("Sample").selectOption("shuffled");
  await expectText(page.getByRole("banner")).toContain("of the second file");
  await comparison.getByLabel("Where").fill("nonsense =");
  const file = { name: "next.parquet", mimeType: "", buffer: readFileSync(fixture("samples/tiny").path) };
  await page.getByRole("banner").locator('input[type="file"]').setInputFiles(file);
  await expectText(comparison).toContain("Drop a second file");
  await expectText(page.getByRole("banner")).not.toContain("second file");
  await showView(page, "Timeline");
  expect(await page.getByLabel("Where").inputValue()).toBe("");
});
