import type { CallOptions } from "./engine/messages.ts";
import { failure } from "./error.ts";
import { parseLines } from "./json-lines.ts";
import { Queue } from "./queue.ts";

/** @internal */
export type Run<Summary> = (options: Pick<CallOptions, "signal" | "onBulk">) => Promise<Summary>;

/**
 * What a command prints as JSON Lines. Nothing is read until it is iterated, reading keeps only a little ahead of the
 * loop, and leaving the loop stops it. Each loop reads afresh.
 */
export class Lines<Line, Summary = unknown> implements AsyncIterable<Line> {
  readonly #run: Run<Summary>;
  readonly #parse: (bytes: Uint8Array) => Line[];
  readonly #throwIfEnded: () => void;
  #ended: { summary: Summary } | undefined;

  /** @internal `throwIfEnded` keeps lines that were read ahead from a loop that has been cancelled. */
  constructor(run: Run<Summary>, throwIfEnded: () => void, parse: (bytes: Uint8Array) => Line[] = parseLines) {
    this.#run = run;
    this.#throwIfEnded = throwIfEnded;
    this.#parse = parse;
  }

  /** What is known only after the last line, such as how much a check covered. */
  get summary(): Summary {
    if (!this.#ended) throw failure("misuse", "unfinished", "There is no summary until the last line has been read.");
    return this.#ended.summary;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Line> {
    for await (const batch of this.batches()) {
      for (const line of batch) {
        this.#throwIfEnded();
        yield line;
      }
    }
  }

  /** Many lines at a time, which is quicker than one by one. */
  async *batches(): AsyncGenerator<Line[]> {
    for await (const bytes of this.json()) yield this.#parse(bytes);
  }

  /** The UTF-8 that `--json` prints, in pieces of whole lines. It is the quickest form. */
  async *json(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const queue = new Queue<Uint8Array<ArrayBuffer>>(1);
    const stop = new AbortController();
    this.#run({ signal: stop.signal, onBulk: (bytes) => queue.push(bytes) }).then(
      (summary) => {
        this.#ended = { summary };
        queue.end("done");
      },
      (error: unknown) => queue.end({ error }),
    );
    try {
      for await (const bytes of queue) {
        this.#throwIfEnded();
        yield bytes;
      }
    } finally {
      stop.abort();
      queue.end("done");
    }
  }

  async toArray(): Promise<Line[]> {
    const batches: Line[][] = [];
    for await (const batch of this.batches()) batches.push(batch);
    return batches.flat() as Line[];
  }
}
