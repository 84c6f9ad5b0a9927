import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { runPython } from "../support/python.ts";
import { expectAccessible, expectText, fragmentOf, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const path = join(scratch, "shared.parquet");
const [indicesEnd, flagsEnd, streamsEnd] = runPython<[number, number, number]>("shared_bytes", path);

test.for([
  { what: "a dictionary index", byte: indicesEnd - 256 + 7, rows: [7], field: 0 },
  { what: "eight booleans", byte: flagsEnd - 32 + 1, rows: [8, 9, 10, 11, 12, 13, 14, 15], field: 1 },
  { what: "a byte stream", byte: streamsEnd - 512 + 100, rows: [100], field: 2 },
])("a byte of $what leads to its own rows", async ({ byte, rows, field }) => {
  const page = await app.openFile(path, `byte=${byte}`);
  const links = region(page, "Inspector").getByRole("button", { name: /^Its cell/ });
  await expect.poll(async () => (await links.allInnerTexts()).map((text) => Number(/\d+/.exec(text)))).toEqual(rows);
  if (rows.length > 1) await expectAccessible(page);
  await links.last().click();
  await expect.poll(() => fragmentOf(page)).toMatchObject({ row: `${rows.at(-1)}`, field: `${field}` });
});

test.for([
  { what: "text", field: 3, whole: `${"é".repeat(1000)}end` },
  { what: "list", field: 4, whole: JSON.stringify([...Array(500).keys()]) },
])("a long $what is copied whole", async ({ what, field, whole }) => {
  const page = await app.openFile(path, `row=5&field=${field}`, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy the value" }).click();
  await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).toBe(whole);
  if (what === "list") await expectText(region(page, "Inspector")).toContain("first 100 of its 500 entries");
});
