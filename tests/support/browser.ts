import { type Browser, chromium } from "playwright-core";
import { CHROMIUM, HEADLESS_CHROMIUM, installBrowsers, pathOfBrowser } from "../../tools/browsers.ts";

// Left to itself, Chromium calls its maker's servers at every start.
const quietFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
];

const testFlags = [
  // Chromium would otherwise emulate a GPU, which takes more time than drawing directly.
  "--disable-gpu-compositing",
  "--disable-software-rasterizer",
  // Without this, an access outside a module's memory crashes the headless shell's tab, where Chromium throws.
  "--js-flags=--wasm-enforce-bounds-checks",
];

/** Starts headless Chromium with an empty profile. The caller closes it. */
export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  const args = [...quietFlags, ...testFlags, ...extraFlags];
  return chromium.launch({ executablePath: pathOfBrowser(HEADLESS_CHROMIUM), args });
}

/** The same for measuring speed: the browser that users have, running WebAssembly as it does for them. */
export function launchFullBrowser(): Promise<Browser> {
  // Here and not before the benchmarks start, since most of them need no browser.
  installBrowsers([CHROMIUM]);
  return chromium.launch({ executablePath: pathOfBrowser(CHROMIUM), args: quietFlags });
}
