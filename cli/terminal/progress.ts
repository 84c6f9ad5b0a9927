import type { Progress } from "../../lib/node/index.ts";
import { safe } from "./text.ts";

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 24;

let shown = false;
let nextDraw = QUIET_MILLISECONDS;

/** Draws on standard error when that is a terminal. Quick commands show nothing. */
export function showProgress({ what, done, total }: Progress): void {
  if (performance.now() < nextDraw || !process.stderr.isTTY || process.env.TERM === "dumb") return;
  nextDraw = performance.now() + REDRAW_MILLISECONDS;
  const share = total > 0 ? Math.min(1, done / total) : 0;
  const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const line = total > 0 ? `${bar} ${String(Math.floor(share * 100)).padStart(3)}%  ${safe(what)}` : safe(what);
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  shown = true;
}

export function clearProgress(): void {
  if (shown) process.stderr.write("\r\x1b[K");
  shown = false;
}
