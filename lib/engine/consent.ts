import { sourceFailure } from "../error.ts";
import type { Cost, MissingRange } from "../protocol.ts";
import { lengthOf } from "../spans.ts";
import { formatBytes } from "../units.ts";
import type { Handlers } from "./messages.ts";

/** A call on a remote source asks before it moves more than this. */
export const CONFIRM_BYTES = 4_000_000;

/** Adds up what one call and its subjobs fetch, and asks once before that is much. */
export class Consent {
  readonly #confirm: Handlers["confirm"];
  readonly #signal: AbortSignal;
  #asked = 0;
  #answer: boolean | Promise<boolean> | undefined;
  /** What the job expects to read in all. */
  announced: Cost | undefined;

  constructor(confirm: Handlers["confirm"], signal: AbortSignal) {
    this.#confirm = confirm;
    this.#signal = signal;
  }

  async require(ranges: MissingRange[]): Promise<void> {
    this.#asked += ranges.reduce((sum, range) => sum + lengthOf(range), 0);
    const soFar = { what: ranges[0]?.why ?? "", bytes: this.#asked };
    const cost = this.announced && this.announced.bytes >= soFar.bytes ? this.announced : soFar;
    if (!this.#confirm || cost.bytes <= CONFIRM_BYTES) return;
    this.#answer ??= this.#confirm(cost, this.#signal);
    if (!(await this.#answer))
      throw sourceFailure("declined", `Not read: it takes ${formatBytes(cost.bytes)} or more.`);
  }
}
