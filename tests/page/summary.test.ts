import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { drop, expectAccessible, expectText, OWN_CONTEXT, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();

test("a file opens on what is in it, its health and what stands out, each with a link", async () => {
  const { path } = fixture("samples/sorted");
  const page = await app.visit();
  await drop(page, "orders.parquet", path);
  const summary = page.getByRole("tabpanel", { name: "Summary" });
  await expectText(summary).toContain("800 rows of 4 columns, in 4 row groups");
  await expectText(summary).toMatch(/order_id\s+INT64\s+1\s+800/);
  await expectText(summary).toContain("No problem was found in the whole file");
  await expectText(summary).toMatch(/For order_id = \d+, bounds rule out 3 of the 4 row groups/);
  expect(await summary.innerText()).not.toContain("alone takes");
  expect(await region(page, "Bytes").isVisible()).toBe(false);

  await page.getByRole("button", { name: "See what a reader can skip" }).click();
  await page.getByRole("tab", { name: "Pruning", selected: true }).waitFor();
  await region(page, "Bytes").waitFor();
});

test("G shows the bytes, and a link to another view takes the keyboard's focus along", async () => {
  const page = await app.visit("sample=tiny");
  await page.getByRole("button", { name: "See the rows" }).press("Enter");
  await expect.poll(() => page.evaluate(() => document.activeElement?.textContent)).toBe("Rows");
  await page.goBack();
  await expect.poll(() => page.evaluate(() => document.activeElement?.textContent)).toBe("Summary");
  await page.keyboard.press("2");
  await page.keyboard.press("1");
  await page.getByRole("button", { name: "Show the bytes" }).waitFor();
  await page.keyboard.press("g");
  await page.locator(".hex-goto input:focus").waitFor();
});

test("it names damage, and does not praise bounds that overlap", async () => {
  const page = await app.visit("sample=shuffled");
  const summary = page.getByRole("tabpanel", { name: "Summary" });
  await expectText(summary).toContain("Bounds rule out little");
  const damaged = readFileSync(fixture("samples/pages-v2").path);
  damaged[1200]! ^= 1;
  await drop(page, "damaged.parquet", damaged);
  await expectText(summary).toMatch(/1 error in the whole file[\s\S]*amount_cents/);
});

test.for(["timestamp", "date", "integer", "float"])(
  "a nearly sorted %s column is not judged by where its two row groups overlap",
  async (kind) => {
    const path = join(scratch, `${kind}.parquet`);
    const middle = runPython<string>("nearly_sorted", kind, path);
    const page = await app.openFile(path, "tab=summary");
    const summary = expectText(page.getByRole("tabpanel", { name: "Summary" }));
    await summary.toMatch(new RegExp(`For value = '?${middle}\\S*, bounds rule out 1 of the 2 row groups`));
  },
);

test.for(["where=order_id+%3D+431", "footer_only=true", "strategy=suffix"])(
  "the link %s, which names no view, opens the Timeline",
  async (keys) => {
    const page = await app.visit(`v=1&sample=sorted&${keys}`);
    await page.getByRole("tab", { name: "Timeline", selected: true }).waitFor();
  },
);

test("no view is blank or inaccessible while its code is on its way", { timeout: 300_000 }, async () => {
  const page = await app.visit("sample=sorted", OWN_CONTEXT);
  await page.getByText("No problem was found").first().waitFor();
  await page.route("**/assets/*.js", () => {});
  for (const name of ["Columns", "Rows", "Timeline", "Pruning", "Sizes", "Diff"]) {
    await showView(page, name);
    await expectText(page.getByRole("tabpanel", { name })).toContain("Loading");
  }
  await expectAccessible(page);
});

test("it names a column that takes much of the file", async () => {
  const { path, manifest } = fixture("cases/codec-uncompressed-v1");
  const note = manifest.columns.findIndex(({ path }) => String(path) === "note");
  const bytes = manifest.row_groups.reduce((sum, { chunks }) => sum + chunks[note]!.total_compressed_size, 0);
  const page = await app.openFile(path, "tab=summary");
  await page
    .getByText(`The column note alone takes ${((100 * bytes) / manifest.size).toFixed(1)}% of the file`)
    .waitFor();
});
