import { readFileSync } from "node:fs";
import axe from "axe-core";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterEach, beforeAll, expect } from "vitest";
import { findByte } from "./find-byte.ts";
import { type SharedBrowser, sharedBrowser, VIEWPORT } from "./shared-browser.ts";

/** For a test that changes `page.context()`, or needs an empty cache. Any other options give a context of its own too. */
export const OWN_CONTEXT: BrowserContextOptions = {};

/** Each visit gets a new tab. A test fails if its page throws or breaks the Content-Security-Policy. */
export function pageUnderTest() {
  let shared: SharedBrowser;
  const opened: (Page | BrowserContext)[] = [];
  const problems: string[] = [];
  beforeAll(async () => {
    shared = await sharedBrowser();
  });
  afterEach(async () => {
    await Promise.all(opened.splice(0).map((each) => each.close()));
    expect(problems.splice(0)).toEqual([]);
  });

  /** Loads the page with a fragment, such as "sample=tiny&tab=rows", or at a whole address. It does not wait for a file to open. */
  async function visit(fragment = "", options?: BrowserContextOptions): Promise<Page> {
    const ownContext = options && (await shared.browser.newContext({ viewport: VIEWPORT, ...options }));
    const page = await (ownContext ?? shared.context).newPage();
    opened.push(ownContext ?? page);
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && problems.push(line.text()));
    await page.goto(fragment.startsWith("http://") ? fragment : shared.pageUrl + (fragment && `#${fragment}`));
    return page;
  }

  /** Unless the fragment names a view, a tour or a version, it adds the Timeline, below which the bytes are on show. */
  async function open(fragment = "", options?: BrowserContextOptions): Promise<Page> {
    const isComplete = /(^|&)(tab|tour|v)=|^http:/.test(fragment);
    const page = await visit(isComplete ? fragment : `${fragment}&tab=timeline`, options);
    if (/(^|&)(sample|src)=/.test(fragment)) await region(page, "File map").waitFor();
    return page;
  }

  /** Picks a local file, then adds the keys of `fragment`. */
  async function openFile(path: string, fragment = "", options?: BrowserContextOptions): Promise<Page> {
    const page = await visit(/tab=\w+/.exec(fragment)?.[0] ?? "tab=timeline", options);
    await page.locator('input[type="file"]').first().setInputFiles(path);
    await region(page, "File map").waitFor();
    if (fragment) await page.goto(`${page.url()}&${fragment}`);
    return page;
  }

  return { visit, open, openFile };
}

const TOPICS = {
  Contents: ["Columns", "Rows"],
  Queries: ["Timeline", "Pruning", "Recording"],
  Storage: ["Sizes", "Diff"],
};

/** Clicks a view's tab, after that of its topic. */
export async function showView(page: Page, name: string): Promise<void> {
  const [topic] = Object.entries(TOPICS).find(([, views]) => views.includes(name)) ?? [];
  if (topic) await page.getByRole("tab", { name: topic }).click();
  await page.getByRole("tab", { name }).click();
}

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Where and how a byte of the address space on show is drawn, or null while it is not on screen. */
export const byteOnScreen = (page: Page, offset: number) => page.evaluate(findByte, offset);

export const expectByte = (page: Page, offset: number) => expect.poll(() => byteOnScreen(page, offset));

export async function pointAtByte(page: Page, offset: number): Promise<[x: number, y: number]> {
  await expectByte(page, offset).toMatchObject({ hex: expect.stringMatching(/[0-9a-f]/) });
  const { x, y } = (await byteOnScreen(page, offset))!;
  return [x, y];
}

export const clickByte = async (page: Page, offset: number) => page.mouse.click(...(await pointAtByte(page, offset)));

/** The selected bytes, as spaced hex. */
export const pickedBytes = async (page: Page) =>
  (await page.locator(".hex-run.picked:visible").allInnerTexts()).join(" ");

/** Waits for an element's text, as in `await expectText(locator).toContain("PAR1")`. */
export const expectText = (locator: Locator) => expect.poll(() => locator.innerText());

export const fragmentOf = (page: Page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

export async function goToOffset(page: Page, text: string): Promise<void> {
  await page.getByLabel("Go to offset").fill(text);
  await page.keyboard.press("Enter");
}

/** Drops bytes, or the file at a path, on the page as a file called `name`. */
export async function drop(page: Page, name: string, content: Uint8Array | string, target = "main"): Promise<void> {
  const bytes = [...(typeof content === "string" ? readFileSync(content) : content)];
  await page.locator(target).evaluate(
    (element, { name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes },
  );
}

export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  async function violationsFound(): Promise<string[]> {
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    return violations.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
  }
  // A view that is still loading or fading in is not yet the one to judge.
  await expect.poll(violationsFound, { timeout: 60_000 }).toEqual([]);
}
