import type { Browser, BrowserContext } from "playwright-core";
import { launchBrowser } from "../support/browser.ts";
import { servePage } from "./server.ts";

export const VIEWPORT = { width: 1440, height: 900 };

// Starting a process for each tab, and compiling the page's scripts in it, would add a tenth to a test's time.
const ONE_RENDERER = ["--process-per-site", "--renderer-process-limit=1", "--disable-site-isolation-trials"];
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

export interface SharedBrowser {
  browser: Browser;
  /** Its tabs share a process and a cache, so each finds the page's scripts fetched and compiled. */
  context: BrowserContext;
  pageUrl: string;
}

async function start(): Promise<SharedBrowser> {
  const [browser, server] = await Promise.all([
    launchBrowser([...ONE_RENDERER, LOOPBACK_ONLY]),
    servePage({ maxAge: 3600, immutable: true }),
  ]);
  const context = await browser.newContext({ viewport: VIEWPORT });
  // The process would end with its last tab, so one stays open on a file that it shows as text.
  await (await context.newPage()).goto(`${server.url}browser-check.js`);
  return { browser, context, pageUrl: server.url };
}

/** The browser of this Vitest worker, which ends with it. It is a global because each test file loads its modules afresh. */
export function sharedBrowser(): Promise<SharedBrowser> {
  const worker = globalThis as { sharedBrowser?: Promise<SharedBrowser> };
  worker.sharedBrowser ??= start();
  return worker.sharedBrowser;
}
