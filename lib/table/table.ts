/// <reference lib="esnext.disposable" preserve="true" />
import { type CsvParams, csvHeader, rowsParamsOf } from "../csv.ts";
import type { CallOptions, Handlers, ReadOptions } from "../engine/messages.ts";
import { failure, sourceFailure, UnderlayError } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import { encodeLines, parseLines, rowParser } from "../json-lines.ts";
import { Lines } from "../lines.ts";
import type { Input, OpenOptions } from "../open.ts";
import { badRequest, requireType, split } from "../options.ts";
import type * as Protocol from "../protocol.ts";
import { recordingTools } from "../recording/load.ts";
import type { RecordedTrace, TraceParams } from "../recording/results.ts";
import { adviseOnLayout } from "./advice.ts";
import { type CheckEvent, TableCheck, type TableCheckParams } from "./check.ts";
import { type FilesParams, listFiles } from "./files.ts";
import { Reading, type TableContext, totalSize } from "./reading.ts";
import type * as Results from "./results.ts";
import { prepareRows, type TableRowsParams } from "./rows.ts";
import { type LogRead, scanTable, strategyOf, type TableScanParams } from "./scan.ts";
import { describeSchema } from "./schema.ts";
import { Footers } from "./schemas.ts";
import { select } from "./selection.ts";
import { sizeLines, totalSizes } from "./sizes.ts";
import type { LiveFile } from "./snapshot.ts";
import type { Location } from "./store.ts";

/** @internal */
export interface OpenedTable extends TableContext {
  handlers: Handlers;
  sampledFrom: number | null;
  /** Where orphans would lie. Null if only a part of the table is open. */
  location: Location | null;
  logReads: LogRead[];
  measured: Results.TableRequest[];
}

type OnRows = (rows: Protocol.RowCells[], source: string) => unknown;

function refuseOthers(method: string, params: object, known: string[]): void {
  for (const key of Object.keys(params))
    if (!known.includes(key)) throw badRequest(`${method}() has no option '${key}'.`);
}

/**
 * An open folder, glob, Delta table or Iceberg table. A file that cannot be read goes to `onFault`, and the rest are
 * still read. With no such handler, the call fails there.
 */
export class Table {
  readonly overview: Results.TableOverview;
  readonly #opened: OpenedTable;
  readonly #footers = new Footers();
  readonly #life = new AbortController();

  /** @internal */
  constructor(opened: OpenedTable) {
    const { name, definition, remote, version, isTable, files, partitionedBy, leftOut, notes } = opened.snapshot;
    this.#opened = opened;
    this.overview = {
      name,
      format: definition.format,
      remote,
      version,
      is_table: isTable,
      files: files.length,
      size: totalSize(files),
      sampled_from: opened.sampledFrom,
      partitioned_by: partitionedBy,
      left_out: leftOut,
      notes,
    };
  }

  /** The live files, and what a condition rules out. The summary has the funnel. */
  files(options: FilesParams & ReadOptions = {}): Lines<Results.FileLine, Results.FilesSummary> {
    const list = (reading: Reading, params: FilesParams, { onBulk }: CallOptions) => {
      refuseOthers("files", params, ["where", "column", "footers", "kept"]);
      requireType("boolean", { footers: params.footers, kept: params.kept });
      return listFiles(reading, this.#footers, params, (lines) => onBulk?.(new TextEncoder().encode(lines)));
    };
    return this.#lines(options, list, (bytes) => parseLines(bytes, true));
  }

  /** The table's columns, and the distinct schemas of its files. Every footer is read. */
  schema(options: Protocol.SearchParams & ReadOptions = {}): Promise<Results.TableSchema> {
    return this.#run(options, (reading, params) => {
      refuseOthers("schema", params, ["search"]);
      return describeSchema(reading, this.#footers, params);
    });
  }

