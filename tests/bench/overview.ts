// How the page's overview feels on a table of 100,000 files that the command relays.
import { spawn } from "node:child_process";
import { copyFileSync, existsSync, linkSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { launchFullBrowser } from "../support/browser.ts";
import { commandPath, fixturePath } from "../support/paths.ts";
import { percentile, watchLongTasks } from "./page.ts";

type Input = "hover" | "scroll" | "colour" | "click";
type Figure = [what: string, measured: string];

const [DAYS, FILES_A_DAY] = [1000, 100];
const TURNS: Record<Input, number> = { hover: 60, scroll: 60, colour: 10, click: 10 };
const TITLES: Record<Input, string> = {
  hover: "Pointing at the map",
  scroll: "Scrolling the files",
  colour: "Changing the colours",
  click: "Clicking a file",
};

/** The files of a day are links to one, so that the table takes little room. */
function writeTable(folder: string): string {
  const [path, unfinished] = [join(folder, "linked-lake"), join(folder, `linked-lake.${process.pid}`)];
  if (existsSync(path)) return path;
  for (let day = 0; day < DAYS; day++) {
    const partition = join(unfinished, `day=${new Date(Date.UTC(2022, 0, 1 + day)).toISOString().slice(0, 10)}`);
    const part = (number: number) => join(partition, `part-${String(number).padStart(5, "0")}.parquet`);
    mkdirSync(partition, { recursive: true });
    copyFileSync(fixturePath("samples/sorted.parquet"), part(0));
    for (let number = 1; number < FILES_A_DAY; number++) linkSync(part(0), part(number));
  }
  renameSync(unfinished, path);
  return path;
}

/** Runs in the page. The input is given at the start of a frame, and timed to the end of that frame. */
async function giveInput({ input, turn }: { input: Input; turn: number }): Promise<number> {
  const map = document.querySelector(".table-canvas canvas")!;
  const { x, y, width, height } = map.getBoundingClientRect();
  const at = { clientX: x + ((40 + turn * 67) % width), clientY: y + ((30 + turn * 53) % height), bubbles: true };
  const acts: Record<Input, () => unknown> = {
    hover: () => map.dispatchEvent(new PointerEvent("pointermove", at)),
    click: () => map.dispatchEvent(new MouseEvent("click", at)),
    colour: () => document.querySelectorAll<HTMLElement>('.table [type="radio"]')[1 - (turn % 2)]!.click(),
    scroll: () =>
      document.querySelector(".table .virtual-viewport")!.dispatchEvent(new WheelEvent("wheel", { deltaY: 900 })),
  };
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  acts[input]();
  await new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  return performance.now() - start;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

const milliseconds = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

async function measureInput(page: Page, input: Input): Promise<Figure[]> {
  const longTasks = await page.evaluateHandle(watchLongTasks);
  const [frames, openings]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < TURNS[input]; turn++) {
    const began = performance.now();
    frames.push(await page.evaluate(giveInput, { input, turn }));
    if (input !== "click") continue;
    await page.locator(".summary-columns").first().waitFor();
    openings.push(performance.now() - began);
    await page.goBack();
    await page.locator(".table-canvas").waitFor();
  }
  const longest = Math.max(0, ...(await longTasks.jsonValue()));
  const spread = [0.5, 0.95].map((share) => milliseconds(percentile(frames, share)));
  const figures: Figure[] = [
    [
      `${TITLES[input]}: median frame, p95, longest task`,
      [...spread, longest ? milliseconds(longest) : "< 50 ms"].join(", "),
    ],
  ];
  if (openings.length > 0)
    figures.push(["From the click to the file's summary: median", milliseconds(percentile(openings, 0.5))]);
  return figures;
}

/** Inputs are given while the footers are being read, as a user's would be. */
async function measurePage(page: Page, url: string): Promise<Figure[]> {
  // The TypeScript loader wraps functions in this helper, which the page lacks.
  await page.addInitScript("globalThis.__name = (named) => named");
  const drawing = await timed(async () => {
    await page.goto(url);
    await page.waitForFunction(() => {
      const canvas = document.querySelector<HTMLCanvasElement>(".table-canvas canvas");
      return canvas?.getContext("2d")?.getImageData(0, 0, 40, 40).data.some(Boolean);
    });
  });
  const figures: Figure[] = [["From loading the page to the first drawing", milliseconds(drawing)]];
  for (const input of Object.keys(TURNS) as Input[]) figures.push(...(await measureInput(page, input)));

  const read = async () =>
    DAYS * FILES_A_DAY * (await page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.value));
  const before = await read();
  const waited = await timed(() => page.waitForTimeout(10_000));
  figures.push(["Footers read in a second", ((1000 * ((await read()) - before)) / waited).toFixed(0)]);

  await page.getByLabel("Where").fill("day = '2023-01-01'");
  const pruning = await timed(async () => {
    await page.keyboard.press("Enter");
    await page.locator(".table-shade", { hasText: `kept (${FILES_A_DAY})` }).waitFor();
  });
  return [...figures, ["From a condition on the partition to its colours", milliseconds(pruning)]];
}

export async function benchmarkOverview(node: string, folder: string): Promise<Figure[]> {
  const path = writeTable(folder);
  const began = performance.now();
  const command = spawn(node, [commandPath, path, "--no-browser"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const { value: url } = await createInterface(command.stdout)[Symbol.asyncIterator]().next();
    const serving: Figure = ["From starting the command to its address", milliseconds(performance.now() - began)];
    await using browser = await launchFullBrowser();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(120_000);
    return [serving, ...(await measurePage(page, url))];
  } finally {
    command.kill();
  }
}
