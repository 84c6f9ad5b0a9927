import { cpSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { googleStorage, startStandIn } from "../remote/stand-ins.ts";
import { scratch, serve } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { writeDelta, writeIceberg } from "../support/tables.ts";
import { expectAccessible, expectText, fragmentOf, OWN_CONTEXT, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const lake = join(scratch, "lake");
let paths: string[];
beforeAll(() => {
  paths = runPython("overview", lake);
});

const heading = (page: Page) => expectText(page.getByRole("banner"));
const grid = (page: Page, name: string) => page.getByRole("grid", { name, exact: true });
const showView = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function ask(page: Page, where: string): Promise<void> {
  await region(page, "Condition").getByLabel("Where").fill(where);
  await page.keyboard.press("Enter");
}

async function dropPaths(page: Page, files: string[]): Promise<void> {
  await page.locator("main").waitFor();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, x: 700, y: 20, data });
}

test("a relayed folder tells its odd file, and what a condition leaves and why", async () => {
  await using served = await serve(["lake"]);
  const page = await app.visit(served.url);
  await heading(page).toMatch(/6 files.*60 rows.*4 columns/s);
  await expectText(grid(page, "Files")).toContain("day=<img src=x>/part-0.parquet");
  expect(await page.locator("main img").count()).toBe(0);
  await showView(page, "Schemas");
  await expectText(region(page, "Distinct schemas")).toMatch(
    /5 files.*1 file:\s+day=<img src=x>\/part-1.*conflict.*fare/s,
  );
  await expectAccessible(page);

  await ask(page, "day <> 'a' AND id = 27");
  await expectText(region(page, "Condition")).toMatch(
    /partitions\s+4\s.*\s8\s+40\s.*footers\s+1\s.*\s1\s+5\s.*page index/s,
  );
  await showView(page, "Files");
  await page.getByRole("button", { name: "ruled out by its footer (3)" }).click();
  await expectText(grid(page, "Files")).toMatch(/day=b\/part-1.*Ruled out: .*id = 27: its minimum is too high/s);
  expect(await grid(page, "Files").innerText()).not.toContain("day=a");
  await expectAccessible(page);

  await showView(page, "Ranges");
  await expectText(grid(page, "Ranges")).toMatch(/day=b\/part-0.parquet\s+20\s+29/);
  await page.getByRole("combobox", { name: "Column", exact: true }).selectOption("name");
  await expectText(page.getByRole("tabpanel")).toMatch(/spaced by their order.*n20\W+n29/s);
  await expectAccessible(page);

  await showView(page, "Timeline");
  await page.getByRole("application").press("ArrowDown");
  await expectText(page.getByRole("tabpanel")).toContain("list the files");
  await page.keyboard.press("ArrowDown");
  await expectText(page.getByRole("tabpanel")).toContain("/part-0.parquet: ");
  await expectAccessible(page);
  await showView(page, "Advice");
  await expectText(page.getByRole("tabpanel")).toContain("judged from day=b/part-0.parquet");
  await expectAccessible(page);

  await ask(page, "idd = 1");
  await expectText(page.getByRole("alert")).toContain("idd");
});

test("a file opens by Enter or a click, Back finds the overview as it was, and its link outlasts a reload", async () => {
  await using served = await serve(["lake"]);
  const page = await app.visit(`${served.url}&where=id%3E25`);
  await heading(page).toContain("60 rows");
  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("day=b");
  await grid(page, "Files").press("End");
  await page.keyboard.press("Enter");
  await heading(page).toMatch(/lake.*part-1\.parquet.*10 rows/s);
  await expect.poll(() => fragmentOf(page)).toEqual({ v: "1", table: "relay", file: paths[3], where: "id>25" });
  await expectAccessible(page);

  await page.goBack();
  await expectText(grid(page, "Files").getByRole("row", { selected: true })).toContain(paths[3]);
  expect(await page.getByRole("searchbox").inputValue()).toBe("day=b");
  await page.keyboard.press("Enter");
  await region(page, "File map").waitFor();
  await page.reload();
  await heading(page).toMatch(/lake.*part-1\.parquet.*10 rows/s);

  await page.keyboard.press("t");
  // The tiles are in the order of the paths, in which "<" comes first.
  await page.getByRole("img", { name: "Treemap of 6 files" }).click({ position: { x: 10, y: 30 } });
  await expect.poll(() => fragmentOf(page).file).toBe(paths[4]);
});

