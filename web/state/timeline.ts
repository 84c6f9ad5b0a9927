import type { Fault, Phase, PlanSummary, ScanParams, Span, TracedRequest } from "../../lib/index.ts";
import { FIELD, type Outline, outlineOf, type ParquetFile, PHASES, STRIDE } from "../../lib/index.ts";
import type { WorkOptions } from "./queries.ts";

export interface Bar extends Span {
  startUs: number;
  endUs: number;
  /** The part of its time before any byte came. */
  waitUs: number;
  needed: number;
  phase: Phase;
  round: number;
  connection: number;
}

/** The words for one request. */
export interface Note {
  why: string;
  label: string;
  state?: TracedRequest["state"];
  waitUs?: number;
}

/** Requests in order of starting. There may be a million, so they stay packed and their notes come on demand. */
export interface Timeline extends Outline {
  /** Tells one simulated read from another. */
  id?: number;
  count: number;
  bytes: number;
  elapsedUs: number;
  /** `STRIDE` numbers a request. */
  fields: Float64Array;
  /** Null for real requests. */
  plan: PlanSummary | null;
  /** What planning had to ignore or leave out. */
  warnings?: string[];
  /** Sparse, until `loadNotes` has been asked. */
  notes: (Note | undefined)[];
  loadNotes(from: number, count: number, signal?: AbortSignal): Promise<void>;
}

const FIRST_NOTES = 256;
let nextId = 0;

export function barOf({ fields, notes, plan }: Timeline, index: number): Bar {
  const field = (place: number) => fields[index * STRIDE + place] ?? 0;
  return {
    start: field(FIELD.start),
    end: field(FIELD.end),
    startUs: field(FIELD.start_us),
    endUs: field(FIELD.end_us),
    waitUs: plan?.latency_us ?? notes[index]?.waitUs ?? 0,
    needed: field(FIELD.needed),
    phase: PHASES[field(FIELD.phase)] ?? "data",
    round: field(FIELD.round),
    connection: field(FIELD.connection),
  };
}

/** The first request that starts after `us`. */
export function firstAfter({ fields, count }: Timeline, us: number): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((fields[middle * STRIDE + FIELD.start_us] ?? 0) > us) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Simulates a read of any open file. */
export async function loadTimeline(
  file: ParquetFile,
  params: ScanParams,
  options?: Partial<WorkOptions>,
): Promise<Timeline> {
  let fields = new Float64Array();
  const onBulk = (bytes: Uint8Array<ArrayBuffer>) => {
    fields = new Float64Array(bytes.buffer);
  };
  const notes: Timeline["notes"] = [];
  const loadNotes: Timeline["loadNotes"] = async (from, count, signal) => {
    let next = from;
    const onLines = (lines: TracedRequest[]) => {
      for (const line of lines) notes[next++] = noteOf(line);
    };
    await file.call("scan", { ...params, requests: "lines", from, count }, { signal, onLines });
  };
  const warnings: string[] = [];
  const onWarning = (warning: string) => warnings.push(warning);
  const onFault = ({ message }: Fault) => warnings.push(`Left out of the plan: ${message}`);
  const { plan, outline } = await file.plan(params, { ...options, onBulk, onWarning, onFault });
  // The bars of a short plan are wide enough for labels, which should not appear late.
  if (plan.request_count <= FIRST_NOTES) await loadNotes(0, FIRST_NOTES, options?.signal);
  const totals = { count: plan.request_count, bytes: plan.bytes, elapsedUs: plan.elapsed_us };
  return { id: nextId++, ...totals, ...outline, fields, plan, warnings, notes, loadNotes };
}

function noteOf({ why, label, state, error, start_us, end_us, headers_us = null }: TracedRequest): Note {
  if (label !== undefined) return { why, label };
  const waitUs = headers_us === null ? (state === "done" ? 0 : end_us - start_us) : headers_us - start_us;
  return { why: state === "done" ? why : `${why} (${error ?? state})`, label: why.replace(/^the /, ""), state, waitUs };
}

/** Of requests that are all at hand: a run's plan, or with no `plan` a log of real ones. */
export function timelineOf(requests: TracedRequest[], plan: PlanSummary | null = null): Timeline {
  const fields = new Float64Array(requests.length * STRIDE);
  let [bytes, elapsedUs] = [0, 0];
  for (const [index, request] of requests.entries()) {
    const { start, end, start_us, end_us, phase, round, connection } = request;
    const needed = request.needed ?? end - start;
    fields.set([start, end, start_us, end_us, needed, PHASES.indexOf(phase), round, connection], index * STRIDE);
    bytes += request.bytes ?? end - start;
    elapsedUs = Math.max(elapsedUs, end_us);
  }
  const notes = requests.map(noteOf);
  return {
    count: requests.length,
    bytes,
    elapsedUs,
    ...outlineOf(fields),
    fields,
    plan,
    notes,
    loadNotes: async () => {},
  };
}
