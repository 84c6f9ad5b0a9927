import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import {
  expectAccessible,
  expectByte,
  expectText,
  fragmentOf,
  goToOffset,
  pageUnderTest,
  showView,
} from "./support.ts";

const app = pageUnderTest();
const object = padded(fixture("samples/sorted"), 8_000_000);

async function paste(address: string): Promise<Page> {
  const page = await app.open();
  await page.getByLabel("URL of a Parquet file").fill(address);
  await page.keyboard.press("Enter");
  return page;
}

test("a presigned URL opens from its tail, and its signature is shown and shared nowhere", async () => {
  await using server = await RangeServer.start(object, { head: "refused" });
  const page = await paste(`${server.url}?X-Amz-Signature=hush`);
  await expectText(page.getByRole("banner")).toMatch(/800 rows.*read [\d.]+ KB of 8\.03 MB .* in \d requests/s);
  await expectByte(page, object.length - 1).toMatchObject({ hex: "31" });
  expect(server.log.length).toBeLessThanOrEqual(4);
  expect(server.bytesSent).toBeLessThan(200_000);
  expect(fragmentOf(page).src).toBe(server.url);
  expect(await page.content()).not.toContain("hush");

  await goToOffset(page, "4000000");
  await expectByte(page, 4_000_000).toMatchObject({ hex: object.toString("hex", 4_000_000, 4_000_001) });
  expect(server.log.every(({ url }) => url.endsWith("hush"))).toBe(true);
});

test("a blocked cross-origin read shows the CORS rule and the command", async () => {
  await using server = await RangeServer.start(object, { cors: "none" });
  const page = await paste(server.url);
  await expectText(page.getByRole("alert")).toMatch(/AllowedOrigins.*underlay .*data\.parquet/s);
  await expectAccessible(page);
});

test("a server that ignores Range is downloaded only on request", async () => {
  await using server = await RangeServer.start(object, { ranges: "ignored" });
  const page = await paste(server.url);
  await page.getByRole("button", { name: "Download all of it (8.03 MB)" }).click();
  await expectText(page.getByRole("banner")).toContain("800 rows");
});

test("opening can be cancelled", async () => {
  await using server = await RangeServer.start(object, { mishaps: Array(20).fill("silence") });
  const page = await paste(server.url);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await expect.poll(() => fragmentOf(page)).toEqual({});
});

test("a costly read asks first", async () => {
  const { manifest } = fixture("samples/tiny");
  const plain = padded(fixture("samples/tiny"), 0);
  const longFooter = Buffer.concat([plain.subarray(0, -8), Buffer.alloc(6_000_000), plain.subarray(-8)]);
  longFooter.writeUInt32LE(manifest.footer_length + 6_000_000, longFooter.length - 8);
  await using server = await RangeServer.start(longFooter);
  const page = await paste(server.url);
  const agree = page.getByRole("button", { name: /^Read [56]\.\d+ MB/ });
  await agree.waitFor();
  expect(server.bytesSent).toBeLessThan(200_000);
  await agree.click();
  await expectText(page.getByRole("banner")).toContain("4 rows");
});

test("a silent server is named as such while the file opens", async () => {
  await using server = await RangeServer.start(object, { mishaps: Array(20).fill("silence") });
  await (await paste(server.url)).getByText("The server sends nothing. Trying again").waitFor();
});

test("a link shows its progress in place of the start screen's choices, which Cancel brings back", async () => {
  await using server = await RangeServer.start(object, { mishaps: Array(20).fill("silence") });
  const page = await app.visit(`src=${encodeURIComponent(server.url)}`);
  const screen = page.getByRole("main");
  await expectText(screen).toContain("Opening");
  await expectText(screen).not.toMatch(/Drop a Parquet file|Take a tour/i);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectText(screen).toMatch(/Drop a Parquet file.*Take a tour/is);
});

test("an object that is replaced after opening can be opened again", async () => {
  await using server = await RangeServer.start(object);
  const page = await paste(server.url);
  await expectByte(page, object.length - 1).toMatchObject({ hex: "31" });
  server.replace(padded(fixture("samples/tiny"), 8_000_000));
  await goToOffset(page, "4000000");
  await page.getByRole("button", { name: "Open the new version" }).first().click();
  await expectText(page.getByRole("banner")).toContain("4 rows");
});

test("a view that met a failing server can try again", async () => {
  await using server = await RangeServer.start(object);
  const page = await paste(server.url);
  await expectByte(page, object.length - 1).toMatchObject({ hex: "31" });
  server.behaviour = { mishaps: Array(50).fill(503), retryAfter: "60" };
  await showView(page, "Rows");
  const retry = page.getByRole("tabpanel").getByRole("button", { name: "Try again" }).first();
  await retry.waitFor();
  server.behaviour = {};
  await retry.click();
  await page
    .getByRole("tabpanel")
    .getByText(String(fixture("samples/sorted").manifest.rows[0]!.customer_id))
    .first()
    .waitFor();
});
