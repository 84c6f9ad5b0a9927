import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { shorten } from "../../web/ui/shorten.ts";
import { scratch } from "../support/command.ts";
import { runPython } from "../support/python.ts";
import { pageUnderTest } from "./support.ts";

const app = pageUnderTest();
const path = runPython<string>("long_numbers", `${scratch}/numbers.parquet`);

test.for([
  ["7.692307692307693e-07", 10, "≈7.6923e-7"],
  ["-1234567890123456789", 10, "≈-1.23e+18"],
  ["1,234,567", 8, "≈1234567"],
  ["1001.0", 6, "1001.0"],
  ["1001.0", 3, "…"],
  ["12.3 KB", 4, "…"],
  ["1,000–1,999", 10, "1,000–…"],
  ["0x1f4000", 6, "…"],
  ["[1.5, 7.69e-07]", 11, "[1.5, …"],
  ["f81d4fae7dec11d0", 8, "f81d4fa…"],
] as const)("%s in %i characters is %s", ([text, room, shown]) => {
  expect(shorten(text, ({ length }) => length <= room)).toBe(shown);
});

/** Each number on screen as it is drawn, with what is wrong with it: cut by its cell or the viewport, or far off. */
function numbersIn(grid: Locator) {
  return grid.evaluate((viewport) => {
    const frame = viewport.getBoundingClientRect();
    const left = viewport.querySelector('[role="rowheader"]')?.getBoundingClientRect().right ?? frame.left;
    return [...viewport.querySelectorAll<HTMLElement>('[role="gridcell"]')].flatMap((cell) => {
      const value = Number(cell.textContent);
      const range = document.createRange();
      range.selectNodeContents(cell);
      const text = range.getBoundingClientRect();
      if (!value || text.right <= left || text.left >= frame.right) return [];
      const shown = cell.dataset.shortened;
      const isCut = cell.scrollWidth > cell.clientWidth || text.left < left || text.right > frame.right;
      const isNear = shown === "…" || Math.abs(Number(shown?.replace("≈", "")) / value - 1) < 0.25;
      return [{ shown: shown ?? cell.textContent, misleads: shown === undefined ? isCut : !isNear }];
    });
  });
}

test.for([
  ["Columns", "tab=columns"],
  ["Chunks", "tab=columns&chunks=0"],
  ["Rows", "tab=rows"],
  ["Row groups and their bounds", "tab=pruning&where=tiny_a>0"],
])("%s shows no part of a number, wherever it is scrolled", async ([name, fragment]) => {
  const page = await app.openFile(path, fragment, { viewport: { width: 900, height: 800 } });
  const grid = page.getByRole("grid", { name, exact: true });
  await grid.getByText("7.692307692307693e-07").first().waitFor({ state: "attached" });
  const seen = new Set<string>();
  for (let left = 0; left < 700; left += 53) {
    await grid.evaluate((viewport, left) => viewport.scrollTo({ left }), left);
    await expect.poll(async () => (await numbersIn(grid)).filter(({ misleads }) => misleads)).toEqual([]);
    for (const { shown } of await numbersIn(grid)) seen.add(shown);
  }
  expect([...seen]).toContainEqual(expect.stringMatching(/^≈7\.\d+e-7$/));
});

test("the structure's tree rounds a value that it has no room for", async () => {
  const page = await app.openFile(path, "node=footer/row_groups/0/columns/0/meta_data/statistics/min_value", {
    viewport: { width: 1320, height: 800 },
  });
  const value = page.getByRole("treeitem", { selected: true }).getByText("7.692307692307693e-07");
  await expect.poll(() => value.getAttribute("data-shortened")).toMatch(/^≈7\.\d+e-7$/);
});

test("a rounded number changes colour with the theme", async () => {
  const page = await app.openFile(path, "tab=columns", { colorScheme: "dark", viewport: { width: 900, height: 800 } });
  const cell = page.getByRole("grid", { name: "Columns" }).locator('[role="gridcell"][data-shortened]').first();
  const colour = () => cell.evaluate((element) => element.style.getPropertyValue("--shortened-colour"));
  const dark = await colour();
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(colour).not.toBe(dark);
});
