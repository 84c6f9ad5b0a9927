import type { Core } from "../../wasm/load.ts";
import { CLOSED, failure, internalFailure, UnderlayError } from "../error.ts";
import type {
  FileRange,
  LineOf,
  MissingRange,
  OpenParams,
  OperationName,
  ParamsOf,
  ResultOf,
  Step,
} from "../protocol.ts";
import type { Source } from "../source.ts";
import { lengthOf } from "../spans.ts";
import type { Traffic } from "../traffic.ts";
import { formatBytes } from "../units.ts";
import { deliver } from "./connection.ts";
import { Consent } from "./consent.ts";
import { Lanes, lanesFor, type Workers } from "./lanes.ts";
import type { CallOptions } from "./messages.ts";
import { Pool } from "./pool.ts";
import { Subjobs } from "./subjobs.ts";

const TURN_MILLISECONDS = 20;

export interface JobOptions<Line = never> extends CallOptions<Line> {
  /** The second file of `diff` and `recover`, in the same engine. */
  other?: Session;
  /** Do only this share of the job. */
  subjob?: string;
  /** Shared by a job and the subjobs of it that run on this thread. */
  consent?: Consent;
}

/** Lets other calls and cancellation in. A timer would be clamped to a millisecond or more. */
export function yieldTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Memory in the core, to fill and then commit. */
export function reserve(core: Core, length: number): Uint8Array {
  const view = core.reserve(length);
  if (view.length === length) return view;
  throw failure("unsupported", "out-of-memory", `There is not enough memory to hold ${formatBytes(length)} more.`);
}

/** A source and the engine's view of it. Call "open" first; any number of calls may be under way at once. */
export class Session {
  readonly source: Source;
  readonly #core: Core;
  readonly #file: number;
  readonly #workers: Workers | undefined;
  readonly #pool: Pool;
  readonly #life = new AbortController();
  /** How the file was last opened, for workers to open it alike. */
  #opening: OpenParams = {};

  /** Closing the session closes the source. Without `workers`, the subjobs of a large job run on this thread. */
  constructor(core: Core, source: Source, workers?: Workers) {
    this.source = source;
    this.#core = core;
    this.#file = core.add(source.size, source.remote);
    this.#workers = workers;
    this.#pool = new Pool(source);
  }

  get traffic(): Traffic {
    return this.source.traffic;
  }

  /** Rejects with UnderlayError, or on cancellation with the signal's reason. */
  async call<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    options: JobOptions<LineOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    const { other, subjob } = options;
    const ended = new AbortController();
    const signals = [ended.signal, this.#life.signal, (other ?? this).#life.signal, options.signal];
    const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    signal.throwIfAborted();
    if (op === "open")
      this.#opening = { ...(params as OpenParams), keys: (params as OpenParams).keys ?? this.source.keys };
    const isRemote = this.source.remote || other?.source.remote;
    const consent = options.consent ?? new Consent(isRemote ? options.confirm : undefined, signal);
    const lanes = new Lanes(this.#workers, this.source, {
      op,
      params,
      opening: this.#opening,
      read: (range) => this.#readForWorker(range, consent, signal),
      runHere: (subjob, options) => this.call(op, params, { ...options, subjob, consent }) as Promise<unknown>,
    });
    const request = JSON.stringify(op === "open" ? this.#opening : params);
    // Twice as many subjobs as lanes, so that a lane that ends early has another to go on with.
    const lookahead = 2 * lanesFor(this.#workers, this.source);
    const job = this.#core.start(this.#file, other ? other.#file : 0, op, request, subjob ?? "", lookahead);
    let isSound = true;
    try {
      return (await this.#run(job, new Subjobs(lanes, signal), { ...options, signal, consent })) as ResultOf<Name>;
    } catch (error) {
      // After a trap, another call into the module could trap too and hide the first.
      isSound = !(error instanceof WebAssembly.RuntimeError);
      throw error;
    } finally {
      ended.abort(null);
      lanes.stop();
      if (isSound) this.#core.cancel(job);
    }
  }

  /** Cancels every call under way. */
  close(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort(CLOSED);
    this.source.close();
    this.#core.remove(this.#file);
  }

  async #run(job: number, subjobs: Subjobs, options: JobOptions & { signal: AbortSignal; consent: Consent }) {
    const { signal, consent } = options;
    let turnStart = performance.now();
    for (;;) {
      signal.throwIfAborted();
      const step: Step = JSON.parse(this.#core.step(job));
      const bytes = this.#core.bulk().slice();
      consent.announced = step.cost ?? consent.announced;
      // Before the output that they spoil, since writing that may end the command: its reader may have gone.
      for (const fault of step.faults) await options.onFault?.(fault);
      for (const warning of step.warnings) if (subjobs.isNews(warning)) options.onWarning?.(warning);
      if (bytes.length > 0) await deliver({ type: "bulk", bytes }, options, signal);
      if (step.fault)
        throw step.fault.kind === "internal" ? internalFailure(step.fault.message) : new UnderlayError(step.fault);
      if (step.status === "done") return step.result;

      if (step.drops_subjobs) subjobs.drop();
      for (const subjob of step.subjobs) subjobs.start(subjob);
      if (step.progress) options.onProgress?.(step.progress);
      if (step.status === "wait") this.#core.deliver(job, await subjobs.next(options, step.progress));
      if (step.status === "need") {
        await consent.require(step.ranges);
        const sessions = [...new Set([this, options.other ?? this])];
        await Promise.all(sessions.map((each) => each.#supply(job, step.ranges, step.connections, signal)));
      }
      if (step.status === "progress" || performance.now() - turnStart > TURN_MILLISECONDS) {
        await yieldTurn();
        turnStart = performance.now();
      }
    }
  }

  async #supply(job: number, all: FileRange[], connections: number | undefined, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const ranges = all.filter(({ file }) => file === this.#file);
    if (this.source.readInto) {
      const round = this.traffic.nextRound();
      for (const range of ranges) {
        this.source.readInto(reserve(this.#core, lengthOf(range)), range, round);
        this.#core.commit(job, this.#file, range.start);
      }
      return;
    }
    await this.#pool.fetch(ranges, connections, signal, (start, bytes) => {
      reserve(this.#core, bytes.length).set(bytes);
      this.#core.commit(job, this.#file, start);
    });
  }

  /** Workers read through this thread, so that credentials, retries and the log of requests stay in one place. */
  async #readForWorker(range: MissingRange, consent: Consent, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    signal.throwIfAborted();
    const cached = this.#core.lend(this.#file, range.start, range.end);
    if (cached.length > 0) return cached.slice();
    await consent.require([range]);
    return this.#pool.read(range, signal);
  }
}
