import { type Browser, chromium } from "playwright-core";
import { CHROMIUM, pathOfBrowser } from "../../tools/browsers.ts";

// Left to itself, Chromium calls its maker's servers at every start.
const quietFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

// Without the last two, Chromium emulates a GPU, which takes more time than drawing directly.
const drawingFlags = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer"];

/** Starts headless Chromium with an empty profile. The caller closes it. */
export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: pathOfBrowser(CHROMIUM),
    args: [...quietFlags, ...drawingFlags, ...extraFlags],
  });
}
