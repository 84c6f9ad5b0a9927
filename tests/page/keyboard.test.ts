import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectText, fragmentOf, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();

const focused = (page: Page, role: "grid" | "tab" | "textbox" | "searchbox" | "combobox", name: string) =>
  page.getByRole(role, { name, exact: true }).and(page.locator(":focus")).waitFor();

test("a column is found, opened and left again", async () => {
  const page = await app.open("sample=sorted");
  await page.keyboard.press("/");
  await focused(page, "searchbox", "Search the columns");
  await page.keyboard.type("Amount");
  await page.keyboard.press("Enter");
  await focused(page, "grid", "Columns");
  await expectText(page.getByRole("row", { selected: true })).toContain("amount_cents");
  await page.keyboard.press("Enter");
  await focused(page, "grid", "Chunks");
  await expect.poll(() => fragmentOf(page).chunks).toBe("3");
  await page.keyboard.press("Backspace");
  await focused(page, "grid", "Columns");
});

test("a digit goes to its tab and then through its views, and Escape abandons a draft before it leaves the field", async () => {
  const page = await app.open("sample=sorted");
  await page.keyboard.press("2");
  await focused(page, "tab", "Columns");
  await page.keyboard.press("2");
  await focused(page, "tab", "Rows");
  await page.keyboard.press("5");
  await focused(page, "tab", "Findings");
  await page.keyboard.press("2");
  await focused(page, "tab", "Rows");
  const row = page.getByLabel("Go to row");
  await row.fill("12");
  await page.keyboard.press("Escape");
  await expect.poll(() => row.inputValue()).toBe("");
  await focused(page, "textbox", "Go to row");
  await page.keyboard.press("Escape");
  await focused(page, "tab", "Rows");
});

test("in a narrow window a shortcut brings its pane forward, and M gives it the inspector's room", async () => {
  const page = await app.open("sample=tiny", { viewport: { width: 390, height: 800 } });
  await region(page, "Inspector").waitFor({ state: "hidden" });
  await page.keyboard.press("m");
  await region(page, "Inspector").waitFor();
  await page.keyboard.press("4");
  await page.keyboard.press("4");
  await focused(page, "tab", "Diff");
  const { x, width } = (await page.getByRole("tab", { name: "Diff" }).boundingBox())!;
  expect(x + width).toBeLessThanOrEqual(391);
  await page.keyboard.press("m");
  await region(page, "Inspector").waitFor({ state: "hidden" });
  await page.keyboard.press("g");
  await focused(page, "textbox", "Go to offset");
  await region(page, "Inspector").waitFor();
});

test("in a narrow window the link to a query's advice brings it on screen, past the sizes", async () => {
  const page = await app.open("sample=shuffled&tab=pruning&where=order_id<9", {
    viewport: { width: 390, height: 800 },
  });
  await page.getByRole("button", { name: "Advice for this query" }).press("Enter");
  await page.getByRole("grid", { name: "Sizes" }).waitFor();
  const advice = region(page, "Advice").getByRole("listitem").first();
  const isOnScreen = () =>
    advice.evaluate((item) => {
      const { x, y } = item.getBoundingClientRect();
      return item.contains(document.elementFromPoint(x + 20, y + 40));
    });
  await expect.poll(isOnScreen).toBe(true);
});
