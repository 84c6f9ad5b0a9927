import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer, { type ElementHandle } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, pathOfBrowser } from "../../tools/browsers.ts";
import { findByte } from "../page/find-byte.ts";
import { servePage } from "../page/server.ts";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";

// Beyond the automation profile's own settings. Offline, Firefox still reaches loopback and nothing else.
const quietPreferences = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "toolkit.telemetry.enabled": false,
};

const downloads = join(scratch, "downloads");
const preferences = {
  ...quietPreferences,
  "browser.download.folderList": 2,
  "browser.download.dir": downloads,
  "browser.download.alwaysOpenPanel": false,
  // Lets the test read the clipboard without a prompt.
  "dom.events.testing.asyncClipboard": true,
};
const saved = (name: string) => (existsSync(join(downloads, name)) ? readFileSync(join(downloads, name)) : null);

test("in Firefox, bytes are explained, and copying, downloads and Back work", { timeout: 300_000 }, async () => {
  mkdirSync(downloads, { recursive: true });
  const server = await servePage();
  onTestFinished(server.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOfBrowser(FIREFOX),
    args: ["--offline"],
    extraPrefsFirefox: preferences,
    defaultViewport: { width: 1440, height: 900 },
    timeout: 120_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const textOf = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent).join(" "));
  const click = async (selector: string) => (await page.waitForSelector(selector))!.click();

  const tiny = fixture("samples/tiny");
  await page.goto(server.url);
  const picker = (await page.waitForSelector('input[type="file"]')) as ElementHandle<HTMLInputElement>;
  await picker.uploadFile(tiny.path);
  await expect.poll(() => textOf(".summary")).toContain("4 rows of 3 columns");
  await click("#topics-tab-contents");
  await click("#views-tab-rows");
  await page.waitForSelector(".hex-run[data-category]", { visible: true });
  await page.focus(".hex-goto input");
  await page.keyboard.type(`${tiny.manifest.size - 8 - tiny.manifest.footer_length + 1}\n`);
  await page.waitForSelector(".hex-run.picked");
  const { x, y } = (await page.evaluate(findByte, tiny.manifest.size - 8 - tiny.manifest.footer_length))!;
  await page.mouse.click(x, y);
  await expect.poll(() => textOf(".inspector")).toContain("footer/version");
  await expect.poll(() => textOf('[role="treeitem"][aria-selected="true"]')).toContain("version");

  await expect.poll(() => textOf(".rows-cell")).toContain("8600");
  await click('.rows [aria-rowindex="4"] > [aria-colindex="4"]');
  // 8600 is 0x2198.
  await expect.poll(() => textOf(".hex-run.picked")).toBe("98 21 00 00 00 00 00 00");

  await page.keyboard.down("Control");
  await page.keyboard.press("c");
  await page.keyboard.up("Control");
  await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).toBe("8600");

  await click('[aria-label="Export as JSON Lines"]');
  const lines = tiny.manifest.rows.map((row) => `${JSON.stringify(row)}\n`);
  await expect.poll(() => String(saved("tiny.jsonl"))).toBe(lines.join(""));

  await click("#topics-tab-storage");
  await page.evaluate("history.back()");
  await page.waitForSelector('#views-tab-rows[aria-selected="true"]');
  await expect.poll(() => textOf('.rows-cell[aria-selected="true"]')).toBe("8600");

  await page.focus(".hex-goto input");
  await page.keyboard.type("0\n");
  await click('[aria-label^="Flip bit 0"]');
  await click(".edit-bar > .button:last-child:enabled");
  const edited = readFileSync(tiny.path);
  edited[0]! ^= 1;
  await expect.poll(() => saved("tiny.edited.parquet")).toEqual(edited);
  expect(errors).toEqual([]);
});
