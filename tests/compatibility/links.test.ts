// Links of format version 1, as users have saved and shared them. Each must keep showing what it showed.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectText, pageUnderTest, pickedBytes, region } from "../page/support.ts";
import { fixture } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";

const app = pageUnderTest();

const SELECTIONS: [link: string, bytes: string][] = [
  ["v=1&sample=tiny&byte=1-3", "41 52"],
  // The amount 8600, which is 0x2198.
  ["v=1&sample=tiny&tab=rows&row=2&field=2", "98 21 00 00 00 00 00 00"],
];

test.for(SELECTIONS)("%s selects its bytes", async ([link, bytes]) => {
  const page = await app.open(link);
  await expect.poll(() => pickedBytes(page)).toBe(bytes);
});

const VIEWS: [link: string, tab: string, text: RegExp][] = [
  ["v=1&sample=tiny&tab=columns&node=footer/num_rows", "Columns", /footer\/num_rows/],
  ["v=1&sample=sorted&tab=timeline&footer_only=true&size=suffix&tail=8", "Timeline", /\b2 requests/],
  ["v=1&sample=sorted&where=order_id+%3D+431&tab=timeline&strategy=no-pruning", "Timeline", /\b19 requests/],
  ["v=1&sample=sorted&where=customer_id+%3D+500005&tab=pruning&by=bloom", "Pruning", /Block/],
  ["v=1&sample=sorted&where=order_id+%3D+431&pane=matches", "Rows", /\b1 matching row/],
  ["v=1&sample=sorted&tab=sizes&by=part", "Sizes", /Bloom filters/],
];

test.for(VIEWS)("%s opens its view", async ([link, tab, text]) => {
  const page = await app.open(link);
  await page.getByRole("tab", { name: tab, selected: true }).waitFor();
  await expectText(page.getByRole("main")).toMatch(text);
});

test("a link to a URL opens that file", async () => {
  await using server = await RangeServer.start(readFileSync(fixture("samples/tiny").path));
  const page = await app.open(`v=1&src=${server.url}&byte=0-4`);
  await expect.poll(() => pickedBytes(page)).toBe("50 41 52 31");
});

test("a link to a local file asks for it, then goes to its place", async () => {
  const page = await app.visit("v=1&file=tiny.parquet&byte=1-3");
  await expectText(page.getByRole("main")).toContain("tiny.parquet");
  await page.locator('input[type="file"]').first().setInputFiles(fixture("samples/tiny").path);
  await region(page, "File map").waitFor();
  await expect.poll(() => pickedBytes(page)).toBe("41 52");
});
