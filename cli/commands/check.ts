import { writeFile } from "node:fs/promises";
import type { Finding, HostFault, Reader, Table } from "../../lib/node/index.ts";
import { classify, failure, messageOf, open, readersNamed, UnderlayError } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { defineCommand, jobsOption, parseCount, TABLE_HELP, withTableOptions } from "../options.ts";
import { fileOrTable, type SourceOptions, withTable } from "../source.ts";
import { readSourceList } from "../source-list.ts";
import { outliveReader } from "../terminal/output.ts";
import { EXIT_CODES, warn } from "../terminal/report.ts";
import { CheckReport, REPEATS_FOR_PEOPLE, type ReportOptions } from "./check-report.ts";

interface Options extends SourceOptions, ReportOptions {
  table?: boolean;
  filesFrom?: string;
  only?: string;
  across?: boolean;
  summary?: string;
  for?: Reader[];
}

const paramsOf = ({ repeats, json, footerOnly, for: readers }: Options) => ({
  for: readers,
  repeats: repeats ?? (json ? undefined : REPEATS_FOR_PEOPLE),
  footer_only: footerOnly,
});

function checkFile(argument: string, options: Options, report: CheckReport, isOneOfMany: boolean): Promise<void> {
  return withFile(argument, { ...options, openFault: "ignore" }, async (file) => {
    // A URL's signature stays out of logs.
    const source = file.source.remote ? file.source.name : argument;
    const findings: Finding[] = [];
    // What was left unread is reported at the end, with the source's name.
    const check = file.check({ source, ...paramsOf(options), onFault() {} });
    for await (const batch of check.batches()) {
      await report.addFindings(batch);
      if (!options.json) for (const finding of batch) findings.push(finding);
    }
    await report.endFile(source, check.summary, findings, isOneOfMany);
  });
}

async function checkTable(table: Table, options: Options, report: CheckReport, isOneOfMany: boolean): Promise<void> {
  const only = options.only === undefined ? undefined : await readSourceList("--only", options.only);
  const params = { ...paramsOf(options), table: options.table, across: options.across, only };
  const onFault = (fault: HostFault) => only || report.addFailure(fault);
  const summary = await table.checkEach({ ...params, onFault }, async (event) => {
    if ("across" in event) return report.addAcross(table.overview.name, event.across);
    const { source, fault, findings } = event;
    if (fault?.code === "not-a-file") {
      warn(fault.message.replace(`${source} is`, `${source} was not checked: it is`));
      return report.addUnchecked();
    }
    if (fault) return report.addFailure(fault);
    await report.addFindings(findings);
    await report.endFile(source, event, findings, isOneOfMany || table.overview.files > 1);
  });
  for (const phrase of summary.compared) report.compared.checked.add(phrase);
  for (const phrase of summary.not_compared) report.compared.unchecked.add(phrase);
}

/** A log that cannot be read is a finding, though it leaves nothing else to check. */
async function addLogFault({ source = "", code, message }: HostFault, report: CheckReport): Promise<void> {
  const blank = await open(new Blob());
  const { findings } = await blank.call("complete_findings", { findings: [{ source, code, message }] });
  await report.addAcross(source, findings);
}

async function check(typed: string[], options: Options): Promise<void> {
  const listed = options.filesFrom === undefined ? [] : await readSourceList("--files-from", options.filesFrom);
  const sources = [...typed, ...listed];
  if (sources.length === 0)
    throw failure(
      "misuse",
      "usage",
      options.filesFrom ? "The list names no source." : "Give a SOURCE, or --files-from.",
    );
  if ((options.only !== undefined || options.across) && (sources.length > 1 || classify(sources[0] ?? "") === "file"))
    throw failure("misuse", "usage", "--only and --across divide the check of one table, so give that table alone.");
  // The exit code is the verdict, so `check | head` must not end with 0 before the damage is reached.
  outliveReader(() => process.exitCode !== EXIT_CODES.damaged || options.summary !== undefined);

  const report = new CheckReport(options);
  const isOneOfMany = sources.length > 1;
  const asTable = (table: Table) => checkTable(table, options, report, isOneOfMany);
  const checkOne = (source: string) =>
    fileOrTable(
      source,
      { ...options, namesHidden: !options.quiet },
      (own) => checkFile(source, own, report, isOneOfMany),
      asTable,
    );
  // Files that are named one by one are still checked together: on all cores and, with --table, against each other.
  const isFile = (source: string) => {
    try {
      return classify(source) === "file" || (options.table && classify(source) === "either");
    } catch {
      return false;
    }
  };
  const files = sources.filter(isFile);
  const isTogether = files.length > 1 && !options.download && (options.table || listed.length > 0);
  const steps = isTogether
    ? [
        () => withTable(files, options, asTable),
        ...sources.filter((each) => !isFile(each)).map((each) => () => checkOne(each)),
      ]
    : sources.map((source) => () => checkOne(source));
  for (const step of steps) {
    await step().catch((error: unknown) => {
      // A bad key file would fail every source alike, and after a crash the module cannot be trusted.
      if (!(error instanceof UnderlayError) || error.kind === "misuse") throw error;
      return error.code === "bad-log" ? addLogFault(error.fault, report) : report.addFailure(error.fault);
    });
  }
  if (!options.json) await report.printSummary();
  if (options.summary === undefined) return;
  await writeFile(options.summary, `${JSON.stringify({ version: 1, ...report.totals })}\n`).catch((error: unknown) => {
    throw failure("source", "unwritable", `The summary cannot be written: ${messageOf(error)}`);
  });
}

export default withTableOptions(
  defineCommand("check", {
    summary: "find damage, false metadata, and what other readers refuse",
    details:
      "It decodes every page, and exits 1 if values are unreadable or readers can get wrong answers. In a table it also " +
      "compares the files with each other, with their partitions and with the log.",
    examples: [
      "check orders.parquet",
      "check warehouse/orders/ --quiet",
      "check orders.parquet --for spark,polars",
      "check s3://bucket/a.parquet --footer-only",
      "check --files-from list.txt --table --strict --json",
    ],
  }),
)
  .argument("[source...]", TABLE_HELP)
  .option("--strict", "exit 1 on warnings too")
  .option(
    "--for <readers>",
    "exit 1 if one of these would refuse a file: spark, pyarrow, duckdb, polars",
    (text: string, earlier: Reader[] = []) => [...earlier, ...readersNamed(text)],
  )
  .option("--footer-only", "read no page: only what the footer alone shows")
  .option("--repeats <n>", "findings of one code to list for each file (default: 5, or 1,000 with --json)", parseCount)
  .option("-q, --quiet", "print only errors, warnings and the summary")
  .option("--files-from <list>", "also check the sources in this file, one a line; - is standard input")
  .option("--table", "compare the files with each other, even if nothing shows that they are one table")
  .addOption(jobsOption())
  .optionsGroup("Dividing a table's check among machines:")
  .option("--only <list>", "only the table's files that this list names, and nothing that takes the others")
  .option("--across", "only what takes all the files: conflicts between schemas, uneven partitions and orphans")
  .option("--summary <file>", "write the totals as JSON, which add up over such runs")
  .action(check);
