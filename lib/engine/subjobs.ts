import { internalFailure } from "../error.ts";
import type { Progress, Subjob } from "../protocol.ts";
import { Queue } from "../queue.ts";
import { deliver } from "./connection.ts";
import type { Lanes } from "./lanes.ts";
import type { CallEvent, CallOptions } from "./messages.ts";

/** The output that a subjob may produce while those before it are still being passed on. */
const BUFFERED_BYTES = 32 * 2 ** 20;

type SubjobEvent = Exclude<CallEvent, { type: "cost" }> | { type: "result"; result: unknown };

interface StartedSubjob {
  weight: number;
  events: Queue<SubjobEvent>;
  stop: AbortController;
}

/** The subjobs of a job that are under way. They run in any order, and are heard in the order in which they started. */
export class Subjobs {
  readonly #lanes: Lanes;
  readonly #signal: AbortSignal;
  readonly #started: StartedSubjob[] = [];
  readonly #said = new Set<string>();

  constructor(lanes: Lanes, signal: AbortSignal) {
    this.#lanes = lanes;
    this.#signal = signal;
  }

  start({ assignment, weight }: Subjob): void {
    const events = new Queue<SubjobEvent>(BUFFERED_BYTES);
    const stop = new AbortController();
    const signal = AbortSignal.any([this.#signal, stop.signal]);
    signal.onabort = () => events.end({ error: signal.reason });
    const options: CallOptions = {
      signal,
      onBulk: (bytes) => events.push({ type: "bulk", bytes }, bytes.length),
      onFault: (fault) => void events.push({ type: "fault", fault }),
      onWarning: (warning) => void events.push({ type: "warning", warning }),
      onProgress: (progress) => void events.push({ type: "progress", progress }),
    };
    this.#lanes
      .run(assignment, options)
      .then(
        (result) => void events.push({ type: "result", result }),
        (error: unknown) => events.end({ error }),
      )
      .finally(() => {
        signal.onabort = null;
      });
    this.#started.push({ weight, events, stop });
  }

  drop(): void {
    for (const { stop } of this.#started.splice(0)) stop.abort();
  }

  /** Neighbouring subjobs meet the same damaged page, and every subjob has the same remarks on the query. */
  isNews(said: string): boolean {
    return this.#said.size < this.#said.add(said).size;
  }

  /** Passes on what the oldest subjob gives, and returns its result. `before` is the job's progress up to that subjob. */
  async next(options: CallOptions, before: Progress | undefined): Promise<string> {
    const oldest = this.#started[0];
    if (!oldest) throw internalFailure("a job waits for a subjob, and has started none");
    const iterator = oldest.events[Symbol.asyncIterator]();
    for (;;) {
      this.#signal.throwIfAborted();
      // Workers do not keep a process alive, since the caller may never ask for the rest. While it waits, this does.
      const keepAlive = setInterval(() => {}, 60_000);
      const event: SubjobEvent = (await iterator.next().finally(() => clearInterval(keepAlive))).value;
      if (event.type === "result") {
        this.#started.shift();
        return event.result as string;
      }
      if (event.type === "progress") {
        const share = event.progress.done / Math.max(event.progress.total, event.progress.done, 1);
        if (before) options.onProgress?.({ ...before, done: before.done + Math.floor(oldest.weight * share) });
      } else if (
        event.type === "bulk" ||
        this.isNews(event.type === "warning" ? event.warning : JSON.stringify(event))
      ) {
        await deliver(event, options, this.#signal);
      }
    }
  }
}
