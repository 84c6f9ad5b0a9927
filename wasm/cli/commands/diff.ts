import { hasDifferences, differs } from "../../host/differences.ts";
import type { Comparison } from "../../host/protocol/index.ts";
import { formatDelta } from "../../host/size-figures.ts";
import { type DepthOptions, depthOf, withDepthOptions } from "../depth-options.ts";
import { defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { write } from "../output.ts";
import { type OpenFile, withSession } from "../session.ts";
import { safeJson } from "../text.ts";

const EXIT_DIFFERENT = 1;

interface Options extends SharedOptions, DepthOptions {
  all?: boolean;
}

function differences({ size, file, schema, storage, sizes }: Comparison): object[] {
  const whole = { code: "file-size", message: `the whole file: ${formatDelta(size.delta)}`, column: null, ...size };
  return [...(size.delta === 0 ? [] : [whole]), ...schema, ...file.filter(differs), ...storage, ...sizes];
}

async function run(a: OpenFile, b: OpenFile, options: Options): Promise<void> {
  const depth = depthOf(options);
  const profiles = { a: await a.call("profile", { depth }), b: await b.call("profile", { depth }) };
  const comparison = await a.call("diff", profiles);
  if (hasDifferences(comparison)) process.exitCode ||= EXIT_DIFFERENT;
  if (options.json) {
    const lines = differences(comparison).map((line) => `${JSON.stringify(line)}\n`);
    return write(safeJson(lines.join("")));
  }
  const { printComparison } = await import("./diff-text.ts");
  await printComparison(comparison, [a.session.source.name, b.session.source.name], options.all);
}

export default withDepthOptions(
  defineCommand("diff", {
    summary: "compare two files' layout, and explain the difference in size",
    details: "Rows are not compared. Unless a file is small, only its footer is read. Exits with 1 if they differ.",
    examples: ["diff pyarrow.parquet polars.parquet", "diff old.parquet s3://bucket/new.parquet --json"],
  }),
)
  .argument("<a>", SOURCE_HELP)
  .argument("<b>", "the file to compare it with")
  .option("--all", "list every change, not only the largest (--json always does)")
  .action((first: string, second: string, options: Options) =>
    withSession(first, options, (a) => withSession(second, options, (b) => run(a, b, options))),
  );
