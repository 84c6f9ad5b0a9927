import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import { expectAccessible, expectText, pageUnderTest, showView } from "./support.ts";

const app = pageUnderTest();
const sorted = fixture("samples/sorted");

const runButton = (page: Page) => page.getByRole("button", { name: "Run", exact: true });
const whereField = (page: Page) => page.getByRole("combobox", { name: "Where" });

/** The browser's own CORS preflights are hidden from the page, so they cannot be counted. */
async function expectHeaderToMatch(page: Page, server: RangeServer): Promise<void> {
  const header = page.locator(".header-traffic");
  const figure = (text: string | null, unit: string) =>
    Number(new RegExp(`([\\d,]+) ${unit}`).exec(text ?? "")?.[1]?.replaceAll(",", ""));
  const uncounted = async () => ({
    requests:
      server.log.filter(({ method }) => method !== "OPTIONS").length - figure(await header.innerText(), "request"),
    bytes: server.bytesSent - figure(await header.getAttribute("title"), "byte"),
  });
  await expect.poll(uncounted).toEqual({ requests: 0, bytes: 0 });
}

test("the header counts what the server logs, across runs and a measurement of the network", async () => {
  await using server = await RangeServer.start(padded(sorted, 300_000));
  const page = await app.open(`src=${server.url}&tab=timeline`);
  await runButton(page).waitFor();
  await expectHeaderToMatch(page, server);
  const opening = server.log.length;

  await runButton(page).click();
  await page.getByText("800 rows match").waitFor();
  // HEAD, the trailer, the footer and sixteen chunks.
  expect(server.log.length).toBeGreaterThanOrEqual(opening + 19);
  await expectHeaderToMatch(page, server);

  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("button", { name: "Measure this network" }).click();
  await page.getByText(/^From \d+ reads/).waitFor();
  await whereField(page).fill("order_id = 431");
  await runButton(page).click();
  await page.getByText("1 row matches").waitFor();
  await expectHeaderToMatch(page, server);
});

test("a run keeps its progress and Cancel whatever is changed, and Cancel ends the download", async () => {
  await using server = await RangeServer.start(padded(sorted, 3_000_000));
  const page = await app.open(`src=${server.url}&tab=timeline&strategy=whole-file`);
  await runButton(page).waitFor();
  server.behaviour.bandwidth = 100_000;
  await runButton(page).click();
  const banner = page.getByRole("banner");
  await banner.getByRole("progressbar").waitFor();
  await whereField(page).fill("order_id = 431");
  await whereField(page).press("Enter");
  await page.getByRole("button", { name: "Next strategy" }).click();
  await showView(page, "Columns");
  await expectAccessible(page);

  await banner.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => page.locator(".header-traffic").getAttribute("data-busy")).toBe("false");
  const sent = server.bytesSent;
  // Two of the server's pieces would be sent in this time.
  await page.waitForTimeout(1500);
  expect(server.bytesSent).toBe(sent);
  expect(sent).toBeLessThan(3_000_000);
});

test.for(["timeline", "pruning"])("in the %s, a count belongs to the condition in the box", async (tab) => {
  const page = await app.open(`sample=sorted&tab=${tab}&where=order_id<=9`);
  const upTo = (id: number) => sorted.manifest.rows.filter((row) => (row.order_id as number) <= id).length;
  const count = page.getByText(/^\d+ rows match/);
  await runButton(page).click();
  await expectText(count).toBe(`${upTo(9)} rows match`);

  await whereField(page).fill("order_id <= ");
  await runButton(page).click();
  await page.getByRole("alert").waitFor();
  expect(await count.count()).toBe(0);

  await whereField(page).fill("order_id <= 30");
  expect(await count.count()).toBe(0);
  await runButton(page).click();
  await expectText(count).toBe(`${upTo(30)} rows match`);
});
