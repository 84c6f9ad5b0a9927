import { resolve } from "node:path";
import { Option } from "commander";
import type { AdviceSummary, Lines, ParquetFile, Table, TableAdvice, Writer } from "../../lib/node/index.ts";
import {
  allClearText,
  failure,
  rewriteScript,
  scriptWarnings,
  tableAllClearText,
  unseenText,
} from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  parseChoice,
  TABLE_HELP,
  whereOption,
  withTableOptions,
} from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { print, printJson, printUnwrapped } from "../terminal/output.ts";
import { note, warn } from "../terminal/report.ts";
import { paint } from "../terminal/text.ts";
import { adviceLines, planLines, trialLines, typeChangeLines } from "./advise-text.ts";

interface Options extends SourceOptions {
  where?: string;
  columns?: string;
  preset?: string;
  script?: Writer;
  strict?: boolean;
  trials?: boolean;
  footerOnly?: boolean;
}

const queryOf = ({ where, columns, preset }: Options) => ({ where, columns, preset });

/** Every form of the command's output begins so. */
async function collect(lines: Lines<TableAdvice, AdviceSummary>, { strict }: Options): Promise<TableAdvice[]> {
  const advice = await lines.toArray();
  if (strict && advice.length > 0) process.exitCode ||= 1;
  if (lines.summary.unseen.length > 0) note(unseenText(lines.summary.unseen));
  return advice;
}

async function printAdvice(advice: TableAdvice[], summary: AdviceSummary, options: Options, allClear: string) {
  if (options.json) {
    for (const line of advice) await printJson(line);
    return;
  }
  const { plan } = summary;
  if (advice.length > 0) await printUnwrapped([...advice.flatMap(adviceLines), ...(plan ? planLines(plan) : [])]);
  else await print(`No advice. ${allClear}`);
  await printUnwrapped(typeChangeLines(summary));
  if (!options.where?.trim() && !options.footerOnly)
    await print(paint("dim", "Add --where to judge sorting, Bloom filters and the page index for a query."));
}

async function adviseOnFile(file: ParquetFile, source: string, options: Options): Promise<void> {
  if (options.trials) {
    const table = await file.call("what_if", queryOf(options));
    return options.json ? printJson(table) : printUnwrapped(trialLines(table));
  }
  const lines = file.advise({ ...queryOf(options), writer: options.script, footer_only: options.footerOnly });
  const advice = await collect(lines, options);
  const { plan } = lines.summary;
  if (!options.script) {
    await printAdvice(advice, lines.summary, options, allClearText(plan));
    if (!options.json && plan && advice.length > 0)
      await print(paint("dim", "--script pyarrow, duckdb, polars or spark prints a program that does all of it."));
    return;
  }
  if (!plan) throw failure("unsupported", "no-script", "The file has no pages to write again.");
  for (const warning of await scriptWarnings(file, options.script)) warn(warning);
  if (advice.length === 0 && !options.json)
    note("There is no advice for this file, so the program gains little or nothing.");
  const script = await rewriteScript(plan, file.source.remote ? undefined : resolve(source));
  if (options.json) await printJson({ script, estimates: plan.estimates, plan });
  else await printUnwrapped(script.trimEnd().split("\n"));
}

async function adviseOnTable(table: Table, options: Options): Promise<void> {
  if (options.script || options.trials) {
    const flag = options.script ? "--script" : "--trials";
    throw failure("misuse", "usage", `${flag} takes one file, not a table. 'underlay files' lists the table's files.`);
  }
  const lines = table.advise({ ...queryOf(options), footer_only: options.footerOnly });
  const advice = await collect(lines, options);
  const { sampled, plan } = lines.summary;
  // The plan is for one file, and its figures would be taken for the table's.
  const summary = { ...lines.summary, plan: null };
  await printAdvice(advice, summary, options, tableAllClearText(plan));
  if (sampled) note(`The layout inside files was judged on one, the largest that is read: ${sampled}`);
  (await import("../table/notes.ts")).noteUnreadable(lines.summary);
}

export default withTableOptions(
  defineCommand("advise", {
    summary: "say what would make the file smaller or quicker to query",
    details:
      "It encodes and compresses a sample of pages again in each way. 'underlay tree SOURCE PATH' shows a piece of evidence.",
    examples: [
      "advise orders.parquet",
      `advise s3://bucket/orders.parquet --where "customer_id = 42" --preset duckdb`,
      "advise orders.parquet --script pyarrow > rewrite.py",
    ],
  }),
)
  .argument("<source>", TABLE_HELP)
  .addOption(whereOption(`also advise for ${CONDITION_HELP}`))
  .addOption(columnsOption("the columns that the query with this condition reads (default: all)"))
  .option("--preset <engine>", "the engine that runs the query, such as pyarrow, duckdb or parquet-java (for Spark)")
  .option(
    "--script <writer>",
    "print a program that applies all the advice, for pyarrow, duckdb, polars or spark",
    parseChoice<Writer>("pyarrow", "duckdb", "polars", "spark"),
  )
  .option("--strict", "exit with 1 if there is advice")
  .addOption(
    new Option("--trials", "list each column's size and decoding time in every encoding and codec").conflicts([
      "script",
      "strict",
    ]),
  )
  .addOption(
    new Option("--footer-only", "run no trials: judge by the footer and a few page headers").conflicts([
      "script",
      "trials",
    ]),
  )
  .action((source: string, options: Options) =>
    fileOrTable(
      source,
      options,
      (own) => withFile(source, own, (file) => adviseOnFile(file, source, options)),
      (table) => adviseOnTable(table, options),
    ),
  );
