import { type Browser, chromium } from "playwright-core";
import { findChromium } from "../../.ci/tasks/chromium.ts";

// Left to itself, Chromium calls its maker's servers at every start.
const quietFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
];

/** Starts headless Chromium with an empty profile. The caller closes it. */
export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error("No Chromium found: run `npm test`, which installs one, or set UNDERLAY_CHROMIUM.");
  return chromium.launch({ executablePath, args: [...quietFlags, ...extraFlags] });
}
