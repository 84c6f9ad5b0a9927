// One call on a table: opening its files, a few at a time, so that one that fails does not stop the rest.
import { CONFIRM_BYTES } from "../engine/consent.ts";
import type { ReadCost, ReadOptions } from "../engine/messages.ts";
import { yieldTurn } from "../engine/session.ts";
import { type HostFault, sourceFailure, UnderlayError } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import type { Opener, OpenOptions } from "../open.ts";
import type { OperationName, ParamsOf } from "../protocol.ts";
import { DEFAULT_TAIL } from "../source.ts";
import { formatBytes, plural } from "../units.ts";
import { CONCURRENT_REQUESTS, inOrder } from "./in-order.ts";
import type { TableRequest } from "./results.ts";
import type { LiveFile, Snapshot } from "./snapshot.ts";

type Open = Opener["open"];

/** @internal What differs between Node and a browser. */
export interface TableHost extends Pick<Opener, "open" | "footers"> {
  /** An engine on a thread of its own. */
  startEngine(): Pick<Opener, "open" | "stop">;
  cores: number;
}

/** What every call on one table shares. */
export interface TableContext {
  /** @internal */
  host: TableHost;
  snapshot: Snapshot;
  /** How each file is opened. */
  opening: Pick<OpenOptions, "keys" | "jobs">;
  /** For the operations that need no file. */
  blank: ParquetFile;
}

type Outcome<Value> = { live: LiveFile } & ({ value: Value } | { fault: HostFault });

interface EachOptions {
  /** For progress. */
  what: string;
  /** The files will be wanted again, so they stay open while there is room. */
  keep?: boolean;
  /** Spread the files over workers, if there is enough to do. */
  isHeavy?: boolean;
  /** The most that are under way at once. */
  atOnce?: number;
  /** For progress, where these files are a batch of more. */
  before?: number;
  total?: number;
}

/** What may be kept open between two passes. Within these limits a footer is fetched once. */
const KEPT = { files: 4000, bytes: 64 * 2 ** 20 };
/** Less than this takes no longer than starting workers does. A larger file divides its own work among workers. */
const BYTES_FOR_WORKERS = 16 * 2 ** 20;
/** With this many files under way for each, a worker has the next one ready. */
const FILES_A_WORKER = 4;
const TURN_MILLISECONDS = 50;

export const totalSize = (files: { size: number }[]) => files.reduce((sum, { size }) => sum + size, 0);

/** The fault, with the name of its file. */
export function inFile({ source }: LiveFile, fault: HostFault): HostFault {
  return { ...fault, source, message: fault.message.includes(source) ? fault.message : `${source}: ${fault.message}` };
}

/** A mistake of the caller's, or a bug, would fail every file alike. A literal may fail in one file's type alone. */
function isOneFilesFault(error: unknown): error is UnderlayError {
  if (!(error instanceof UnderlayError) || error.code === "declined") return false;
  return (error.kind !== "misuse" || error.code === "bad-condition") && error.kind !== "internal";
}

export class Reading {
  readonly context: TableContext;
  readonly options: ReadOptions;
  /** The sources that have been reported as unreadable. */
  readonly unreadable: string[] = [];
  /** With a strategy: the real requests, timed by `performance.now`. */
  readonly measured: TableRequest[] = [];
  readonly #strategy: OpenOptions["strategy"];
  readonly #kept = new Map<LiveFile, ParquetFile>();
  readonly #failed = new Map<LiveFile, HostFault>();
  readonly #openedAt = new WeakMap<ParquetFile, number>();
  readonly #warned = new Set<string>();
  #keptBytes = 0;
  #consent: Promise<boolean> | undefined;

  /** @internal With a strategy, files are opened as it opens them, and their requests are logged. */
  constructor(context: TableContext, options: ReadOptions, strategy?: OpenOptions["strategy"]) {
    this.context = context;
    this.options = options;
    this.#strategy = strategy;
  }

