import type { MissingRange, Span } from "./protocol/index.ts";
import type { Source } from "./source.ts";
import { overlaps, subtract } from "./spans.ts";

/** What a browser allows one HTTP/1.1 origin. Queueing here keeps the wait out of the measured latency. */
export const DEFAULT_CONNECTIONS = 6;

interface Flight extends Span {
  /** Never rejects: a job that waited on a failed read just asks for the bytes again. */
  landed: Promise<unknown>;
}

type Deliver = (start: number, bytes: Uint8Array) => void;

/** Shares a source's connections among jobs, so that no two of them fetch the same byte at once. */
export class Pool {
  readonly #source: Source;
  readonly #flights = new Set<Flight>();
  /** For each round under way, the reads of other rounds since it was planned. */
  readonly #rounds = new Set<Flight[]>();
  readonly #queue: (() => void)[] = [];
  #busy = 0;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Fetches one round. The first failure stops the rest of it. */
  async fetch(needs: MissingRange[], connections: number | null, outer: AbortSignal, deliver: Deliver): Promise<void> {
    const lanes = Math.max(1, connections ?? DEFAULT_CONNECTIONS);
    const round = this.#source.traffic.nextRound();
    const others = [...this.#flights];
    const stop = new AbortController();
    const abort = () => stop.abort(outer.reason);
    const { signal } = stop;

    const read = async (need: MissingRange) => {
      // A signal for each read, since Node takes many listeners on one for a leak.
      const done = this.#source.read(need, { round, signal: AbortSignal.any([signal]) }).then((bytes) => {
        signal.throwIfAborted();
        deliver(need.start, bytes);
      });
      const flight = { start: need.start, end: need.end, landed: done.catch(() => {}) };
      this.#flights.add(flight);
      for (const seen of this.#rounds) if (seen !== others) seen.push(flight);
      await done.finally(() => this.#flights.delete(flight));
    };
    const queue = needs.values();
    const awaited = new Set<Promise<unknown>>();
    const work = async () => {
      for (const need of queue) {
        await this.#withConnection(lanes, async () => {
          for (let [part] = subtract(need, others); part; [part] = subtract({ ...need, start: part.end }, others)) {
            signal.throwIfAborted();
            await read({ ...need, ...part });
          }
        });
        for (const flight of others) if (overlaps(flight, need)) awaited.add(flight.landed);
      }
    };

    outer.throwIfAborted();
    outer.addEventListener("abort", abort);
    this.#rounds.add(others);
    try {
      const workers = Array.from({ length: Math.min(lanes, needs.length) }, work);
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

  async #withConnection(lanes: number, use: () => Promise<void>): Promise<void> {
    if (this.#busy < Math.max(lanes, DEFAULT_CONNECTIONS)) this.#busy++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      await use();
    } finally {
      const next = this.#queue.shift();
      if (next) next();
      else this.#busy--;
    }
  }
}
