import type { MissingRange, Span } from "../protocol.ts";
import type { Source } from "../source.ts";
import { overlaps, subtract } from "../spans.ts";

/** What a browser allows one HTTP/1.1 origin. Queueing here keeps the wait out of the measured latency. */
export const DEFAULT_CONNECTIONS = 6;

interface PendingRead extends Span {
  /** Never rejects: a job that waited on a failed read just asks for the bytes again. */
  ended: Promise<unknown>;
}

type Deliver = (start: number, bytes: Uint8Array) => void;

/** Shares a source's connections among jobs, so that no two of them fetch the same byte at once. */
export class Pool {
  readonly #source: Source;
  readonly #pending = new Set<PendingRead>();
  /** For each round under way, the reads of other rounds since it was planned. */
  readonly #rounds = new Set<PendingRead[]>();
  readonly #queue: (() => void)[] = [];
  #busy = 0;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Fetches one round. The first failure stops the rest of it. */
  async fetch(
    ranges: MissingRange[],
    connections: number | undefined,
    outer: AbortSignal,
    deliver: Deliver,
  ): Promise<void> {
    const limit = Math.max(1, connections ?? DEFAULT_CONNECTIONS);
    const round = this.#source.traffic.nextRound();
    const others = [...this.#pending];
    const stop = new AbortController();
    const abort = () => stop.abort(outer.reason);
    const { signal } = stop;

    const read = async (range: MissingRange) => {
      // A signal for each read, since Node takes many listeners on one for a leak.
      const done = this.#source.read(range, { round, signal: AbortSignal.any([signal]) }).then((bytes) => {
        signal.throwIfAborted();
        deliver(range.start, bytes);
      });
      const pending = { start: range.start, end: range.end, ended: done.catch(() => {}) };
      this.#pending.add(pending);
      for (const seen of this.#rounds) if (seen !== others) seen.push(pending);
      await done.finally(() => this.#pending.delete(pending));
    };
    const queue = ranges.values();
    const awaited = new Set<Promise<unknown>>();
    const work = async () => {
      for (const range of queue) {
        await this.#withConnection(limit, async () => {
          for (let [part] = subtract(range, others); part; [part] = subtract({ ...range, start: part.end }, others)) {
            signal.throwIfAborted();
            await read({ ...range, ...part });
          }
        });
        for (const pending of others) if (overlaps(pending, range)) awaited.add(pending.ended);
      }
    };

    outer.throwIfAborted();
    outer.addEventListener("abort", abort);
    this.#rounds.add(others);
    try {
      const workers = Array.from({ length: Math.min(limit, ranges.length) }, work);
      const aborted = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      await Promise.race([Promise.all(workers).then(() => Promise.all(awaited)), aborted]);
    } catch (error) {
      stop.abort();
      throw error;
    } finally {
      this.#rounds.delete(others);
      outer.removeEventListener("abort", abort);
    }
  }

  /** One range for a caller that keeps no cache here, so it has no use for another job's read of the same bytes. */
  read(range: MissingRange, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    return this.#withConnection(DEFAULT_CONNECTIONS, () =>
      this.#source.read(range, { round: this.#source.traffic.nextRound(), signal: AbortSignal.any([signal]) }),
    );
  }

  async #withConnection<Result>(limit: number, use: () => Promise<Result>): Promise<Result> {
    if (this.#busy < Math.max(limit, DEFAULT_CONNECTIONS)) this.#busy++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      return await use();
    } finally {
      const next = this.#queue.shift();
      if (next) next();
      else this.#busy--;
    }
  }
}
