import { proxy, type Remote, wrap } from "comlink";
import { create } from "zustand";
import type { CallOptions, Cost, TrafficTotals } from "../../lib/index.ts";
import { failure, internalFailure, UnderlayError } from "../../lib/index.ts";
import type { CallEvent, Envelope, Listener, Outcome } from "./messages.ts";
import type { WorkerApi } from "./worker.ts";

export interface CostQuestion {
  cost: Cost;
  answer(yes: boolean): void;
}

/** All that has been read of one file. */
export interface Reads extends Pick<TrafficTotals, "requests" | "bytes" | "pending"> {
  includesRuns: boolean;
}

export const NO_READS: Reads = { requests: 0, bytes: 0, pending: 0, includesRuns: false };

interface EngineState {
  /** Calls on a remote file that wait for the user to agree to a large read. */
  questions: CostQuestion[];
  /** The totals of each session's own log, by its id. */
  traffic: Record<number, TrafficTotals>;
  /** By a file's id: its own reads and those of its runs, in this worker and in earlier ones. */
  reads: Record<number, Reads>;
  /** One entry for each time that the worker died. */
  deaths: { reason: string; at: number }[];
}

export const useEngine = create<EngineState>(() => ({ questions: [], traffic: {}, reads: {}, deaths: [] }));

function countTraffic(session: number, file: number, totals: TrafficTotals): void {
  useEngine.setState(({ traffic, reads }) => {
    const counted = traffic[session] ?? NO_READS;
    const old = reads[file] ?? NO_READS;
    const sum = (key: "requests" | "bytes" | "pending") => old[key] + totals[key] - counted[key];
    const includesRuns = old.includesRuns || session !== file;
    return {
      traffic: { ...traffic, [session]: totals },
      reads: {
        ...reads,
        [file]: { requests: sum("requests"), bytes: sum("bytes"), pending: sum("pending"), includesRuns },
      },
    };
  });
}

function askUser(cost: Cost, ended: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      useEngine.setState(({ questions }) => ({ questions: questions.filter((other) => other.answer !== answer) }));
      resolve(yes);
    };
    useEngine.setState(({ questions }) => ({ questions: [...questions, { cost, answer }] }));
    void ended.then(() => answer(false));
  });
}

interface PendingCall {
  options: CallOptions<never>;
  ended: Promise<unknown>;
  reject(error: unknown): void;
}

async function deliver({ options, ended }: PendingCall, event: CallEvent): Promise<unknown> {
  switch (event.type) {
    case "progress":
      return options.onProgress?.(event.progress);
    case "lines":
      return void (await options.onLines?.(event.lines as never[]));
    case "bulk":
      return void (await options.onBulk?.(event.bytes));
    case "fault":
      return options.onFault?.(event.fault);
    case "warning":
      return options.onWarning?.(event.warning);
    case "cost":
      return options.confirm ? options.confirm(event.cost) : askUser(event.cost, ended);
  }
}

/** One worker's life, and the calls under way in it. */
export class Connection {
  alive = true;
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly api: Remote<WorkerApi> = wrap<WorkerApi>(this.#worker);
  readonly #calls = new Map<number, PendingCall>();
  #nextCall = 0;

  constructor() {
    const listener: Listener = {
      onCall: async (id, event) => {
        const call = this.#calls.get(id);
        return call && deliver(call, event).catch(call.reject);
      },
      onTraffic: (session, file, totals) => this.alive && countTraffic(session, file, totals),
    };
    this.#worker.onerror = (event) => this.#die(event.message || "its script could not be loaded");
    // A worker that is killed fires no event, but it does let go of its locks.
    const lock = `underlay-worker-${Math.random()}`;
    void this.api
      .connect(proxy(listener), lock)
      .then(() => navigator.locks.request(lock, () => this.#die("the browser ended it")));
  }

  send<Value>(
    session: number,
    options: CallOptions<never>,
    post: (envelope: Envelope) => Promise<Outcome<Value>>,
  ): Promise<Value> {
    const call = this.#nextCall++;
    const { signal } = options;
    let reject: (error: unknown) => void = () => {};
    const abort = () => reject(signal?.reason);
    const result = new Promise<Value>((resolve, rejectResult) => {
      reject = (error) => {
        if (this.alive) void this.api.cancel(call);
        rejectResult(error);
      };
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      post({ call, session, lines: Boolean(options.onLines), bulk: Boolean(options.onBulk) }).then((outcome) => {
        if ("value" in outcome) return resolve(outcome.value);
        if ("fault" in outcome) return rejectResult(new UnderlayError(outcome.fault));
        rejectResult(internalFailure(`the reader crashed: ${outcome.crash}`, "crashed"));
        this.#die(outcome.crash);
      }, rejectResult);
    });
    const forget = () => {
      this.#calls.delete(call);
      signal?.removeEventListener("abort", abort);
    };
    this.#calls.set(call, { options, reject, ended: result.then(forget, forget) });
    return result;
  }

  #die(reason: string): void {
    if (!this.alive) return;
    this.alive = false;
    this.#worker.terminate();
    const stopped = failure("source", "worker-stopped", "The reader stopped before it had finished this.");
    for (const call of this.#calls.values()) call.reject(stopped);
    useEngine.setState(({ deaths, reads }) => ({
      deaths: [...deaths, { reason, at: performance.now() }],
      // The next worker's logs start empty, and nothing is under way any more.
      traffic: {},
      reads: Object.fromEntries(Object.entries(reads).map(([file, old]) => [file, { ...old, pending: 0 }])),
    }));
  }
}

// Started with the page, so that the module is compiled by the time that a file is chosen.
let current = new Connection();

/** The living connection; a dead worker is replaced. */
export function connection(): Connection {
  if (!current.alive) current = new Connection();
  return current;
}
