import type { Core, Engine } from "../wasm/load.ts";
import { failure, internalFailure, sourceFailure, UnderlayError } from "./error.ts";
import { Pool } from "./pool.ts";
import type {
  Cost,
  Fault,
  LineOf,
  MissingRange,
  OperationName,
  ParamsOf,
  Progress,
  ResultOf,
  Step,
} from "./protocol/index.ts";
import type { Source, SourceOptions } from "./source.ts";
import { lengthOf } from "./spans.ts";
import type { Traffic } from "./traffic.ts";
import { formatBytes } from "./units.ts";

/** A call on a remote source asks before it moves more than this. */
export const CONFIRM_BYTES = 4_000_000;
const TURN_MILLISECONDS = 20;

export interface CallOptions<Line = unknown> {
  /** The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** A copy of a step's bulk bytes, to keep. The job waits for a returned promise. */
  onBulk?(bytes: Uint8Array<ArrayBuffer>): unknown;
  /** The same bytes, parsed as JSON Lines. The job waits for a returned promise. */
  onLines?(lines: Line[]): unknown;
  /** A fault that was worked around, and spoils the output. */
  onFault?(fault: Fault): void;
  onWarning?(warning: string): void;
  /** Asked at most once. On false the call fails with the code "declined". Left out, the answer is yes. */
  confirm?(cost: Cost): boolean | Promise<boolean>;
}

/** Lets other calls and cancellation in. A timer would be clamped to a millisecond or more. */
function yieldTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

function parseLines<Line>(bytes: Uint8Array): Line[] {
  const lines = new TextDecoder().decode(bytes).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Requests are typed, so one that the core cannot make sense of is a bug too. */
function errorOf(fault: Fault): UnderlayError {
  const isBug = fault.kind === "internal" || fault.code === "malformed-request";
  return isBug ? internalFailure(fault.message) : new UnderlayError(fault);
}

/** A module has one engine, so that its files share a budget of memory and a job can read two of them. */
const engines = new WeakMap<Core, { engine: Engine; sessions: Map<number, Session> }>();

/** A source and the core's view of it. Call "open" first; any number of calls may be under way at once. */
export class Session {
  readonly source: Source;
  /** Names this file in the parameters of another session's call. */
  readonly id: number;
  readonly #core: Core;
  readonly #engine: Engine;
  readonly #sessions: Map<number, Session>;
  readonly #pool: Pool;
  readonly #calls = new Set<AbortController>();
  #closed = false;

  /** Closing the session closes the source. */
  constructor(core: Core, source: Source) {
    this.source = source;
    this.#core = core;
    const shared = engines.get(core) ?? { engine: new core.Engine(), sessions: new Map() };
    engines.set(core, shared);
    this.#engine = shared.engine;
    this.#sessions = shared.sessions;
    this.id = this.#engine.add(source.size, source.remote);
    this.#sessions.set(this.id, this);
    this.#pool = new Pool(source);
  }

  get traffic(): Traffic {
    return this.source.traffic;
  }

  /** For a measured run: the same file with nothing cached and an empty log. It ranges its own "open" and `close`. */
  async fresh(options?: SourceOptions): Promise<Session> {
    return new Session(this.#core, await this.source.reopen(options));
  }

  /** Rejects with UnderlayError, or on cancellation with the signal's reason. */
  async call<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    options: CallOptions<LineOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    options.signal?.throwIfAborted();
    if (this.#closed) throw new DOMException("The file was closed.", "AbortError");
    const keys = op === "open" ? { keys: (params as ParamsOf<"open">).keys ?? this.source.keys } : {};
    const job = this.#engine.start(this.id, JSON.stringify({ ...params, ...keys, op }));
    const call = new AbortController();
    const abort = () => call.abort(options.signal?.reason);
    options.signal?.addEventListener("abort", abort);
    this.#calls.add(call);
    try {
      return await this.#run(job, call.signal, options);
    } catch (error) {
      // After a trap, another call into the module could trap too and hide the first.
      if (!(error instanceof WebAssembly.RuntimeError)) this.#engine.cancel(job);
      throw error;
    } finally {
      this.#calls.delete(call);
      options.signal?.removeEventListener("abort", abort);
    }
  }

  /** Cancels every call under way. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const call of this.#calls) call.abort();
    this.#sessions.delete(this.id);
    this.#engine.remove(this.id);
    this.source.close();
  }

  async #run<Result, Line>(job: number, signal: AbortSignal, options: CallOptions<Line>): Promise<Result> {
    let { confirm } = options;
    let reading: Session | undefined;
    let asked = 0;
    let turnStart = performance.now();
    for (;;) {
      signal.throwIfAborted();
      const step: Step<Result> = JSON.parse(this.#engine.step(job));
      const bulk = options.onBulk || options.onLines ? this.#engine.bulk().slice() : undefined;
      // Before the output that they spoil, since writing that may end the command: its reader may have gone.
      for (const fault of step.faults) options.onFault?.(fault);
      for (const warning of step.warnings) options.onWarning?.(warning);
      if (bulk?.length) {
        if (options.onLines) await options.onLines(parseLines(bulk));
        await options.onBulk?.(bulk);
      }
      if (step.status === "done") return step.result;
      if (step.status === "failed") throw errorOf(step.fault);
      if (step.status === "progress") options.onProgress?.(step.progress);
      else {
        // A step's ranges are all of one file. Each file's cost is a question of its own.
        const owner = this.#sessions.get(step.ranges[0]?.file ?? this.id);
        if (!owner) continue;
        if (owner !== reading) [reading, asked, confirm] = [owner, 0, options.confirm];
        asked += step.ranges.reduce((sum, range) => sum + lengthOf(range), 0);
        const cost =
          step.cost && step.cost.bytes >= asked ? step.cost : { what: step.ranges[0]?.why ?? "", bytes: asked };
        if (confirm && owner.source.remote && cost.bytes > CONFIRM_BYTES) {
          if (!(await confirm(cost)))
            throw sourceFailure("declined", `Not read: it takes ${formatBytes(cost.bytes)} or more.`);
          confirm = undefined;
        }
        await owner.#supply(job, step.ranges, step.connections, signal);
      }
      if (step.status === "progress" || performance.now() - turnStart > TURN_MILLISECONDS) {
        await yieldTurn();
        turnStart = performance.now();
      }
    }
  }

  async #supply(job: number, ranges: MissingRange[], connections: number | null, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.source.readInto) {
      const round = this.traffic.nextRound();
      for (const range of ranges) {
        this.source.readInto(this.#reserve(lengthOf(range)), range, round);
        this.#engine.commit(job, this.id, range.start);
      }
      return;
    }
    await this.#pool.fetch(ranges, connections, signal, (start, bytes) => {
      this.#reserve(bytes.length).set(bytes);
      this.#engine.commit(job, this.id, start);
    });
  }

  #reserve(length: number): Uint8Array {
    const view = this.#engine.reserve(length);
    if (view.length === length) return view;
    throw failure("unsupported", "out-of-memory", `There is not enough memory to hold ${formatBytes(length)} more.`);
  }
}