  /** As for a file. It fails with "unsupported-feature" where deletes would have to be applied. */
  rows<Row = Protocol.Row>(options: Omit<TableRowsParams, "csv"> & ReadOptions = {}): Lines<Row, Results.Completeness> {
    let parse: (bytes: Uint8Array) => Row[];
    const stream = async (reading: Reading, params: TableRowsParams, { onBulk }: CallOptions) => {
      refuseOthers("rows", params, ["columns", "where", "prune", "offset", "limit"]);
      const { query, read } = await prepareRows(reading, this.#footers, params);
      parse = rowParser(query);
      return read("rows", (bytes) => onBulk?.(bytes));
    };
    return this.#lines(options, stream, (bytes) => parse(bytes));
  }

  /** As for a file. */
  csv(options: CsvParams & ReadOptions = {}): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const stream = async (reading: Reading, given: CsvParams, { onBulk }: CallOptions) => {
      refuseOthers("csv", given, ["columns", "where", "prune", "offset", "limit", "guard_formulas"]);
      const params = rowsParamsOf(given);
      const { query, read } = await prepareRows(reading, this.#footers, params);
      await onBulk?.(csvHeader(query.fields, params.csv));
      return read("rows", (bytes) => onBulk?.(bytes));
    };
    return this.#lines(options, stream).json();
  }

  /** @internal The same rows for display. A row's number counts in its file. */
  withRowCells<Result>(
    options: TableRowsParams & ReadOptions,
    use: (fields: Protocol.Field[], read: (onRows: OnRows) => Promise<Results.Completeness>) => Promise<Result>,
  ): Promise<Result> {
    return this.#run(options, async (reading, params: TableRowsParams) => {
      const { query, read } = await prepareRows(reading, this.#footers, params);
      return use(query.fields, (onRows) => read("row_cells", (bytes, source) => onRows(parseLines(bytes), source)));
    });
  }

  /** The requests of all files on shared connections, and the funnel. With `run` they are also made. */
  async scan(options: TableScanParams & ReadOptions = {}): Promise<Results.TableScan> {
    const params = strategyOf(split<TableScanParams>(options)[0]);
    // A run counts every request, so it makes no use of footers that earlier calls have read.
    const footers = params.run ? new Footers() : this.#footers;
    return this.#run(
      options,
      (reading) => scanTable(reading, footers, params, this.#opened),
      params.run ? params : undefined,
    );
  }

  /** As for a file. The requests for a Delta or Iceberg log count as needed. */
  trace(recording: object, options: TraceParams & ReadOptions = {}): Promise<RecordedTrace> {
    return this.#run(options, async (reading, params: TraceParams) => {
      const [{ recordingOf }, { traceTable }] = [await recordingTools(), await import("../recording/trace-table.ts")];
      const plan = (scan: TableScanParams) => scanTable(reading, this.#footers, scan, this.#opened);
      return traceTable(reading, this.#footers, await recordingOf(recording), params, plan);
    });
  }

