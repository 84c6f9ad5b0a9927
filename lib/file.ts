import type { Calibration } from "./calibrate.ts";
import { type CheckOptions, checkFile, type ReaderFinding } from "./check.ts";
import { type CsvParams, csvHeader, rowsParamsOf } from "./csv.ts";
import type { FileListener } from "./engine/connection.ts";
import { FileHandle, type HandleOptions } from "./engine/handle.ts";
import type { CallOptions, ReadOptions } from "./engine/messages.ts";
import { encodeLines, parseLines, rowParser } from "./json-lines.ts";
import { Lines, type Run } from "./lines.ts";
import type { Meta } from "./meta.ts";
import type { OpenOptions } from "./open.ts";
import { badRequest, requireCount, split } from "./options.ts";
import type * as Protocol from "./protocol.ts";
import type { LineOf, OperationName, ParamsOf, ResultOf } from "./protocol.ts";
import { recordingTools } from "./recording/load.ts";
import type { RecordedTrace, TraceParams } from "./recording/results.ts";
import { type Recovered, recoveredFile } from "./recovered.ts";

/** An operation's parameters, beside a signal and handlers. */
export type Options<Name extends OperationName> = ParamsOf<Name> & ReadOptions;
type LinesOf<Name extends OperationName> = Lines<LineOf<Name>, ResultOf<Name>>;

export interface Scan extends Protocol.ScanSummary {
  preset: string | null;
  requests: Protocol.TracedRequest[];
  /** With `run`: the real requests. */
  measured?: Protocol.Trace;
}

function requireFile(name: string, file: unknown): void {
  if (!(file instanceof ParquetFile)) throw badRequest(`${name} must be a file that open() gave.`);
}

const parseValues = <Line>(bytes: Uint8Array) => parseLines<Line>(bytes, true);

/** An open file. Each command that reads is a method, and its results have the keys that `--json` prints. */
export class ParquetFile extends FileHandle {
  /** The columns and their types. Only the footer is read. */
  async schema(options: Options<"schema"> = {}): Promise<Protocol.Schema> {
    return this.#run("schema", ...split(options));
  }

  /** The writer, the row groups and the key-value metadata. Only the footer is read. */
  async meta(options: ReadOptions = {}): Promise<Meta> {
    const [params, handlers] = split<object>(options);
    const { groups } = await this.#run("row_group_facts", params as Protocol.Nothing, handlers);
    const metadata = await this.call("metadata", { whole: true }, handlers);
    return (await import("./meta.ts")).metaOf(this.overview, groups, metadata);
  }

  /** What the footer says of each column chunk. */
  chunks(options: Options<"chunk_lines"> = {}): LinesOf<"chunk_lines"> {
    return this.#lines("chunk_lines", options, parseValues);
  }

  /** The entries of the chunks' dictionaries. */
  dictionary(options: Options<"dictionary"> = {}): LinesOf<"dictionary"> {
    return this.#lines("dictionary", options, parseValues);
  }

  /** The nodes below a path, depth first and in byte order. */
  tree(options: Options<"tree"> = {}): LinesOf<"tree"> {
    return this.#lines("tree", options, parseValues);
  }

  /** The nodes that hold each of some bytes. */
  at(options: Options<"at">): LinesOf<"at"> {
    return this.#lines("at", options, parseValues);
  }

  /** The pages, with their checksums verified. */
  pages(options: Options<"pages"> = {}): LinesOf<"pages"> {
    return this.#lines("pages", options);
  }

  /** A 64-bit integer is a bigint. Every other value is as `--json` prints it. Nothing checks the type `Row`. */
  rows<Row = Protocol.Row>(options: Omit<Options<"rows">, "csv"> = {}): Lines<Row, Protocol.Nothing> {
    let parse: (bytes: Uint8Array) => Row[];
    const run = async (own: CallOptions) => {
      const [params, handlers] = split(options);
      if ("csv" in params) throw badRequest("rows() has no option 'csv'.");
      parse = rowParser(await this.call("fields", { columns: params.columns }, handlers));
      return this.#run("rows", params, handlers, own);
    };
    return this.#linesOf(run, options, (bytes) => parse(bytes));
  }

