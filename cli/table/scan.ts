import type { Preset, ScanParams, Table, TableScan } from "../../lib/node/index.ts";
import { formatBytes, formatCount, formatDuration, plural } from "../../lib/node/index.ts";
import { networkText, printRequests, totalsText } from "../commands/scan-text.ts";
import { print, printJson } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { paint } from "../terminal/text.ts";
import { noteUnreadable, printFunnel, printTableHeading } from "./notes.ts";

/** Of each phase, so that the data shows even after thousands of footers. */
const REQUESTS_SHOWN = 6;

async function printScan({ overview }: Table, scan: TableScan): Promise<void> {
  const phases = [...new Set(scan.requests.map(({ phase }) => phase))].map((phase) => ({
    phase,
    requests: scan.requests.filter((request) => request.phase === phase),
  }));
  const shown = phases.flatMap(({ requests }) => requests.slice(0, REQUESTS_SHOWN));
  const named = shown.map((request) => {
    const name = request.source.slice(request.source.startsWith(`${overview.name}/`) ? overview.name.length + 1 : 0);
    return request.phase === "listing" ? request : { ...request, why: `${name}: ${request.why}` };
  });
  await printTableHeading(overview);
  await printFunnel(scan.funnel);
  await print("");
  await printRequests(named, scan, scan.elapsed_us);
  const hidden = scan.request_count - shown.length;
  if (hidden > 0) await print(paint("dim", `and ${plural(hidden, "more request")}; --json lists them all`));

  const facts = phases.map(({ phase, requests }) => {
    const bytes = requests.reduce((sum, { start, end }) => sum + end - start, 0);
    const elapsed_us = requests.reduce((last, { end_us }) => Math.max(last, end_us), 0) - (requests[0]?.start_us ?? 0);
    return [`${phase[0]?.toUpperCase()}${phase.slice(1)}:`, totalsText(requests.length, { bytes, elapsed_us })];
  });
  facts.push(["Network:", `${networkText(scan)}; ${plural(scan.connections, "connection")} for all files`]);
  if (scan.least_bytes !== undefined)
    facts.push(["Bytes:", `as few as ${formatBytes(scan.least_bytes)} if no row matches; --run settles it`]);
  if (scan.matches !== undefined) facts.push(["Matches:", plural(scan.matches, "row")]);
  if (scan.measured) facts.push(["Measured:", totalsText(scan.measured.requests.length, scan.measured)]);
  await print("", paint("bold", totalsText(scan.request_count, scan)));
  await printTable([{ title: "" }, { title: "", narrow: "wrap" }], facts);
  if (scan.funnel.length > 1) await print("", paint("dim", "'underlay files' gives the reason for each file."));
}

/** With `compared`, one scan for each of those presets. */
export async function scanTable(table: Table, params: ScanParams, compared: Preset[], json = false): Promise<void> {
  const rows: string[][] = [];
  for (const preset of compared.length > 0 ? compared.map(({ name }) => name) : [params.preset]) {
    const scan = await table.scan({ ...params, preset });
    if (json) await printJson(scan);
    else if (compared.length === 0) await printScan(table, scan);
    const matches = scan.matches === undefined ? [] : [formatCount(scan.matches)];
    rows.push([
      preset ?? "",
      formatCount(scan.request_count),
      formatBytes(scan.bytes),
      formatDuration(scan.elapsed_us),
      ...matches,
    ]);
    if (rows.length >= compared.length) noteUnreadable(scan);
  }
  if (json || compared.length === 0) return;
  const figures = ["requests", "bytes", "time", "matches"].slice(0, (rows[0]?.length ?? 1) - 1);
  await printTable(
    [{ title: "preset", style: "cyan" }, ...figures.map((title) => ({ title, align: "right" as const }))],
    rows,
  );
  await print(
    "",
    paint("dim", "Each preset is a reader of one file. How its engine lists and schedules many files is not modelled."),
  );
}
