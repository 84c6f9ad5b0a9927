// How the built page feels on given files: `npx tsx tests/bench/page.ts FILE...`. Put a tiny file first, to compare with.
import { basename } from "node:path";

import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { servePage } from "../page/server.ts";
import { launchFullBrowser } from "../support/browser.ts";

/** In milliseconds. */
export interface Responsiveness {
  /** The main thread's work for one input, to the end of the frame that shows it. */
  p95: number;
  /** The main thread's processor time for an input and the frames that follow it, the worker's answers included. */
  inAll: number;
  /** The longest task meanwhile, later answers from the worker included; 0 when none passed 50 ms. */
  longestTask: number;
}

export interface PageFigures {
  file: string;
  /** From choosing the file until its structure, bytes and map are drawn: the median, in milliseconds. */
  open: number;
  /** As the page's header reports it. */
  read: string;
  click: Responsiveness;
  scroll: Responsiveness;
  step: Responsiveness;
}

type Input = "click" | "scroll" | "step";

const OPENINGS = 5;
const INPUTS = 60;

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;

async function timeOpening(page: Page, path: string): Promise<number> {
  const timed = await page.evaluateHandle(() => ({
    elapsed: new Promise<number>((resolve) => {
      const watch = ({ timeStamp }: Event) => {
        function mapIsDrawn(): boolean {
          const canvas = document.querySelector<HTMLCanvasElement>(".map-surface canvas");
          if (!canvas?.width) return false;
          return canvas.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] !== 0;
        }
        const drawn = () =>
          document.querySelector(".tree-text") && document.querySelector(".hex-run[data-category]") && mapIsDrawn();
        const check = () => (drawn() ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check));
        requestAnimationFrame(check);
      };
      addEventListener("change", watch, { capture: true, once: true });
    }),
  }));
  await page.locator('input[type="file"]').setInputFiles(path);
  return timed.evaluate(({ elapsed }) => elapsed);
}

/**
 * Runs in the page, until the worker has answered. The input is given at the start of a frame, so that waiting for the
 * display is not counted. A click is a press and a release, and the slower one counts.
 */
async function giveInput({ input, turn }: { input: Input; turn: number }): Promise<number> {
  const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const find = (selector: string) => {
    const element = document.querySelector<HTMLElement>(selector);
    if (!element) throw new Error(`The page has no ${selector}`);
    return element;
  };
  const prepare: Record<Input, () => (() => unknown)[]> = {
    click() {
      const { x, y, height } = find(".hex").getBoundingClientRect();
      const at = {
        clientX: x + 100 + ((turn * 67) % 280),
        clientY: y + 20 + ((turn * 53) % (height - 40)),
        bubbles: true,
        pointerId: 1,
        pointerType: "mouse",
      };
      return ["pointerdown", "lostpointercapture"].map(
        (type) => () => find(".hex").dispatchEvent(new PointerEvent(type, at)),
      );
    },
    scroll: () => [() => find(".hex").dispatchEvent(new WheelEvent("wheel", { deltaY: turn % 20 < 10 ? -100 : 100 }))],
    step: () => [() => find(`[aria-label^="${turn % 12 < 6 ? "Next" : "Previous"} strategy"]`).click()],
  };

  let slowest = 0;
  for (const act of prepare[input]()) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    act();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    slowest = Math.max(slowest, performance.now() - start);
    await pause(input === "scroll" ? 20 : 80);
  }
  while (document.querySelector('[aria-busy="true"]')) await pause(100);
  return slowest;
}

/** Runs in the page. */
export function watchLongTasks(): number[] {
  const durations: number[] = [];
  new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  return durations;
}

async function measureInput(page: Page, input: Input): Promise<Responsiveness> {
  const planAll = page.getByRole("button", { name: "Plan a read of them all" });
  if (input === "step" && (await planAll.isVisible())) await planAll.click();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const workSoFar = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value;
  };
  const longTasks = await page.evaluateHandle(watchLongTasks);
  const [frames, totals]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < INPUTS; turn++) {
    const before = await workSoFar();
    frames.push(await page.evaluate(giveInput, { input, turn }));

    totals.push((await workSoFar()) - before);
  }
  await devtools.detach();
  const longestTask = Math.max(0, ...(await longTasks.jsonValue()));
  return { p95: percentile(frames, 0.95), inAll: percentile(totals, 0.95), longestTask };
}

async function openRepeatedly(browser: Browser, url: string, path: string): Promise<{ page: Page; open: number }> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // The TypeScript loader wraps functions in this helper, which the page lacks.
  await page.addInitScript("globalThis.__name = (named) => named");
  await page.goto(url, { waitUntil: "networkidle" });
  const openings: number[] = [];
  for (let turn = 0; turn < OPENINGS; turn++) {
    if (turn > 0) await page.getByRole("button", { name: "Underlay: start screen" }).click();
    openings.push(await timeOpening(page, path));
    await page.locator(".summary-columns").waitFor();
  }
  return { page, open: percentile(openings, 0.5) };
}

export async function openingTime(path: string): Promise<number> {
  const [browser, server] = await Promise.all([launchFullBrowser(), servePage()]);
  try {
    return (await openRepeatedly(browser, server.url, path)).open;
  } finally {
    server.close();
    await browser.close();
  }
}

async function measureFile(browser: Browser, url: string, path: string): Promise<PageFigures> {
  const { page, open } = await openRepeatedly(browser, url, path);
  await page.getByRole("tab", { name: "Queries" }).click();
  await page.locator('[aria-label^="Next strategy"]').waitFor();
  await page.waitForTimeout(500);
  const figures = {
    file: basename(path),
    open,
    read: (await page.locator(".header-traffic").innerText()).replace(/^read | of .*/g, ""),
    click: await measureInput(page, "click"),
    scroll: await measureInput(page, "scroll"),
    step: await measureInput(page, "step"),
  };
  await page.close();
  return figures;
}

export async function benchmarkPage(paths: string[]): Promise<PageFigures[]> {
  const [browser, server] = await Promise.all([launchFullBrowser(), servePage()]);
  try {
    const figures: PageFigures[] = [];
    for (const path of paths) figures.push(await measureFile(browser, server.url, path));
    return figures;
  } finally {
    server.close();
    await browser.close();
  }
}

export function printPageFigures(figures: PageFigures[]): void {
  const round = (value: number) => Number(value.toFixed(1));
  const both = ({ p95, inAll }: Responsiveness) => `${round(p95)} (${round(inAll)})`;
  const rows = figures.map(({ file, open, read, click, scroll, step }) => ({
    file,
    "open ms": round(open),
    "× first": round(open / figures[0]!.open),
    read,
    "click p95 (in all)": both(click),
    "scroll p95 (in all)": both(scroll),
    "step p95 (in all)": both(step),
    "longest task": Math.max(click.longestTask, scroll.longestTask, step.longestTask) || "< 50",
  }));
  console.table(rows);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  printPageFigures(await benchmarkPage(process.argv.slice(2)));
}
