// From a recording's requests, and what the core says of their bytes, to a trace.
import type { ReadOptions } from "../engine/messages.ts";
import type { ParquetFile } from "../file.ts";
import { NETWORKS } from "../networks.ts";
import { badRequest } from "../options.ts";
import type { AttributedRange, ByteSplit, QueryParams, ScanParams } from "../protocol.ts";
import { diagnose, longestSeries, type Read, sum } from "./diagnoses.ts";
import { ENGINES, engineOf } from "./engines.ts";
import type { RecordedRequest, Recording } from "./format.ts";
import type { ComparedPlan, ExplainedRequest, RecordedTrace, TraceParams } from "./results.ts";
import { SPLIT_NAMES } from "./text.ts";

type Named = Pick<ExplainedRequest, "phase" | "label" | "why">;

export interface Attributed {
  /** The requests that concern the source. */
  requests: RecordedRequest[];
  /** Of those that brought bytes of a Parquet file. */
  ranges: Map<RecordedRequest, AttributedRange>;
  /** In a table: each file's path, by its index in the recording. */
  paths?: Map<number, string>;
  notes: string[];
}

/** Below this, a request on loopback is over before an engine's next thread has begun. */
const LEAST_LATENCY_US = 1000;

export function queryIn({ columns, where, engine: _, ...others }: TraceParams): QueryParams | null {
  for (const key of Object.keys(others)) throw badRequest(`trace() has no option '${key}'.`);
  return columns === undefined && where === undefined ? null : { columns, where };
}

/** Adds to `into` what the requests for one file hold. */
export async function attribute(
  file: ParquetFile,
  requests: RecordedRequest[],
  query: QueryParams | null,
  options: ReadOptions,
  into: Attributed["ranges"],
): Promise<void> {
  const reads = requests.filter(({ bytes }) => bytes > 0);
  const ranges = reads.map(({ start, bytes }) => ({ start, end: start + bytes }));
  let next = 0;
  const onLines = (lines: AttributedRange[]) => {
    for (const line of lines) into.set(reads[next++] as RecordedRequest, line);
  };
  await file.call("attribute", { ...query, ranges }, { ...options, onLines });
}

function nameOf({ method, file, status, start, end }: RecordedRequest): Named {
  if (method === "LIST") return { phase: "listing", label: "list", why: "list the files" };
  if (file === null) return { phase: "listing", label: "probe", why: "a name that the source does not have" };
  if (method === "HEAD") return { phase: "footer", label: "HEAD", why: "the file's size" };
  if (status >= 200 && status < 300 && end > start) return { phase: "listing", label: "log", why: "the table's log" };
  return { phase: "data", label: "nothing", why: "no bytes came" };
}

function explainedRequests({ requests, ranges, paths }: Attributed, hasQuery: boolean, byLane: boolean) {
  const origin = requests[0]?.start_us ?? 0;
  const connections = new Map<number, number>();
  const freeAt: number[] = [];
  let [round, busyUntil] = [-1, 0];
  return requests.map((request, id): ExplainedRequest => {
    const { method, start, end, bytes, status, start_us, end_us } = request;
    if (start_us >= busyUntil) round++;
    busyUntil = Math.max(busyUntil, end_us);
    let connection = byLane ? freeAt.findIndex((time) => time <= start_us) : connections.get(request.connection);
    if (connection === undefined || connection < 0) connection = freeAt.length;
    connections.set(request.connection, connection);
    freeAt[connection] = end_us;

    const range = ranges.get(request);
    const { phase, label, why } = range ?? nameOf(request);
    const isFailed = status >= 400;
    const isCut = !isFailed && (status === 0 || bytes < end - start);
    return {
      ...{ method: method === "HEAD" ? "HEAD" : "GET", start, end, phase, round, connection },
      ...{ start_us: start_us - origin, end_us: end_us - origin, why, label },
      needed: hasQuery ? (range?.split.needed_bytes ?? 0) : undefined,
      repeated: range?.split.repeated_bytes ?? 0,
      file: paths ? (request.file ?? 0) : 0,
      source: paths?.get(request.file ?? -1),
      ...{ id, bytes, headers_us: Math.max(0, request.headers_us - origin) },
      state: isFailed ? "failed" : isCut ? "cancelled" : "done",
      error: isFailed ? `HTTP ${status}` : isCut ? "cut short" : null,
    };
  });
}

function splitOf({ requests, ranges }: Attributed): ByteSplit {
  const keys = Object.keys(SPLIT_NAMES) as (keyof ByteSplit)[];
  const parts = [...ranges.values()];
  const split = Object.fromEntries(keys.map((key) => [key, sum(parts, (part) => part.split[key])])) as Record<
    keyof ByteSplit,
    number
  >;
  for (const request of requests) {
    // These are of a table's log.
    if (!ranges.has(request)) split.needed_bytes += request.bytes;
  }
  return split;
}

/** `plan` simulates the query on the source. */
export async function traceFrom(
  recording: Recording,
  attributed: Attributed,
  params: TraceParams,
  plan: (params: ScanParams) => Promise<Omit<ComparedPlan, "preset">>,
): Promise<RecordedTrace> {
  const query = queryIn(params);
  const engine = engineOf(params.engine, recording.clients);
  const [usual] = NETWORKS;
  const network = {
    latency_us: recording.latency_us || usual.latency_us,
    bandwidth: recording.bandwidth || usual.bandwidth,
  };
  const planOf = async (preset: string | undefined) => {
    if (!query || !preset) return undefined;
    const { request_count, bytes, least_bytes, elapsed_us } = await plan({ ...query, ...network, preset });
    return { preset, request_count, bytes, least_bytes, elapsed_us };
  };
  const requests = explainedRequests(attributed, query !== null, recording.har === true);
  const reads = [...attributed.ranges].map(([request, range]): Read => ({ ...request, ...range }));
  const showsOverlap = recording.har === true || recording.latency_us >= LEAST_LATENCY_US;
  const split = splitOf(attributed);
  return {
    requests,
    bytes: sum(requests, ({ bytes }) => bytes),
    elapsed_us: requests.reduce((last, { end_us }) => Math.max(last, end_us), 0),
    ...(query ? split : { repeated_bytes: split.repeated_bytes }),
    waits: longestSeries(requests),
    engine,
    ...network,
    model: await planOf(ENGINES[engine ?? ""]?.preset),
    best: await planOf("best"),
    diagnoses: diagnose(
      { ...attributed, reads, hasQuery: query !== null, isTable: !!attributed.paths, showsOverlap, ...network },
      engine,
    ),
    notes: attributed.notes,
  };
}