  /** A local file costs less to open again than to hold, unless its reads are being counted. */
  get keepsFiles(): boolean {
    return this.context.snapshot.remote || this.#strategy !== undefined;
  }

  ask<Name extends OperationName>(op: Name, params: ParamsOf<Name>) {
    return this.context.blank.call(op, params, { signal: this.options.signal, onWarning: (text) => this.warn(text) });
  }

  /** Many files have the same remark, and it is made once. */
  warn(text: string, live?: LiveFile): void {
    if (this.#warned.size < this.#warned.add(text).size)
      this.options.onWarning?.(live ? `${live.source}: ${text}` : text);
  }

  /** Tells the caller that the totals lack a file, or a folder. */
  async report(fault: HostFault): Promise<void> {
    if (this.unreadable.at(-1) !== (fault.source ?? fault.message)) this.unreadable.push(fault.source ?? fault.message);
    if (!this.options.onFault) throw new UnderlayError(fault);
    await this.options.onFault(fault);
  }

  /** The handlers for a call on one file. */
  handlersFor(live: LiveFile): ReadOptions {
    return {
      signal: this.options.signal,
      onWarning: (text) => this.warn(text, live),
      onFault: (fault) => this.report(inFile(live, fault)),
      confirm: (cost) => (this.#consent ??= this.#confirm(cost)),
    };
  }

  /** States the cost of reading all of these files, or with `atMost` some part of them, if they are remote. */
  async confirmData(files: LiveFile[], what: string, atMost = false): Promise<void> {
    const cost = { what: `${what} ${plural(files.length, "file")}`, bytes: totalSize(files), atMost };
    if (!this.context.snapshot.remote || cost.bytes <= CONFIRM_BYTES) return;
    this.#consent = this.#confirm(cost);
    await this.#require(cost, this.#consent);
  }

  async confirmFooters(files: LiveFile[]): Promise<void> {
    const unread = files.filter((live) => !this.#kept.has(live));
    const bytes = totalSize(unread.map(({ size }) => ({ size: Math.min(size, DEFAULT_TAIL) })));
    const cost = { what: `the footers of ${plural(unread.length, "file")}, a request for each`, bytes };
    if (this.context.snapshot.remote && bytes > CONFIRM_BYTES && !this.#consent)
      await this.#require(cost, this.#confirm(cost));
  }

  /** Opens each file for the length of `use`, and gives the outcomes in order. A file with no schema is not a failure. */
  async *each<Value>(
    files: LiveFile[],
    { what, keep = false, isHeavy = false, atOnce, before = 0, total = files.length }: EachOptions,
    use: (file: ParquetFile, live: LiveFile) => Promise<Value> | Value,
  ): AsyncGenerator<Outcome<Value>> {
    const { host, opening, snapshot } = this.context;
    const jobs = opening.jobs ?? host.cores;
    const isSmall = ({ size }: LiveFile) => size < BYTES_FOR_WORKERS;
    const hasWorkers = isHeavy && jobs > 1 && totalSize(files.filter(isSmall)) >= BYTES_FOR_WORKERS;
    const engines = Array.from({ length: hasWorkers ? jobs : 0 }, () => host.startEngine());
    const limit = Math.max(snapshot.remote ? CONCURRENT_REQUESTS : FILES_A_WORKER, FILES_A_WORKER * engines.length);
    let large: Promise<unknown> = Promise.resolve();

    const run = (live: LiveFile, slot: number): Promise<Outcome<Value>> => {
      const attempt = (open: Open) => this.#attempt(live, open, keep, use);
      if (isHeavy && !isSmall(live)) {
        const outcome = large.then(() => attempt(host.open));
        large = outcome.catch(() => {});
        return outcome;
      }
      return attempt(engines[slot % engines.length]?.open ?? host.open).then((outcome) =>
        "fault" in outcome && outcome.fault.code === "worker-stopped" ? attempt(host.open) : outcome,
      );
    };

    let done = before;
    let turnStart = performance.now();
    try {
      for await (const outcome of inOrder(files, atOnce ?? limit, run)) {
        this.options.signal?.throwIfAborted();
        yield outcome;
        done++;
        if (performance.now() - turnStart < TURN_MILLISECONDS) continue;
        this.options.onProgress?.({ what, done, total });
        await yieldTurn();
        turnStart = performance.now();
      }
    } finally {
      for (const engine of engines) engine.stop();
    }
  }

  /** As `each`, but a file that cannot be read, or has no schema, is reported and left out. */
  async *values<Value>(
    files: LiveFile[],
    options: EachOptions,
    use: (file: ParquetFile, live: LiveFile) => Promise<Value> | Value,
  ): AsyncGenerator<[Value, LiveFile]> {
    const useReadable = async (file: ParquetFile, live: LiveFile) => {
      const { fault, readable } = file.overview;
      if (fault && !readable) throw new UnderlayError(fault);
      if (fault) await this.report(inFile(live, fault));
      return use(file, live);
    };
    for await (const outcome of this.each(files, options, useReadable)) {
      if ("fault" in outcome) await this.report(outcome.fault);
      else yield [outcome.value, outcome.live];
    }
  }

  async close(): Promise<void> {
    for (const [live, file] of this.#kept) await this.#release(file, live);
    this.#kept.clear();
  }

  async #confirm(cost: ReadCost): Promise<boolean> {
    return this.options.confirm?.(cost, this.options.signal ?? new AbortController().signal) ?? true;
  }

  async #require({ bytes }: ReadCost, answer: Promise<boolean>): Promise<void> {
    if (!(await answer)) throw sourceFailure("declined", `Not read: it takes about ${formatBytes(bytes)}.`);
  }

  async #attempt<Value>(
    live: LiveFile,
    open: Open,
    keep: boolean,
    use: (file: ParquetFile, live: LiveFile) => Promise<Value> | Value,
  ): Promise<Outcome<Value>> {
    const known = live.fault ?? this.#failed.get(live);
    if (known) return { live, fault: inFile(live, known) };
    let file = this.#kept.get(live);
    this.#kept.delete(live);
    try {
      file ??= await this.#open(live, open);
      return { live, value: await use(file, live) };
    } catch (error) {
      if (!isOneFilesFault(error)) throw error;
      if (!file && error.code !== "worker-stopped") this.#failed.set(live, error.fault);
      return { live, fault: inFile(live, error.fault) };
    } finally {
      if (file && !(keep && this.#keep(file, live))) await this.#release(file, live);
    }
  }

  async #open(live: LiveFile, open: Open): Promise<ParquetFile> {
    const { opening, host } = this.context;
    const began = performance.now();
    const file = await open(live.input, {
      keys: opening.keys,
      jobs: open === host.open ? opening.jobs : 1,
      strategy: this.#strategy,
      expectedSize: live.size,
      signal: this.options.signal,
    });
    this.#openedAt.set(file, began);
    return file;
  }

  #keep(file: ParquetFile, live: LiveFile): boolean {
    const { size, footer } = file.overview;
    if (!this.keepsFiles) return false;
    this.#keptBytes += Math.max(Math.min(size, DEFAULT_TAIL), size - (footer?.start ?? size));
    if (this.#kept.size >= KEPT.files || this.#keptBytes > KEPT.bytes) return false;
    this.#kept.set(live, file);
    return true;
  }

  async #release(file: ParquetFile, { source }: LiveFile): Promise<void> {
    const offset = Math.round((this.#openedAt.get(file) ?? 0) * 1000);
    const { requests } = this.#strategy ? await file.trace().catch(() => ({ requests: [] })) : { requests: [] };
    for (const each of requests)
      this.measured.push({ ...each, source, start_us: each.start_us + offset, end_us: each.end_us + offset });
    await file.close();
  }
}