test("a dropped folder names a file that cannot be read, and a check leads to it", async () => {
  const damaged = join(scratch, "damaged");
  cpSync(lake, damaged, { recursive: true });
  truncateSync(join(damaged, paths[1]!), 100);
  const page = await app.open("sample=tiny");
  await dropPaths(page, [damaged]);
  await heading(page).toMatch(/damaged.*6 files.*50 rows \(incomplete\)/s);
  await expectText(page.locator(".notice")).toMatch(/totals are incomplete.*day=a\/part-1\.parquet/);

  await showView(page, "Findings");
  await page.getByRole("button", { name: "Check every page" }).click();
  await expectText(region(page, "Map of the files")).toMatch(/nothing wrong\s+\(4\).*errors\s+\(2\)/s);
  await expectAccessible(page);
  await grid(page, "Findings").getByText(paths[1]!).click();
  await heading(page).toMatch(/part-1\.parquet.*100 B/s);
});

test("a link asks for its folder, and several dropped files are a table too", async () => {
  const page = await app.visit(`v=1&folder=lake&file=${encodeURIComponent(paths[2]!)}&tab=rows`);
  await expectText(page.getByRole("status")).toContain("a local folder, lake");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose a folder").click()]);
  await chooser.setFiles(lake);
  await expectText(grid(page, "Rows")).toContain("n29");

  await dropPaths(page, [join(lake, paths[0]!), join(lake, paths[1]!)]);
  await heading(page).toMatch(/2 files.*20 rows/s);
});

test("Delta and Iceberg tables open at the version asked for, and deleted rows are not shown", async () => {
  const deletionVector = { storageType: "i", pathOrInlineDv: "x", sizeInBytes: 1, cardinality: 1 };
  const delta = writeDelta("delta", (add) => [[add(0, { deletionVector })], [add(1)], [add(2)]]);
  await using earlier = await serve([delta, "--at-version", "1"]);
  const page = await app.visit(`${earlier.url}&where=id%3E5`);
  await heading(page).toMatch(/Delta table, version 1.*2 files.*3 rows/s);
  await expectText(region(page, "Map of the files")).toMatch(/ruled out by the log\s+\(1\)/);
  await page.goto(`${earlier.url}&file=0.parquet&tab=rows`);
  await expectText(page.locator("main:visible")).toMatch(/deleted 1 of this file's rows.*Rows are not shown/s);

  await using iceberg = await serve([await writeIceberg("iceberg", [[0, 2]])]);
  await page.goto(iceberg.url);
  await heading(page).toMatch(/Iceberg table, snapshot 1.*2 files.*4 rows/s);
  await showView(page, "Findings");
  await page.getByRole("button", { name: "Check the footers" }).click();
  await expectText(grid(page, "Findings")).toMatch(/orphan-file\s+1\.parquet/);
});

test("a bucket's footers wait until their cost is accepted, and a sample fetches only its own", async () => {
  const bytes = padded(fixture("samples/tiny"), 70_000);
  const objects = Object.fromEntries(Array.from({ length: 70 }, (_, n) => [`t/n=${n}/a.parquet`, bytes]));
  using bucket = await startStandIn(googleStorage(objects));
  const fetched = () => bucket.log.filter(({ url }) => url.pathname.endsWith(".parquet")).length;
  await using served = await serve(["gs://bucket/t/"], { STORAGE_EMULATOR_HOST: bucket.origin });
  const listings = bucket.log.length;
  const page = await app.visit(served.url);
  await expectText(page.locator(".notice")).toContain("70 requests and about 4.59 MB");
  expect(bucket.log).toHaveLength(listings);
  await ask(page, "n = 7");
  await expectText(region(page, "Condition")).toMatch(/partitions\s+1\s+\S+ KB\s+\d/);
  expect(fetched()).toBe(1);

  await page.getByRole("button", { name: "Sample 50 files" }).click();
  await heading(page).toMatch(/50 files.*rows/s);
  expect(fetched()).toBeLessThanOrEqual(51);
});

test("a pasted prefix is answered with the command to run", async () => {
  const page = await app.visit("", OWN_CONTEXT);
  // Should the page fetch it after all, the request ends here.
  await page.context().route(/^https:/, (route) => route.abort());
  await page.getByLabel("URL of a Parquet file").fill("s3://bucket/orders/");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert")).toMatch(/cannot list a bucket.*underlay 's3:\/\/bucket\/orders\/'/s);
});
