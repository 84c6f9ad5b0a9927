import { openAsBlob, statSync } from "node:fs";
import { failure, type RecordedTrace, type Recording, recordingTools, sourceFailure } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { CONDITION_HELP, columnsOption, defineCommand, TABLE_HELP, whereOption } from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { printJsonLines } from "../terminal/output.ts";
import { warn } from "../terminal/report.ts";

interface TraceOptions extends SourceOptions {
  engine?: string;
}

async function readRecording(path: string): Promise<Recording> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw sourceFailure("missing", `${path}: no such file.`);
  if (!found.isFile()) throw failure("misuse", "usage", `${path} is not a file. The recording comes after the source.`);
  const blob = await openAsBlob(path).catch(() => null);
  if (!blob) throw sourceFailure("unreadable", `${path} cannot be read.`);
  return (await recordingTools()).readRecording(blob, path);
}

async function main(source: string, first: string, second: string | undefined, options: TraceOptions): Promise<void> {
  const { columns, where, engine } = options;
  const paths = second === undefined ? [first] : [first, second];
  const recordings = await Promise.all(paths.map(readRecording));
  const traceAll = async (trace: (recording: Recording) => Promise<RecordedTrace>) => {
    const traces: RecordedTrace[] = [];
    for (const recording of recordings) traces.push(await trace(recording));
    return traces;
  };
  const params = { columns, where, engine };
  const traces = await fileOrTable(
    source,
    options,
    (own) => withFile(source, own, (file) => traceAll((recording) => file.trace(recording, params))),
    (table) => traceAll((recording) => table.trace(recording, params)),
  );
  for (const note of new Set(traces.flatMap(({ notes }) => notes))) warn(note);
  if (options.json) return printJsonLines(traces);
  await (await import("./trace-text.ts")).printTraces(traces, paths);
}

export default defineCommand("trace", {
  summary: "explain a recording of a real engine's requests",
  details:
    "Names each request by what it holds, and says what cost the most and which setting changes it. Given the query " +
    "that the engine ran, it also splits the bytes into needed and not, beside the engine's model and the best plan.",
  examples: [
    "trace orders.parquet run.json",
    `trace orders.parquet run.json --columns amount_cents --where "order_id = 431"`,
    "trace orders.parquet before.json after.json",
    "trace orders.parquet page.har --engine hyparquet",
  ],
})
  .argument("<source>", TABLE_HELP)
  .argument("<recording>", "what 'underlay record' wrote, or a browser's HAR file")
  .argument("[second]", "another recording, to compare with the first")
  .addOption(columnsOption("the columns that the query reads"))
  .addOption(whereOption(CONDITION_HELP))
  .option("--engine <name>", "pyarrow, fsspec, duckdb, polars, datafusion, spark or hyparquet (default: by User-Agent)")
  .option("--at-version <n>", "the Delta version or Iceberg snapshot that was read (default: the current one)")
  .action(main);
