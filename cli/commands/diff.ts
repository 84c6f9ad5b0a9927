import { Option } from "commander";
import type { ParquetFile } from "../../lib/node/index.ts";
import { formatBytes, formatDuration, hasDifferences, plural, UnderlayError } from "../../lib/node/index.ts";
import { type DepthOptions, depthOf, withDepthOptions } from "../depth-options.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  type SharedOptions,
  SOURCE_HELP,
  whereOption,
} from "../options.ts";
import { print, printJson, write } from "../terminal/output.ts";
import { paint } from "../terminal/text.ts";
import { type Scanned, scanForText } from "./scanned.ts";

const EXIT_DIFFERENT = 1;
const REQUESTS_SHOWN = 12;

interface Options extends SharedOptions, DepthOptions {
  all?: boolean;
  schemaOnly?: boolean;
  where?: string;
  columns?: string;
  preset: string;
}

/** The same query planned on one file. A mistake in it may concern only that file, so the message names it. */
function planRead(file: ParquetFile, { where, columns, preset }: Options): Promise<Scanned> {
  return scanForText(file, { where, columns, preset }, REQUESTS_SHOWN).catch((error: unknown) => {
    if (error instanceof UnderlayError) error.fault.message = `${file.source.name}: ${error.fault.message}`;
    throw error;
  });
}

function readLine(a: Scanned, b: Scanned) {
  const totals = ({ request_count, bytes, elapsed_us }: Scanned) => ({ requests: request_count, bytes, elapsed_us });
  const words = ({ request_count, bytes, elapsed_us }: Scanned) =>
    `${plural(request_count, "request")}, ${formatBytes(bytes)} and ${formatDuration(elapsed_us)}`;
  const message = `the query takes ${words(a)} in A, ${words(b)} in B`;
  return { code: "read", message, column: null, a: totals(a), b: totals(b) };
}

async function run(a: ParquetFile, b: ParquetFile, options: Options): Promise<void> {
  const reads =
    options.where || options.columns ? ([await planRead(a, options), await planRead(b, options)] as const) : null;
  const params = { depth: depthOf(options), schema_only: options.schemaOnly };
  if (options.json) {
    for await (const bytes of a.diff(b, params).json()) {
      process.exitCode ||= EXIT_DIFFERENT;
      await write(bytes);
    }
    return reads ? printJson(readLine(...reads)) : undefined;
  }
  const comparison = await a.call("diff_table", params, { other: b });
  if (hasDifferences(comparison)) process.exitCode ||= EXIT_DIFFERENT;
  const { printComparison, printSchemaChanges } = await import("./diff-text.ts");
  if (options.schemaOnly) return printSchemaChanges(comparison.schema, options.all);
  await printComparison(comparison, [a.source.name, b.source.name], options.all);
  if (!reads) return;
  const { printTimeline } = await import("./scan-text.ts");
  for (const [index, read] of reads.entries()) {
    await print("", paint("bold", `The query on ${"AB"[index]}, simulated`));
    await printTimeline(read);
  }
  await print("", paint("bold", `In all, ${readLine(...reads).message}.`));
}

export default withDepthOptions(
  defineCommand("diff", {
    summary: "compare two files' layout, and explain the difference in size",
    details: "Rows are not compared. Unless a file is small, only its footer is read. Exits with 1 if they differ.",
    examples: [
      "diff pyarrow.parquet polars.parquet",
      "diff expected.parquet part-0.parquet --schema-only",
      'diff old.parquet s3://bucket/new.parquet --where "order_id = 431"',
    ],
  }),
)
  .argument("<a>", SOURCE_HELP)
  .argument("<b>", "the file to compare it with")
  .addOption(
    new Option("--schema-only", "compare only the columns' names, order, types and nullability").conflicts([
      "where",
      "columns",
      "pages",
    ]),
  )
  .option("--all", "list every change, not only the largest (--json always does)")
  .addOption(whereOption(`also compare the timelines of a read with ${CONDITION_HELP}`))
  .addOption(columnsOption("the columns of that read"))
  .option("--preset <name>", "its strategy, as for scan", "best")
  .action((first: string, second: string, options: Options) =>
    withFile(first, options, (a) => withFile(second, options, (b) => run(a, b, options))),
  );
