import type { Phase, PlanSummary, Preset, TracedRequest } from "../../lib/node/index.ts";
import {
  costOf,
  formatBytes,
  formatCostOfMillion,
  formatCount,
  formatDuration,
  formatPercent,
  type Network,
  plural,
  rangeHeader,
} from "../../lib/node/index.ts";
import { print } from "../terminal/output.ts";
import { printTable, type TableCell } from "../terminal/table.ts";
import { paint, roomIn, type Style } from "../terminal/text.ts";
import type { Scanned } from "./scanned.ts";

const BAR_WIDTH = roomIn(process.stdout) < 120 ? 14 : 28;
const PHASE_STYLES: Record<Phase, Style> = { footer: "gray", index: "yellow", data: "blue", listing: "magenta" };

/** Light while the request waits, solid while its bytes come. */
function bar(request: TracedRequest, latencyUs: number, untilUs: number): TableCell {
  const cell = (us: number) => Math.round((us / Math.max(untilUs, 1)) * BAR_WIDTH);
  const start = Math.min(cell(request.start_us), BAR_WIDTH - 1);
  const length = Math.max(cell(request.end_us) - start, 1);
  const waiting = Math.round(
    length * Math.min(1, Math.max(0, latencyUs) / Math.max(request.end_us - request.start_us, 1)),
  );
  const text = " ".repeat(start) + "░".repeat(waiting) + "█".repeat(length - waiting);
  return { text: text.padEnd(BAR_WIDTH), style: PHASE_STYLES[request.phase] };
}

export function networkText({ latency_us, bandwidth }: Pick<PlanSummary, "latency_us" | "bandwidth">): string {
  const speed = bandwidth === 0 ? "unlimited bandwidth" : `${formatBytes(bandwidth)}/s a connection`;
  return `${formatDuration(latency_us)} a request, ${speed}`;
}

/** The flags that give the same plan. An engine's model has limits that no other flag sets, so its preset is named. */
function flagsOf({ strategy, preset, why }: Scanned): string {
  const { size, tail, gap, connections, prune, bloom_blocks, condition_first } = strategy;
  const further = `${bloom_blocks ? " --bloom-blocks" : ""}${condition_first ? " --condition-first" : ""}`;
  return `${preset && !why ? `--preset ${preset} ` : ""}--size ${size} --tail ${tail} --gap ${gap} --connections ${connections} --prune ${prune}${further}`;
}

export function totalsText(requests: number, { bytes, elapsed_us }: { bytes: number; elapsed_us: number }): string {
  return [plural(requests, "request"), formatBytes(bytes), formatDuration(elapsed_us)].join(" · ");
}

export function printRequests(
  requests: TracedRequest[],
  scan: Pick<PlanSummary, "latency_us"> & Partial<Pick<PlanSummary, "strategy">>,
  untilUs: number,
) {
  return printTable(
    [
      { title: "conn", align: "right", style: "dim", narrow: "drop" },
      { title: "░ wait  █ read" },
      { title: "ends at", align: "right", narrow: "drop" },
      { title: "phase" },
      { title: "range", style: "dim", narrow: "drop" },
      { title: "bytes", align: "right" },
      { title: "why", narrow: "wrap" },
    ],
    requests.map((request) => [
      String(request.connection + 1),
      bar(request, request.headers_us ? request.headers_us - request.start_us : scan.latency_us, untilUs),
      formatDuration(request.end_us),
      { text: request.phase, style: PHASE_STYLES[request.phase] },
      request.phase === "listing" ? "" : rangeHeader(request, request.round === 0 && scan.strategy?.size === "suffix"),
      request.end === request.start ? "" : formatBytes(request.end - request.start),
      request.why,
    ]),
  );
}

export async function printTimeline(scan: Scanned): Promise<void> {
  const { requests, measured, checksums } = scan;
  await printRequests(requests, scan, Math.max(...requests.map(({ end_us }) => end_us)));
  const hidden = scan.request_count - requests.length;
  if (hidden > 0) await print(paint("dim", `and ${plural(hidden, "more request")}; --json lists them all`));

  const waitingUs = scan.waits * scan.latency_us;
  const facts = [
    [
      "Time:",
      `${formatDuration(waitingUs)} for ${plural(scan.waits, "wait", "waits in a row")}, ${formatDuration(scan.elapsed_us - waitingUs)} of transfer`,
    ],
    ["Network:", networkText(scan)],
    ["Strategy:", flagsOf(scan)],
  ];
  if (scan.least_bytes !== undefined) {
    const range = `${formatBytes(scan.least_bytes)} if no row matches, and ${formatBytes(scan.bytes)} as shown`;
    facts.push([
      "Bytes:",
      `${range} if every row group has a match. A match can also cost one more wait; --run settles both`,
    ]);
  }
  if (scan.why) facts.push(["Why:", scan.why]);
  if (scan.effect) facts.push(["Pruning:", scan.effect]);
  if (scan.matches !== undefined)
    facts.push(["Matches:", `${formatCount(scan.matches)} of ${plural(scan.rows, "row")}`]);
  if (measured) facts.push(["Measured:", totalsText(measured.requests.length, measured)]);
  const share = `(${formatPercent(scan.bytes, scan.size)} of the file)`;
  await print("", `${paint("bold", totalsText(scan.request_count, scan))}  ${share}`);
  await printTable([{ title: "" }, { title: "", narrow: "wrap" }], facts);
  if (!checksums) return;
  await print("");
  await printTable(
    [
      { title: "column", style: "cyan" },
      ...["values", "bytes", "sum"].map((title) => ({ title, align: "right" as const })),
    ],
    checksums.map(({ column, values, bytes, sum }) => [column, formatCount(values), formatCount(bytes), sum]),
  );
}

export async function printComparison(presets: Preset[], scans: Scanned[], prices: Network): Promise<void> {
  const fastest = Math.min(...scans.map(({ elapsed_us }) => elapsed_us));
  const slowest = Math.max(1, ...scans.map(({ elapsed_us }) => elapsed_us));
  const ran = scans.some(({ measured }) => measured);
  const figures = ["requests", "bytes", "cost of 1M", ...(ran ? ["matches", "measured"] : []), "time"];
  await printTable(
    [
      { title: "preset", style: "cyan" },
      { title: "strategy", narrow: "drop" },
      ...figures.map((title) => ({ title, align: "right" as const })),
      { title: "", narrow: "drop" },
    ],
    scans.map((scan, index) => [
      presets[index]?.name ?? "",
      presets[index]?.title ?? "",
      formatCount(scan.request_count),
      (scan.least_bytes === undefined ? "" : `${formatBytes(scan.least_bytes)} to `) + formatBytes(scan.bytes),
      formatCostOfMillion(costOf(scan, prices)),
      ...(scan.measured ? [formatCount(scan.matches ?? 0), formatDuration(scan.measured.elapsed_us)] : []),
      formatDuration(scan.elapsed_us),
      {
        text: "█".repeat(Math.max(1, Math.round((scan.elapsed_us / slowest) * BAR_WIDTH))),
        style: scan.elapsed_us === fastest ? "green" : "dim",
      },
    ]),
  );
  await print("", "On this file, each step against the one before it, and each engine against itself without pruning:");
  await printTable(
    [
      { title: "", style: "cyan" },
      { title: "", narrow: "wrap" },
    ],
    scans.map(({ preset, why, effect }) => [preset ?? "", [why, effect].join(" ").trim()]).filter(([, text]) => text),
  );
  const [first] = scans;
  if (first)
    await print("", `Network: ${networkText(first)}. The cost of a million such reads is at ${prices.name} prices.`);
}
