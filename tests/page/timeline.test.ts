import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import { expectAccessible, expectText, fragmentOf, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();
const sorted = fixture("samples/sorted");
const QUERY = `sample=sorted&where=${encodeURIComponent("order_id = 431")}`;

const totals = (page: Page) => expectText(page.getByRole("status", { name: "Totals" }));
const chart = (page: Page) => page.getByRole("application", { name: /Requests on a time axis/ });
const show = (page: Page, pane: string) => page.getByRole("radio", { name: pane }).check();

async function type(page: Page, label: string, text: string): Promise<void> {
  const field = page.getByLabel(label, { exact: true }).and(page.locator("input:visible"));
  await field.fill(text);
  await field.press("Enter");
}

test("buttons and arrow keys step the strategies, and say what changed", async () => {
  const page = await app.open("sample=sorted&tab=timeline");
  // HEAD, the trailer, the footer and sixteen chunks, at 20 ms each.
  await totals(page).toMatch(/19 requests.*380 ms/s);
  await page.getByRole("button", { name: "Next strategy" }).click();
  await totals(page).toMatch(/18 requests −1.*360 ms −20.0 ms/s);
  await page.keyboard.press("ArrowRight");
  await totals(page).toMatch(/1 request −17/);
  await chart(page).press("ArrowRight");
  await totals(page).toMatch(/18 requests \+17.*120 ms/s);
  await expectText(page.locator(".timeline-sentence")).toContain("6 waits of 20.0 ms in a row, not 1,");
  expect(await page.locator(".timeline-sentence").innerText()).not.toContain("are from");
  await chart(page).press("ArrowLeft");
  await totals(page).toMatch(/1 request −17/);
  await expectText(page.locator(".timeline-sentence")).toContain("totals are from “Four connections”");
  await expectAccessible(page);
});

test("a request shows its bytes, from its bar or its row", async () => {
  const { size, footer_length } = sorted.manifest;
  const page = await app.open("sample=sorted&tab=timeline&footer_only=true");
  await totals(page).toMatch(/3 requests/);
  const box = (await chart(page).boundingBox())!;
  await chart(page).click({ position: { x: box.width / 2, y: 32 } });
  await expect.poll(() => fragmentOf(page).byte).toBe(`${size - 8}-${size}`);
  await expectText(page.locator(".timeline-detail")).toContain(`bytes=${size - 8}-${size - 1}`);
  await show(page, "Table");
  await page.getByRole("row", { name: /the rest of the footer/ }).click();
  await expect.poll(() => fragmentOf(page).byte).toBe(`${size - 8 - footer_length}-${size - 8}`);
  await expectText(region(page, "Inspector")).toContain("The table of contents");
  await expectAccessible(page);
});

test("a request is outlined under the pointer, though none is chosen", async () => {
  const page = await app.open("sample=sorted&tab=timeline&footer_only=true");
  await totals(page).toMatch(/3 requests/);
  const picture = () => chart(page).evaluate((area) => area.querySelector("canvas")!.toDataURL());
  const box = (await chart(page).boundingBox())!;
  await chart(page).hover({ position: { x: box.width / 2, y: 32 } });
  await expectText(page.locator(".timeline-detail")).toContain("bytes=");
  const hovered = await picture();
  await page.mouse.move(0, 0);
  await expect.poll(async () => (await picture()) === hovered).toBe(false);
});

test("a condition is completed, and a mistake in it is pointed at", async () => {
  const page = await app.open("sample=sorted&tab=timeline");
  const where = page.getByRole("combobox", { name: "Where" });
  await where.pressSequentially("amo");
  await page.getByRole("option", { name: "amount_cents" }).waitFor();
  await where.press("Tab");
  await where.pressSequentially("> much");
  await where.press("Enter");
  await expectText(page.getByRole("alert").locator("mark")).toBe("much");
  await expectAccessible(page);
  await type(page, "Where", "amount_cents > 9900");
  await showView(page, "Rows");
  const count = sorted.manifest.rows.filter((row) => (row.amount_cents as number) > 9900).length;
  await page.getByText(`${count} matching rows`).waitFor();
});

test("options override the strategy, and the comparison and the gap chart choose one", async () => {
  const page = await app.open("sample=sorted&tab=timeline");
  await page.getByRole("button", { name: "Options" }).click();
  await type(page, "Merge gap", "0");
  await type(page, "Latency, ms", "100");
  await totals(page).toMatch(/4 requests.*400 ms/s);
  await type(page, "Tail", "8K");
  await expectText(page.getByRole("alert")).toContain("KB or KiB");
  const [panel, message] = await Promise.all(
    [page.getByRole("complementary"), page.getByRole("alert")].map((part) => part.boundingBox()),
  );
  expect(message!.x).toBeGreaterThan(panel!.x);
  await page.keyboard.press("Escape");
  await type(page, "Connections", "0");
  await page.getByRole("alert").waitFor();
  await show(page, "Gaps");
  await page.getByRole("button", { name: /^Gap none, 16 connections/ }).press("Enter");
  await expect.poll(() => page.getByLabel("Connections", { exact: true }).inputValue()).toBe("16");
  await totals(page).toMatch(/19 requests.*400 ms/s);
  await expectAccessible(page);
  await show(page, "Compare");
  await page.getByRole("row", { name: /The whole file at once/ }).click();
  await totals(page).toMatch(/1 request.*100 ms/s);
  await expectAccessible(page);
});

test("both exports hold the requests on show", async () => {
  const page = await app.open(`${QUERY}&tab=timeline&strategy=statistics&against=no-pruning`);
  await expect.poll(() => chart(page).getAttribute("aria-label")).toMatch(/7 requests.*No pruning: 19 requests/);
  const saved = async (name: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    return JSON.parse(readFileSync(await download.path(), "utf8"));
  };
  const { requests, compared } = await saved("Export as JSON");
  expect([requests.length, compared.requests.length]).toEqual([7, 19]);
  const { traceEvents } = await saved("Export as a Chrome trace");
  const bars = traceEvents.filter(({ ph }: { ph: string }) => ph === "X");
  expect(bars).toHaveLength(26);
  expect(bars[1]).toMatchObject({ ts: 20_000, dur: 20_001, cat: "footer", name: requests[1].why });
});

test("a run of a remote file overlaps its requests, and measuring the network feeds the clock", async () => {
  await using server = await RangeServer.start(padded(sorted, 200_000), { delayMs: 300 });
  const page = await app.open(`src=${server.url}&tab=timeline&strategy=four-connections`);
  await totals(page).toMatch(/18 requests/);
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByText("800 rows match").waitFor();
  await expect.poll(() => chart(page).getAttribute("aria-label")).toMatch(/Measured: 18 requests/);
  expect(server.maxAtOnce).toBeGreaterThanOrEqual(4);
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("button", { name: "Measure this network" }).click();
  await expect.poll(() => Number(fragmentOf(page).latency_us)).toBeGreaterThan(290_000);
});

test("the Pruning view gives verdicts that link to their bytes", async () => {
  const page = await app.open(`${QUERY}&tab=pruning`);
  await page.getByText("1 of 4 row groups and 40 of 800 rows to read").waitFor();
  await page.getByText("In row group 2, 1 of 5 pages to read").waitFor();
  await page.getByRole("button", { name: "Statistics: its minimum is too high" }).click();
  await expect.poll(() => fragmentOf(page).node).toBe("footer/row_groups/3/columns/0/meta_data/statistics");
  await page.getByRole("checkbox", { name: "Page index" }).uncheck();
  await page.getByText("1 of 4 row groups and 200 of 800 rows to read").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Try the same rows shuffled" }).click();
  await page.getByText("4 of 4 row groups").waitFor();
});

test("two pruning switches pressed before any plan has come both count", async () => {
  const page = await app.open(`${QUERY}&tab=pruning`);
  await page.getByText("1 of 4 row groups and 40 of 800 rows to read").waitFor();
  await page.locator(".checkbox:visible").evaluateAll(async (labels: HTMLElement[]) => {
    for (const label of labels.filter(({ textContent }) => /Statistics|Page index/.test(textContent))) {
      label.click();
      // Enough for the page to render, and too little for the worker to be heard.
      for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    }
  });
  await expect.poll(() => fragmentOf(page).prune).toBe("bloom");
});

test("the Bloom probe shows the false positive that DuckDB found", async () => {
  const { bloom_false_positive } = sorted.manifest as unknown as { bloom_false_positive: { row_group: number } };
  const page = await app.open("sample=sorted&tab=pruning&evidence=bloom&where=customer_id=500005");
  const probes = page.getByRole("grid", { name: "Bloom filter probes" });
  await expect.poll(() => probes.getByText("definitely not").count()).toBe(3);
  await page.getByRole("button", { name: "Run" }).click();
  await expectText(probes.getByRole("row").nth(bloom_false_positive.row_group + 1)).toMatch(/maybe.*false positive/s);
  await expectAccessible(page);
});

test("a query leads from its requests to its pruning and advice, and the map keeps its plan", async () => {
  const page = await app.open("sample=shuffled&tab=timeline&where=order_id<9");
  await page.getByRole("button", { name: "Why these bytes?" }).click();
  await page.getByText(/of 4 row groups/).waitFor();
  await page.getByRole("button", { name: "Advice for this query" }).click();
  await page.getByText('table.sort_by("order_id")').waitFor();
  await page.getByText("fetched by the plan").waitFor();
});

test("at 1280 pixels the Why column ends inside its pane, which takes the room that no page needs", async () => {
  for (const file of [QUERY, `sample=tiny&where=${encodeURIComponent("order_id = 1")}`]) {
    const page = await app.open(`${file}&tab=pruning`, { viewport: { width: 1280, height: 800 } });
    const grid = page.getByRole("grid", { name: "Row groups and their bounds" });
    await page.getByText(file === QUERY ? "pages to read" : "No page can be ruled out").waitFor();
    await expect.poll(() => grid.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    expect((await grid.boundingBox())!.width > 900).toBe(file !== QUERY);
  }
});

test("a step says what it does on this file, and Pruning explains the strategy that is drawn", async () => {
  const page = await app.open(`${QUERY}&tab=timeline&strategy=statistics`);
  const sentence = expectText(page.locator(".timeline-sentence"));
  // The sample has four sorted row groups of 200 rows and four columns.
  await sentence.toContain("Statistics rule out 3 of 4 row groups (12 requests fewer");
  await page.getByRole("button", { name: "Why these bytes?" }).click();
  await page.getByText("1 of 4 row groups and 200 of 800 rows to read").waitFor();
  const strategy = page.getByRole("combobox", { name: "Strategy" });
  await strategy.selectOption("no-pruning");
  await page.getByText("4 of 4 row groups and 800 of 800 rows to read").waitFor();
  await strategy.selectOption("pyarrow");
  await page.getByText("1 of 4 row groups and 200 of 800 rows to read").waitFor();
  await page.getByRole("checkbox", { name: "Page index" }).check();
  await page.getByText("1 of 4 row groups and 40 of 800 rows to read").waitFor();
  await showView(page, "Timeline");
  await sentence.toContain("With your options: The page index rules out 160 of 200 rows left (1.36 KB less)");
});
