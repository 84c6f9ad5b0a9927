import type { Comparison } from "../../lib/index.ts";
import {
  differs,
  formatBytes,
  formatDelta,
  formatDuration,
  hasDifferences,
  plural,
  UnderlayError,
} from "../../lib/index.ts";
import { type DepthOptions, depthOf, withDepthOptions } from "../depth-options.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  type SharedOptions,
  SOURCE_HELP,
  whereOption,
} from "../options.ts";
import { type CommandFile, withSession } from "../session.ts";
import { print, printJsonLines } from "../terminal/output.ts";
import { paint } from "../terminal/text.ts";
import { type Scanned, scanForText } from "./scanned.ts";

const EXIT_DIFFERENT = 1;
const REQUESTS_SHOWN = 12;

interface Options extends SharedOptions, DepthOptions {
  all?: boolean;
  where?: string;
  columns?: string;
  preset: string;
}

function differences({ size, file, schema, storage, sizes }: Comparison): object[] {
  const whole = { code: "file-size", message: `the whole file: ${formatDelta(size.delta)}`, column: null, ...size };
  return [...(size.delta === 0 ? [] : [whole]), ...schema, ...file.filter(differs), ...storage, ...sizes];
}

/** The same query planned on one file. A mistake in it may concern only that file, so the message names it. */
function planRead(file: CommandFile, { where, columns, preset }: Options): Promise<Scanned> {
  return scanForText(file, { where, columns, preset }, REQUESTS_SHOWN).catch((error: unknown) => {
    if (error instanceof UnderlayError) error.fault.message = `${file.session.source.name}: ${error.fault.message}`;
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

async function run(a: CommandFile, b: CommandFile, options: Options): Promise<void> {
  const reads =
    options.where || options.columns ? ([await planRead(a, options), await planRead(b, options)] as const) : null;
  const comparison = await a.call("diff", { other: b.session.id, depth: depthOf(options) });
  if (hasDifferences(comparison)) process.exitCode ||= EXIT_DIFFERENT;
  if (options.json) return printJsonLines([...differences(comparison), ...(reads ? [readLine(...reads)] : [])]);
  const { printComparison } = await import("./diff-text.ts");
  await printComparison(comparison, [a.session.source.name, b.session.source.name], options.all);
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
      'diff old.parquet s3://bucket/new.parquet --where "order_id = 431"',
    ],
  }),
)
  .argument("<a>", SOURCE_HELP)
  .argument("<b>", "the file to compare it with")
  .option("--all", "list every change, not only the largest (--json always does)")
  .addOption(whereOption(`also compare the timelines of a read with ${CONDITION_HELP}`))
  .addOption(columnsOption("the columns of that read"))
  .option("--preset <name>", "its strategy, as for scan", "best")
  .action((first: string, second: string, options: Options) =>
    withSession(first, options, (a) => withSession(second, options, (b) => run(a, b, options))),
  );
