import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { servePage } from "../page/server.ts";
import { launchBrowser } from "../support/browser.ts";
import { fixturePath, pagePath } from "../support/paths.ts";

export const gzippedSize = (names: string[]) =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(join(pagePath, name)), { level: 9 }).length, 0);

/** What Chromium fetches, as paths in the built page: for the start screen, and by the time that a file is shown. */
export async function downloadsOfPage(): Promise<{ start: string[]; file: string[] }> {
  const [browser, server] = await Promise.all([launchBrowser(), servePage()]);
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const fetched = new Set<string>();
    context.on("request", (request) => {
      if (request.url().startsWith(server.url)) fetched.add(request.url().slice(server.url.length) || "index.html");
    });
    const page = await context.newPage();
    // The worker may ask for the module after the page's own requests have ended.
    const module = context.waitForEvent("request", (request) => request.url().endsWith(".wasm"));
    await Promise.all([page.goto(server.url, { waitUntil: "networkidle" }), module]);
    const start = [...fetched];
    await page.locator('input[type="file"]').first().setInputFiles(fixturePath("samples/tiny.parquet"));
    await page.getByRole("button", { name: "Explore the structure and the bytes" }).click();
    await page.locator(".reading").first().waitFor();
    await page.waitForTimeout(1000);
    return { start, file: [...fetched] };
  } finally {
    server.close();
    await browser.close();
  }
}
