import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { formatParams, parseParams } from "../../web/state/url-schema.ts";
import { expectText, fragmentOf, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();
const QUERY = "v=1&sample=sorted&where=customer_id+%3D+500005";

const rewritten = (link: string) => formatParams(parseParams(Object.fromEntries(new URLSearchParams(link))));

async function expectChosen(page: Page, tab: string, choice: string): Promise<void> {
  await showView(page, tab);
  await page.getByRole("radio", { name: choice, checked: true }).waitFor({ state: "attached" });
}

test.for([
  "sample=tiny&node=&byte=4-9&space=row_group/0/column/0/page/0/body/decompressed",
  "file=a+b.parquet&row=0&field=0",
  "where=a+%3D+%27%26%27&columns=a,b&footer_only=true",
  "tail=64+KiB&gap=none&prune=statistics,page-index&bloom_blocks=false&latency_us=0&byte_price=0.09",
])("%s is written as it was read", (link) => {
  expect(rewritten(link)).toBe(link);
});

test("a default, an invalid value and an unknown key are left out of the address", () => {
  expect(rewritten("pane=lanes&space=file&where=&footer_only=false")).toBe("");
  expect(rewritten("tab=nope&byte=x&row=-1&column=1.5&chunks=9007199254740993&bandwidth=&latency_us=1e999")).toBe("");
  expect(rewritten("tail=big&prune=some&bloom_blocks=yes&writer=constructor&colour=red&byte=0x10")).toBe("byte=16");
});

test("Pruning and Sizes each keep their own choice, also after a reload", async () => {
  const page = await app.open(`${QUERY}&tab=pruning`);
  await page.getByText("Bloom probe").click();
  await expectChosen(page, "Sizes", "By column");
  await page.getByText("By part").click();
  await expect.poll(() => fragmentOf(page)).toMatchObject({ evidence: "bloom", breakdown: "part" });
  await page.reload();
  await expectChosen(page, "Pruning", "Bloom probe");
  await expectChosen(page, "Sizes", "By part");
});

test.for([
  ["tab=pruning&by=bloom", "Bloom probe", "By column", { evidence: "bloom" }],
  ["tab=sizes&by=bloom", "Bloom probe", "By column", { evidence: "bloom" }],
  ["tab=sizes&by=part", "Bounds", "By part", { breakdown: "part" }],
  ["tab=pruning&by=part", "Bounds", "By part", { breakdown: "part" }],
] as const)("the released link %s sets only the view that it was made in", async ([link, pruning, sizes, keys]) => {
  const page = await app.open(`${QUERY}&${link}`);
  await expectChosen(page, "Pruning", pruning);
  await expectChosen(page, "Sizes", sizes);
  const rest = { v: "1", sample: "sorted", where: "customer_id = 500005", tab: "sizes" };
  await expect.poll(() => fragmentOf(page)).toEqual({ ...rest, ...keys });
});

test("a link with invalid values shows the defaults", async () => {
  const page = await app.open("v=1&sample=tiny&tab=nope&pane=nope&tail=big&row=-1");
  await page.getByRole("tab", { name: "Summary", selected: true }).waitFor();
  await expectChosen(page, "Timeline", "Lanes");
  await expectText(page.getByLabel("Totals")).toContain("request");
  await expectText(region(page, "Inspector")).toContain("Click any byte");
  expect(await page.getByRole("alert").count()).toBe(0);
});
