import type { MissingRange, TracedRequest, Transfer } from "./protocol.ts";

/** A real request. `end_us` equals `start_us` while it is pending, and `connection` is the lowest lane that was free. */
export type MeasuredRequest = TracedRequest & Transfer;

export interface TrafficTotals {
  requests: number;
  bytes: number;
  pending: number;
  failed: number;
  /** When the last request ended. */
  elapsed_us: number;
}

/** The log of what a source really read. */
export class Traffic {
  readonly totals: TrafficTotals = { requests: 0, bytes: 0, pending: 0, failed: 0, elapsed_us: 0 };
  readonly #capacity: number;
  readonly #listeners = new Set<(request: MeasuredRequest) => void>();
  readonly #busyLanes: boolean[] = [];
  #requests: MeasuredRequest[] = [];
  #origin: number | undefined;
  #round = -1;

  /** Only the latest `capacity` requests are kept; the totals count them all. */
  constructor(capacity = 10_000) {
    this.#capacity = capacity;
  }

  get requests(): MeasuredRequest[] {
    return this.#requests.slice(-this.#capacity);
  }

  /** The listener hears of each request twice, as it starts and as it ends. Returns the way to stop. */
  subscribe(listener: (request: MeasuredRequest) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The number for a set of requests that starts now. A round in which nothing was asked is given out again. */
  nextRound(): number {
    return this.#round + 1;
  }

  now(): number {
    const now = performance.now();
    this.#origin ??= now;
    return Math.round((now - this.#origin) * 1000);
  }

  begin(method: MeasuredRequest["method"], { start, end, phase, why }: MissingRange, round: number): MeasuredRequest {
    const free = this.#busyLanes.indexOf(false);
    const connection = free < 0 ? this.#busyLanes.length : free;
    const now = this.now();
    const request: MeasuredRequest = {
      id: this.totals.requests++,
      method,
      start,
      end,
      phase,
      round,
      connection,
      start_us: now,
      end_us: now,
      why,
      file: 0,
      state: "pending",
      bytes: 0,
      headers_us: null,
      error: null,
    };
    this.#busyLanes[connection] = true;
    this.#round = Math.max(this.#round, round);
    this.totals.pending++;
    if (this.#requests.push(request) >= 2 * this.#capacity) this.#requests = this.requests;
    for (const listener of this.#listeners) listener(request);
    return request;
  }

  /** Logs a read that another thread has just finished. */
  add(other: MeasuredRequest): void {
    const request = this.begin(other.method, other, this.nextRound());
    request.bytes = other.bytes;
    request.start_us = Math.max(0, request.start_us - (other.end_us - other.start_us));
    this.finish(request, other.state === "done" ? "done" : "failed", other.error);
  }

  /** Set `request.bytes` first. */
  finish(request: MeasuredRequest, state: "done" | "failed" | "cancelled", error: string | null = null): void {
    request.state = state;
    request.error = error;
    request.end_us = this.totals.elapsed_us = this.now();
    this.#busyLanes[request.connection] = false;
    this.totals.pending--;
    this.totals.bytes += request.bytes;
    if (state === "failed") this.totals.failed++;
    for (const listener of this.#listeners) listener(request);
  }
}

/**
 * Reports the totals as requests start and end, and as a long one's bytes arrive, a dozen times a second at most.
 * The function that it returns makes the last report at once, for a file that is being closed.
 */
export function watchTotals(traffic: Traffic, report: (totals: TrafficTotals) => void): () => void {
  const pending = new Set<MeasuredRequest>();
  const bytesSoFar = () => [...pending].reduce((sum, { bytes }) => sum + bytes, traffic.totals.bytes);
  let timer: ReturnType<typeof setTimeout> | undefined;
  function reportSoon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      report({ ...traffic.totals, bytes: bytesSoFar() });
      if (pending.size > 0) reportSoon();
    }, 80);
  }
  const unsubscribe = traffic.subscribe((request) => {
    if (request.state === "pending") pending.add(request);
    else pending.delete(request);
    reportSoon();
  });
  return () => {
    unsubscribe();
    clearTimeout(timer);
    report({ ...traffic.totals, bytes: bytesSoFar(), pending: 0 });
  };
}
