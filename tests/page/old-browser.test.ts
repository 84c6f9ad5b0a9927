import { test } from "vitest";
import { expectText, pageUnderTest } from "./support.ts";

const app = pageUnderTest();

/** What Chromium is made to lack, and the script that takes it away. */
const LACKS = {
  "AbortSignal.any": "delete AbortSignal.any",
  WebAssembly: "delete window.WebAssembly",
  "WebAssembly SIMD": "WebAssembly.validate = (bytes) => !bytes.includes(0xfd)",
  "WebAssembly exceptions": "WebAssembly.validate = (bytes) => !bytes.includes(0x19)",
  "module workers": "window.Worker = class extends Worker { constructor(url) { super(url); } }",
  "the CSS selector :has()": "CSS.supports = (text) => !text.includes(':has')",
};

test.for(Object.entries(LACKS))("a browser without %s gets a sentence", async ([feature, script]) => {
  const page = await app.visit();
  await page.addInitScript(script);
  // An old browser may not even parse the page's own code, so the sentence must not depend on it.
  await page.route("**/assets/index-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  await expectText(page.getByRole("alert")).toContain(`lacks ${feature} or has it turned off`);
});

test("where its code can be parsed, the page still does not start", async () => {
  const page = await app.visit("sample=tiny");
  await page.addInitScript(LACKS["AbortSignal.any"]);
  await page.reload();
  await expectText(page.locator("body")).toMatch(/^Underlay cannot run in this browser.*Firefox 124.*later version\.$/);
});
