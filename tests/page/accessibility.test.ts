import { expect, test } from "vitest";
import { expectAccessible, expectText, pageUnderTest, pointAtByte, region } from "./support.ts";

const app = pageUnderTest();

test.each(["light", "dark"] as const)(
  "axe finds no violation in the %s theme",
  { timeout: 600_000 },
  async (colorScheme) => {
    const page = await app.visit("", { colorScheme });
    await page.getByRole("heading", { name: "Drop a Parquet file or a folder here" }).waitFor();
    await expectAccessible(page);

    const start = page.url();
    const places: [fragment: string, shown: RegExp][] = [
      ["tab=columns&node=footer/row_groups/0/columns/1/meta_data/data_page_offset", /customer_id/],
      ["tab=columns&chunks=2&byte=3400", /dictionary/],
      ["tab=summary", /bounds rule out/],
      ["tab=rows&row=1&field=2", /803974/],
    ];
    for (const [fragment, shown] of places) {
      await page.goto(`${start}#sample=sorted&${fragment}`);
      await expectText(region(page, "Views")).toMatch(shown);
      await page.locator('[aria-label="Inspector"][aria-busy="false"]').waitFor({ state: "attached" });
      await expectAccessible(page);
    }

    await page.keyboard.press("?");
    await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
    await expectAccessible(page);
  },
);

test("on a phone nothing overflows, and a tapped byte is explained", async () => {
  const page = await app.open("sample=tiny&node=footer/created_by", {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
  });
  await page.getByRole("tab", { name: "Views" }).tap();
  for (const strip of await region(page, "Views").getByRole("tablist").all())
    expect(await strip.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await page.getByRole("tab", { name: "Bytes", exact: true }).tap();
  await page.touchscreen.tap(...(await pointAtByte(page, 630)));
  await expectText(region(page, "Inspector")).toContain("380");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});
