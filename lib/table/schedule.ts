// The simulated clock for many files, whose requests share one set of connections.
import type { TableRequest, TableTrace } from "./results.ts";

export interface SimulatedNetwork {
  connections: number;
  latency_us: number;
  /** Bytes a second on each connection; 0 is unlimited. */
  bandwidth: number;
}

const PHASE_ORDER = ["listing", "footer", "index", "data"];

export function requestTime(bytes: number, { latency_us, bandwidth }: SimulatedNetwork): number {
  return latency_us + (bandwidth === 0 ? 0 : Math.ceil((bytes * 1e6) / bandwidth));
}

/** Gives each piece of work to the lane that is free first. Returns when the last ends. */
export function onLanes(
  durations: number[],
  lanes: number,
  start = 0,
  place?: (index: number, lane: number, start: number) => void,
): number {
  const freeAt = new Array<number>(Math.min(lanes, durations.length)).fill(start);
  for (const [index, duration] of durations.entries()) {
    const earliest = Math.min(...freeAt);
    const lane = freeAt.indexOf(earliest);
    place?.(index, lane, earliest);
    freeAt[lane] = earliest + duration;
  }
  return Math.max(start, ...freeAt);
}

/**
 * Lays the plans of many files on shared lanes. Each round of the table is the first, second or later round of one
 * phase in every file, since a reader needs all the footers before it can plan the data.
 */
export function schedule(plans: TableRequest[][], network: SimulatedNetwork): TableTrace {
  const rounds = PHASE_ORDER.map((): TableRequest[][] => []);
  for (const [file, plan] of plans.entries()) {
    const firstRounds = new Map<string, number>();
    for (const request of plan) {
      if (!firstRounds.has(request.phase)) firstRounds.set(request.phase, request.round);
      const ofPhase = rounds[PHASE_ORDER.indexOf(request.phase)] ?? [];
      const nth = request.round - (firstRounds.get(request.phase) ?? 0);
      ofPhase[nth] ??= [];
      ofPhase[nth].push(Object.assign(request, { file }));
    }
  }
  let elapsed_us = 0;
  for (const [round, requests] of rounds.flat().entries()) {
    const durations = requests.map(({ start, end }) => requestTime(end - start, network));
    elapsed_us = onLanes(durations, network.connections, elapsed_us, (index, connection, start_us) =>
      Object.assign(requests[index] ?? {}, { round, connection, start_us, end_us: start_us + (durations[index] ?? 0) }),
    );
  }
  const requests = rounds.flat(2);
  return { requests, bytes: requests.reduce((sum, { start, end }) => sum + end - start, 0), elapsed_us };
}

/** Real requests, from the first one's start, each on the lowest lane that was free. */
export function traceOf(measured: TableRequest[]): TableTrace {
  const sorted = measured.toSorted((a, b) => a.start_us - b.start_us);
  const origin = sorted[0]?.start_us ?? 0;
  const freeAt: number[] = [];
  const files = new Map<string, number>();
  const requests = sorted.map((request, id) => {
    const [start_us, end_us] = [request.start_us - origin, request.end_us - origin];
    const free = freeAt.findIndex((time) => time <= start_us);
    const connection = free < 0 ? freeAt.length : free;
    freeAt[connection] = end_us;
    const file = files.get(request.source) ?? files.size;
    files.set(request.source, file);
    return { ...request, id, file, connection, start_us, end_us, headers_us: null };
  });
  return {
    requests,
    bytes: requests.reduce((sum, { bytes = 0 }) => sum + bytes, 0),
    elapsed_us: Math.max(0, ...freeAt),
  };
}
