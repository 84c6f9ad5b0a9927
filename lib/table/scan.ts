import { badRequest } from "../options.ts";
import type { PlanSummary, ScanParams } from "../protocol.ts";
import { formatCount } from "../units.ts";
import type { Reading } from "./reading.ts";
import type { TableRequest, TableScan } from "./results.ts";
import { schedule, traceOf } from "./schedule.ts";
import type { Footers } from "./schemas.ts";
import { addToStage, emptyStage, firstStages, requireKnownRows, select } from "./selection.ts";
import type { Snapshot } from "./snapshot.ts";

export type TableScanParams = Omit<ScanParams, "in_table" | "explain">;

/** What S3 and GCS give in one page of a listing. */
const KEYS_A_PAGE = 1000;

/** A listing gives every file's size, so no reader need ask for it. */
export function strategyOf(params: TableScanParams): ScanParams {
  if (params.checksum) throw badRequest("A checksum is of one file's columns, and this is a table.");
  return { ...params, size: params.size ?? (params.preset ? undefined : "known") };
}

/** What finding the files would take in an object store: a listing's pages in turn, and the log's files by their depth. */
function listingPlan({ name, files, definition }: Snapshot, logReads: LogRead[]): TableRequest[] {
  const base = { method: "GET", phase: "listing", start: 0, connection: 0, start_us: 0, end_us: 0, file: 0 } as const;
  const pages = definition.format === "folder" ? Math.ceil(files.length / KEYS_A_PAGE) : 1;
  const listing = Array.from({ length: pages }, (_, round) => {
    const why = definition.format === "folder" ? `list the files, page ${formatCount(round + 1)}` : "list the log";
    return { ...base, source: name, end: 0, round, why, label: "list" };
  });
  const depthOf = ({ source }: LogRead) =>
    /\/_sidecars\/|\/snap-[^/]*\.avro$/.test(source) ? 1 : source.endsWith(".avro") ? 2 : 0;
  const reads = logReads.map((read) => {
    const why = `read ${read.source.slice(read.source.lastIndexOf("/") + 1)}`;
    return { ...base, source: read.source, end: read.size, round: pages + depthOf(read), why, label: "log" };
  });
  return [...listing, ...reads];
}

/** One of the log's files that opening the table read. */
export interface LogRead {
  source: string;
  size: number;
}

/** `opening` is what finding the files took: the log's files, and the real requests. */
export async function scanTable(
  reading: Reading,
  footers: Footers,
  params: ScanParams,
  opening: { logReads: LogRead[]; measured: TableRequest[] },
): Promise<TableScan> {
  const { snapshot } = reading.context;
  const { columns, where, run, footer_only } = params;
  const asPlanned = await reading.ask("table_strategy", params);
  const { binding, judged, kept } = await select(reading, footers, { columns, where, prune: asPlanned.strategy.prune });
  const counts = run && !footer_only;
  if (counts) requireKnownRows(reading, kept);
  if (counts) await reading.confirmData(kept, "a run of the query on", true);
  else await reading.confirmFooters(kept);

  const stages = [emptyStage("footers"), emptyStage("Bloom filters"), emptyStage("page index")] as const;
  const pages = { kept: 0, listed: 0 };
  const plans = [listingPlan(snapshot, opening.logReads)];
  let matches = 0;
  let unsettled = 0;
  let widest: PlanSummary | undefined;
  const scans = reading.values(kept, { what: run ? "Running the query" : "Planning" }, async (file, live) => {
    const request = { ...params, in_table: binding.of(live) };
    const handlers = reading.handlersFor(live);
    const requests: TableRequest[] = [];
    const onLines = (lines: Omit<TableRequest, "source">[]) => {
      for (const line of lines) requests.push({ ...line, source: live.source });
    };
    const summary = await file.call("scan", { ...request, requests: "lines" }, { ...handlers, onLines });
    const funnel = await file.call("file_funnel", { ...request, prune: summary.strategy.prune }, handlers);
    await footers.learn(file, live);
    return { requests, summary, funnel, size: file.overview.size };
  });
  for await (const [{ requests, summary, funnel, size }] of scans) {
    plans.push(requests);
    matches += summary.matches ?? 0;
    unsettled += summary.bytes - (summary.least_bytes ?? summary.bytes);
    if (summary.strategy.connections > (widest?.strategy.connections ?? 0)) widest = summary;
    addToStage(stages[0], size, funnel.statistics);
    addToStage(stages[1], size, funnel.bloom);
    addToStage(stages[2], size, funnel.page_index);
    pages.kept += funnel.pages_kept;
    pages.listed += funnel.pages_listed;
  }
  await reading.close();

  const { strategy, latency_us, bandwidth } = widest ?? asPlanned;
  const network = { connections: strategy.connections, latency_us, bandwidth };
  const trace = schedule(plans, network);
  const [byFooters, byFilters, byPages] = stages;
  return {
    preset: params.preset ?? null,
    ...trace,
    least_bytes: unsettled > 0 ? trace.bytes - unsettled : undefined,
    request_count: trace.requests.length,
    ...network,
    strategy,
    funnel: [
      ...firstStages(reading, footers, judged),
      byFooters,
      ...(byFilters.rows < byFooters.rows ? [byFilters] : []),
      ...(pages.listed > 0 ? [{ ...byPages, pages }] : []),
    ],
    matches: counts ? matches : undefined,
    measured: run ? traceOf([...opening.measured, ...reading.measured]) : undefined,
    unreadable: reading.unreadable,
  };
}