  /** The rows as RFC 4180 with a header, in pieces of whole records. Nested values are JSON, and a null is empty. */
  csv(options: CsvParams & ReadOptions = {}): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const run = async (own: CallOptions) => {
      const [given, handlers] = split<CsvParams>(options);
      const params = rowsParamsOf(given);
      const { fields } = await this.call("fields", { columns: params.columns }, handlers);
      // A mistake in the condition must show before anything is written.
      if (params.where) await this.call("rows", { ...params, limit: 0 }, { ...handlers, onWarning() {} });
      await own.onBulk?.(csvHeader(fields, params.csv));
      return this.#run("rows", params, handlers, own);
    };
    return this.#linesOf(run, options).json();
  }

  /** One cell's value, and the bytes and bits that hold it. */
  async locate(options: Options<"locate">): Promise<Protocol.LocatedValue> {
    const [line] = await this.#lines("locate", options, parseValues).toArray();
    return line as Protocol.LocatedValue;
  }

  /** The requests that a read takes, on a simulated clock. With `run` they are also made, from an empty cache. */
  async scan(options: Protocol.ScanParams & ReadOptions = {}): Promise<Scan> {
    const [params, handlers] = split<Protocol.ScanParams>(options);
    // The engine takes these too, and the result would then pass for the whole plan.
    for (const name of ["from", "count", "requests"])
      if (name in params) throw badRequest(`scan() has no option '${name}'.`);
    const file = params.run ? await this.fresh(params, handlers) : this;
    try {
      const lines = file.#lines("scan", { ...options, explain: params.explain ?? "pruning", requests: "lines" });
      const planned = { preset: params.preset ?? null, requests: await lines.toArray(), ...lines.summary };
      return params.run ? { ...planned, measured: await file.trace() } : planned;
    } finally {
      if (file !== this) await file.close();
    }
  }

  /**
   * Damage, metadata that is false, and what other readers make of the file. What could not be checked, for want of a
   * key say, goes to `onFault` at the end.
   */
  check(options: CheckOptions & ReadOptions = {}): Lines<ReaderFinding, Protocol.CheckSummary> {
    return this.#linesOf(async (own) => {
      const [params, handlers] = split<CheckOptions>(options);
      const signal = AbortSignal.any([handlers.signal, own.signal].filter((each) => each !== undefined));
      const { summary, notes } = await checkFile(
        this,
        { source: this.source.name, ...params },
        { ...handlers, ...own, signal },
      );
      if (notes.length > 0) await own.onBulk?.(encodeLines(notes));
      for (const fault of summary.unread) await this.withDefaults(handlers).onFault?.(fault);
      return summary;
    }, options);
  }

  /** The sound rows of a damaged file as a new file, or the sizes of row group that the caller must choose from. */
  async recover(
    options: Options<"recover"> & { like?: ParquetFile } = {},
  ): Promise<Recovered | Protocol.RecoveryChoice> {
    const [{ like, ...params }, handlers] = split(options);
    if (like !== undefined) requireFile("like", like);
    const restored = await this.recoverOriginal(options);
    if (restored) return restored;
    const added: Uint8Array<ArrayBuffer>[] = [];
    const result = await this.#run("recover", params, handlers, { other: like, onBulk: (bytes) => added.push(bytes) });
    return "pieces" in result ? recoveredFile(this, result, added, handlers) : result;
  }

  /** @internal As `recover`, but only for an accident that can be undone. Otherwise null. */
  async recoverOriginal(
    options: Options<"recover"> & { like?: ParquetFile },
  ): Promise<Recovered | Protocol.RecoveryChoice | null> {
    const original = await this.#run("original", {}, split(options)[1]);
    if (original.pieces.length === 0) return null;
    const { recoverOriginal } = await import("./original.ts");
    return recoverOriginal(this, original, options, (reader) => this.#derived(reader));
  }

  /** Where the bytes went, by column and part. They add up to the file's size. */
  sizes(options: Options<"sizes"> = {}): LinesOf<"sizes"> {
    return this.#lines("sizes", options);
  }

  /** What would make the file smaller or quicker to query. */
  advise(options: Options<"advise"> = {}): LinesOf<"advise"> {
    return this.#lines("advise", options);
  }

  /** How another file's layout differs from this one's. Rows are not compared. */
  diff(other: ParquetFile, options: Options<"diff"> = {}): LinesOf<"diff"> {
    return this.#linesOf(async (own) => {
      requireFile("The file to compare with", other);
      return this.#run("diff", ...split(options), { ...own, other });
    }, options);
  }

  /** The real requests so far, from the one with the id `from`. */
  trace(from?: number): Promise<Protocol.Trace>;
  /** What another program's requests held, and what cost the most. It takes a recording or a HAR file, as parsed JSON. */
  trace(recording: object, options?: TraceParams & ReadOptions): Promise<RecordedTrace>;
  async trace(from: number | object = 0, options: TraceParams & ReadOptions = {}): Promise<Protocol.Trace> {
    if (typeof from === "object") {
      const { recordingOf, traceFile } = await recordingTools();
      return traceFile(this, await recordingOf(from), options);
    }
    requireCount("from", from, 0);
    return this.task("trace", { from }, {});
  }

  /** Measures the latency and bandwidth to the source, reading at most 3.3 MB. */
  calibrate(options: ReadOptions = {}): Promise<Calibration> {
    return this.task("calibrate", {}, options);
  }

  /** @internal A plan for drawing: `onBulk` gets its requests, packed. */
  plan(params: Protocol.ScanParams, options: CallOptions) {
    return this.task("plan", params, options);
  }

  /** @internal The same source, keys and edits with nothing cached and an empty log, opened as a strategy would open it. */
  async fresh(
    strategy: Protocol.ScanParams,
    { signal, onTraffic, onRestart }: Pick<OpenOptions, "signal" | "onTraffic" | "onRestart"> = {},
  ): Promise<ParquetFile> {
    // This also brings the file back after a restart.
    await this.call("first_read", strategy, { signal });
    const { jobs } = this.opening.attachment;
    const attachment = { origin: { kind: "fresh", of: this.id }, strategy, jobs, reportsTraffic: !!onTraffic } as const;
    return new ParquetFile({ ...this.opening, attachment, listener: { onTraffic, onDeath: onRestart } }).open(signal);
  }

  /** A file whose bytes are worked out from this one's. It closes with this one. */
  #derived({ size, read }: { size: number; read: FileListener["read"] }): Promise<ParquetFile> {
    const origin = { kind: "reader", name: this.source.name, size, remote: false } as const;
    const attachment = { origin, jobs: 1, reportsTraffic: false };
    const file = new ParquetFile({ ...this.opening, edits: undefined, attachment, listener: { read } });
    this.withDefaults({}).signal?.addEventListener("abort", () => file.close());
    return file.open();
  }

  #lines<Name extends OperationName>(op: Name, options: Options<Name>, parse?: (bytes: Uint8Array) => LineOf<Name>[]) {
    return this.#linesOf((own) => this.#run(op, ...split<ParamsOf<Name>>(options), own), options, parse);
  }

  #linesOf<Line, Summary>(run: Run<Summary>, options: ReadOptions, parse?: (bytes: Uint8Array) => Line[]) {
    return new Lines(run, () => this.throwIfEnded(options.signal), parse);
  }

  async #run<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    given: ReadOptions,
    own: HandleOptions = {},
  ) {
    const signal =
      given.signal && own.signal ? AbortSignal.any([given.signal, own.signal]) : (given.signal ?? own.signal);
    // A footer that is damaged past its schema has lost row groups. Recovery reports that in its own way.
    const faults = op === "original" || op === "recover" ? [] : [this.overview.fault, own.other?.overview.fault];
    for (const fault of faults) if (fault) await this.withDefaults(given).onFault?.(fault);
    return this.call(op, params, { ...given, ...own, signal });
  }
}
