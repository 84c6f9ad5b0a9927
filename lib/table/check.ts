import { type CheckOptions, checkFile, readersNamed } from "../check.ts";
import { sourceFailure, UnderlayError } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import { addCoverage, NO_COVERAGE } from "../findings.ts";
import { badRequest } from "../options.ts";
import type { Finding, PlainFinding } from "../protocol.ts";
import { formatCount, plural } from "../units.ts";
import { listDataFiles } from "./data-files.ts";
import type { Reading } from "./reading.ts";
import type { FileVerdict, TableCheckSummary, TableFinding } from "./results.ts";
import { type Footers, mergeSchemas } from "./schemas.ts";
import type { LiveFile } from "./snapshot.ts";
import type { Location } from "./store.ts";

export interface TableCheckParams extends Omit<CheckOptions, "source"> {
  /** Compare the files with each other even if nothing shows that they are one table. */
  table?: boolean;
  /** Check only the files with these sources, and nothing that takes the others. */
  only?: string[];
  /** Check only what takes all the files together. With `only` for each share of the files, it makes the whole check. */
  across?: boolean;
}

/** A file's verdict, or findings that took all the files. */
export type CheckEvent = FileVerdict | { across: TableFinding[] };

const noVerdict = () => ({
  errors: 0,
  warnings: 0,
  notes: 0,
  unread: [],
  coverage: NO_COVERAGE,
  properties: [],
  findings: [],
});

function count(into: Pick<FileVerdict, "errors" | "warnings" | "notes">, findings: Finding[]): void {
  for (const { severity } of findings) into[`${severity}s`]++;
}

export class TableCheck {
  readonly summary: TableCheckSummary;
  readonly #reading: Reading;
  readonly #footers: Footers;
  readonly #params: TableCheckParams;
  readonly #isLogged: boolean;
  readonly #isTable: boolean;

  constructor(reading: Reading, footers: Footers, params: TableCheckParams) {
    const { definition, isTable } = reading.context.snapshot;
    if (params.only && params.across) throw badRequest("only and across divide a check between them: give one.");
    readersNamed(params.for);
    this.#reading = reading;
    this.#footers = footers;
    this.#params = params;
    this.#isLogged = definition.format !== "folder";
    this.#isTable = isTable || params.table === true;
    const counts = { errors: 0, warnings: 0, notes: 0, files: 0, coverage: NO_COVERAGE };
    this.summary = { ...counts, compared: [], not_compared: [], unreadable: reading.unreadable };
  }

