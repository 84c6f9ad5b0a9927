import puppeteer, { type ElementHandle } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, pathOfBrowser } from "../../tools/browsers.ts";
import { findByte } from "../page/find-byte.ts";
import { servePage } from "../page/server.ts";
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

test("Firefox opens a file, explains a byte and finds a cell's bytes", { timeout: 300_000 }, async () => {
  const server = await servePage();
  onTestFinished(server.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOfBrowser(FIREFOX),
    args: ["--offline"],
    extraPrefsFirefox: quietPreferences,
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
  await page.waitForSelector(".hex-run[data-category]");
  const { x, y } = (await page.evaluate(findByte, tiny.manifest.size - 8 - tiny.manifest.footer_length))!;
  await page.mouse.click(x, y);
  await expect.poll(() => textOf(".inspector")).toContain("footer/version");
  await expect.poll(() => textOf('[role="treeitem"][aria-selected="true"]')).toContain("version");

  await click("#views-tab-rows");
  await expect.poll(() => textOf(".rows-cell")).toContain("8600");
  await click('.rows [aria-rowindex="4"] > [aria-colindex="4"]');
  // 8600 is 0x2198.
  await expect.poll(() => textOf(".hex-run.picked")).toBe("98 21 00 00 00 00 00 00");
  expect(errors).toEqual([]);
});
