import { servePage } from "../page/server.ts";
import { launchBrowser } from "../support/browser.ts";
import { fixturePath } from "../support/paths.ts";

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
    await page.goto(server.url, { waitUntil: "networkidle" });
    const start = [...fetched];
    await page.locator('input[type="file"]').first().setInputFiles(fixturePath("samples/tiny.parquet"));
    await page.locator('[aria-label^="Next strategy"]').waitFor();
    await page.waitForTimeout(1000);
    return { start, file: [...fetched] };
  } finally {
    server.close();
    await browser.close();
  }
}