  /** `location` is where to look for orphans, if the whole table is open. */
  async *run(location: Location | null): AsyncGenerator<CheckEvent> {
    const { only, across } = this.#params;
    const { files, name } = this.#reading.context.snapshot;
    const wanted = new Set(only);
    if (!across) yield* this.#checkFiles(only ? files.filter(({ source }) => wanted.has(source)) : files);
    for (const { source } of files) wanted.delete(source);
    for (const source of wanted) {
      const { fault } = sourceFailure("missing", `${source} is not one of the live files of ${name}.`);
      this.summary.files++;
      this.#reading.unreadable.push(source);
      yield { source, path: "", ...noVerdict(), fault };
    }
    if (only) return;
    if (!this.#isLogged && this.#reading.context.snapshot.refusal)
      this.summary.not_compared.push("the logs of the tables inside the folder, so a lost file there goes unnoticed");
    if (!this.#isTable) {
      if (this.#reading.context.snapshot.files.length > 1)
        this.summary.not_compared.push("the files with each other, since nothing shows that they are one table");
      return;
    }
    const findings = [
      ...(await this.#complete(this.#reading.context.snapshot.findings)),
      ...(this.#isLogged ? await this.#findOrphans(location) : await this.#findConflicts()),
    ];
    count(this.summary, findings);
    yield { across: findings };
  }

  async #complete(findings: PlainFinding[]): Promise<TableFinding[]> {
    if (findings.length === 0) return [];
    return (await this.#reading.ask("complete_findings", { findings })).findings as TableFinding[];
  }

  async *#checkFiles(files: LiveFile[]): AsyncGenerator<FileVerdict> {
    const { footer_only } = this.#params;
    const { summary } = this;
    if (footer_only) await this.#reading.confirmFooters(files);
    else await this.#reading.confirmData(files, "every page, to check");
    const progress = { what: "Checking files", isHeavy: !footer_only };
    let comparedValues = 0;
    for await (const outcome of this.#reading.each(files, progress, (file, live) => this.#checkFile(file, live))) {
      const { source, path } = outcome.live;
      const verdict: FileVerdict = { source, path, ...("value" in outcome ? outcome.value.verdict : noVerdict()) };
      if ("value" in outcome) {
        comparedValues += Number(outcome.value.hasComparedValues);
      } else if (this.#isLogged && outcome.fault.code === "missing") {
        const message = "the log lists the file as live, but it does not exist";
        verdict.findings = await this.#complete([{ source, code: "missing-file", message }]);
        count(verdict, verdict.findings);
      } else {
        verdict.fault = outcome.fault;
        this.#reading.unreadable.push(source);
      }
      for (const key of ["errors", "warnings", "notes"] as const) summary[key] += verdict[key];
      summary.coverage = addCoverage(summary.coverage, verdict.coverage);
      summary.files++;
      yield verdict;
    }
    if (!this.#isTable) return;
    const claims = this.#isLogged ? "the log's statistics and partition values" : "their partition values";
    if (this.#isLogged) summary.compared.push("each file's size, row count and schema against the log");
    if (!this.#isLogged && this.#reading.context.snapshot.partitionedBy.length === 0) return;
    const where = this.#isLogged ? "" : ", where they store those columns too";
    if (comparedValues > 0)
      summary.compared.push(`the rows of ${plural(comparedValues, "file")} against ${claims}${where}`);
    if (comparedValues < files.length)
      summary.not_compared.push(`the rows of ${plural(files.length - comparedValues, "file")} against ${claims}`);
  }

  async #checkFile(file: ParquetFile, live: LiveFile) {
    const { source, rows, partition, deletes, size } = live;
    const { footer_only, repeats } = this.#params;
    const { definition: table } = this.#reading.context.snapshot;
    // Faults are findings here.
    const handlers = { ...this.#reading.handlersFor(live), onFault() {}, onWarning() {} };
    const findings: TableFinding[] = [];
    const onLines = (lines: Finding[]) => findings.push(...(lines as TableFinding[]));
    const own = { source, footer_only, repeats, for: this.#params.for };
    const { summary, notes } = await checkFile(file, own, { ...handlers, onLines });
    const isDamaged = findings.some(({ severity }) => severity === "error");
    findings.push(...(notes as TableFinding[]));
    const added: PlainFinding[] = [];
    if (this.#isLogged && size !== file.overview.size) {
      const actual = file.overview.size;
      const message = `the log says that the file has ${plural(size, "byte")}, but it has ${formatCount(actual)}`;
      added.push({
        source,
        code: "wrong-file-size",
        message,
        discrepancy: { measure: "bytes", expected: size, actual },
      });
    }
    const ofTable = await this.#complete(added);
    const isWhole = file.overview.readable && !file.overview.fault;
    // A damaged file's values prove nothing about its table.
    const values = isWhole && !footer_only && !isDamaged && summary.unread.length === 0;
    if (isWhole && this.#isTable) {
      await this.#footers.learn(file, live);
      // Bounds may be tight around the rows that are left.
      const statistics = (values && !deletes && live.statistics?.([...table.fields.keys()])) || [];
      const params = { table, entry: { rows, partition, statistics }, source, schema: this.#isLogged, values };
      if (this.#isLogged || (values && partition.length > 0))
        ofTable.push(...((await file.call("check_entry", params, handlers)).findings as TableFinding[]));
    }
    count(summary, ofTable);
    return { verdict: { ...summary, findings: [...findings, ...ofTable] }, hasComparedValues: values && !deletes };
  }

  async #findConflicts(): Promise<TableFinding[]> {
    const { snapshot } = this.#reading.context;
    // A footer that cannot be read is its own file's finding.
    await this.#footers.read(this.#reading, snapshot.files);
    const used = this.#footers.usedBy(snapshot.files);
    const merged = await mergeSchemas(this.#reading, used);
    const hasConflict = (_: unknown, at: number) =>
      merged.schemas[at]?.differences.some(({ kind }) => kind === "conflict");
    const conflicting = new Set(used.filter(hasConflict).map(({ id }) => id));
    const odd = snapshot.files.filter((live) => conflicting.has(this.#footers.of(live)?.schema ?? -1));
    const compared = used.reduce((sum, { files }) => sum + files, 0);
    this.summary.compared.push(`the schemas of ${plural(compared, "file")} with each other`);

    const { table } = merged;
    const entry = { rows: null, partition: [], statistics: [] };
    const findings: TableFinding[] = [];
    const results = this.#reading.values(odd, { what: "Placing conflicts" }, (file, { source }) =>
      file.call("check_entry", { table, entry, source, schema: true }),
    );
    for await (const [result] of results) findings.push(...(result.findings as TableFinding[]));
    return findings;
  }

  async #findOrphans(location: Location | null): Promise<TableFinding[]> {
    const { referenced } = this.#reading.context.snapshot;
    const { signal } = this.#reading.options;
    if (!location || !referenced) return [];
    try {
      const known = await referenced({ signal });
      const { files, faults } = await listDataFiles(location, { signal });
      for (const fault of faults) throw new UnderlayError(fault);
      // Iceberg keeps statistics of partitions as Parquet files beside its manifests.
      const isOrphan = (path: string) => !known.has(path) && !path.startsWith(`${location.folder}metadata/`);
      this.summary.compared.push("the folder's files against the log");
      const message = "no version that the log still holds refers to the file, so readers of the table ignore it";
      const orphans = files.filter(({ path }) => isOrphan(path));
      return await this.#complete(
        orphans.map(({ path }) => ({ source: location.store.nameOf(path), code: "orphan-file", message })),
      );
    } catch (error) {
      if (!(error instanceof UnderlayError) || error.kind === "internal") throw error;
      this.summary.not_compared.push(`the folder's files against the log (${error.message.replace(/\.$/, "")})`);
      return [];
    }
  }
}