  /** Where the bytes went, by column and part. They add up to the files' sizes. Pages are read only if asked for. */
  sizes(options: Protocol.DepthParams & ReadOptions = {}): Lines<Protocol.SizeLine, Results.TableSizes> {
    return this.#lines(options, async (reading, params: Protocol.DepthParams, { onBulk }) => {
      refuseOthers("sizes", params, ["depth"]);
      if (![undefined, "auto", "footer", "pages"].includes(params.depth))
        throw badRequest("depth must be auto, footer or pages.");
      const totals = await totalSizes(reading, this.#footers, params);
      await onBulk?.(encodeLines(sizeLines(totals.sizes)));
      return totals;
    });
  }

  /** Advice on the files and partitions, and then that of the largest file which the query reads, with its `source`. */
  advise(options: Omit<Protocol.AdviceParams, "in_table"> & ReadOptions = {}) {
    return this.#lines<Results.TableAdvice, Results.TableAdviceSummary, Protocol.AdviceParams>(
      options,
      async (reading, params, { onBulk }) => {
        refuseOthers("advise", params, ["where", "columns", "preset", "writer", "footer_only"]);
        const { snapshot } = this.#opened;
        const hasQuery = params.where !== undefined || params.columns !== undefined;
        const selection = hasQuery ? await select(reading, this.#footers, params) : undefined;
        await onBulk?.(encodeLines(adviseOnLayout(snapshot)));
        const candidates = (selection?.kept ?? snapshot.files).toSorted((a, b) => b.size - a.size);
        const results = reading.values(candidates, { what: "Sampling a file", atOnce: 1 }, async (file, live) => {
          // A file that its footer rules out says nothing of this query, unless they all are.
          const question = params.where && selection && { where: params.where, in_table: selection.binding.of(live) };
          const funnel = question && (await file.call("file_funnel", question, reading.handlersFor(live)));
          if (funnel && funnel.why !== null && live !== candidates.at(-1)) return null;
          const onLines = (lines: object[]) =>
            onBulk?.(encodeLines(lines.map((line) => ({ ...line, source: live.source }))));
          return file.call(
            "advise",
            { ...params, in_table: selection?.binding.of(live) },
            { ...reading.handlersFor(live), onLines },
          );
        });
        for await (const [summary, { source }] of results)
          if (summary) return { ...summary, sampled: source, unreadable: reading.unreadable };
        return {
          unseen: [],
          plan: null,
          type_changes: [],
          sample_bytes: 0,
          sampled: null,
          unreadable: reading.unreadable,
        };
      },
    );
  }

  /** The findings of every file, and then those that take them all. */
  check(options: TableCheckParams & ReadOptions = {}): Lines<Results.TableFinding, Results.TableCheckSummary> {
    return this.#lines(options, (reading, params: TableCheckParams, { onBulk }) =>
      this.#check(reading, params, async (event) => {
        const findings = "across" in event ? event.across : event.findings;
        if (findings.length > 0) await onBulk?.(encodeLines(findings));
        if ("across" in event) return;
        for (const fault of event.fault ? [event.fault] : event.unread)
          await reading.report({ ...fault, source: event.source });
      }),
    );
  }

  /** The same check, told file by file. What could not be read is in each verdict, and does not go to `onFault`. */
  checkEach(options: TableCheckParams & ReadOptions, onEvent: (event: CheckEvent) => unknown) {
    return this.#run(options, (reading, params: TableCheckParams) => this.#check(reading, params, onEvent));
  }

  /** @internal The `FileLine.source` of every live file. */
  get sources(): string[] {
    return this.#opened.snapshot.files.map(({ source }) => source);
  }

  /** @internal Set if the table has deleted some of the rows that this file stores. */
  deletesOf(path: string): LiveFile["deletes"] {
    return this.#opened.snapshot.files.find((each) => each.path === path)?.deletes;
  }

  /** @internal What `open` takes for the live file with this `FileLine.path`. */
  inputOf(path: string): Input {
    const live = this.#opened.snapshot.files.find((each) => each.path === path);
    if (!live) throw sourceFailure("missing", `${path} is not one of the live files of ${this.overview.name}.`);
    if (live.fault) throw new UnderlayError(live.fault);
    return live.input;
  }

  /** Opens the live file with this `FileLine.path`, as it is stored. It outlives the table. */
  async open(path: string, options: OpenOptions = {}): Promise<ParquetFile> {
    const { host, opening, handlers } = this.#opened;
    return host.open(this.inputOf(path), { ...opening, ...handlers, ...options });
  }

  /** Calls that are under way reject with an AbortError. */
  async close(): Promise<void> {
    this.#life.abort();
    await this.#opened.blank.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #check(reading: Reading, params: TableCheckParams, onEvent: (event: CheckEvent) => unknown) {
    refuseOthers("check", params, ["footer_only", "repeats", "table", "only", "across", "for"]);
    const check = new TableCheck(reading, this.#footers, params);
    for await (const event of check.run(this.#opened.location)) await onEvent(event);
    return check.summary;
  }

  #lines<Line, Summary, Params>(
    options: Params & ReadOptions,
    work: (reading: Reading, params: Params, own: CallOptions) => Promise<Summary>,
    parse?: (bytes: Uint8Array) => Line[],
  ): Lines<Line, Summary> {
    const throwIfEnded = () => {
      options.signal?.throwIfAborted();
      this.#life.signal.throwIfAborted();
    };
    const run = (own: CallOptions) =>
      this.#run(options, (reading, params) => work(reading, params, own), undefined, own.signal);
    return new Lines(run, throwIfEnded, parse);
  }

  async #run<Params, Result>(
    options: Params & ReadOptions,
    work: (reading: Reading, params: Params) => Promise<Result>,
    strategy?: Protocol.ScanParams,
    stop?: AbortSignal,
  ): Promise<Result> {
    if (this.#life.signal.aborted) throw failure("misuse", "closed", "The table was closed.");
    const [params, { signal: given, ...own }] = split<Params>(options);
    const signal = AbortSignal.any([given, stop, this.#life.signal].filter((each) => each !== undefined));
    const handlers = Object.fromEntries(Object.entries(own).filter(([, handler]) => handler));
    const reading = new Reading(this.#opened, { ...this.#opened.handlers, ...handlers, signal }, strategy);
    try {
      for (const fault of this.#opened.snapshot.faults) await reading.report(fault);
      const result = await work(reading, params);
      given?.throwIfAborted();
      return result;
    } finally {
      await reading.close();
    }
  }
}
