import type { Dropped, ParquetFile, RecoveryChoice, RecoveryReport } from "../../lib/node/index.ts";
import {
  describeRows,
  failure,
  formatBytes,
  formatCount,
  lengthOf,
  plural,
  UnderlayError,
} from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { print, printJson } from "../terminal/output.ts";
import { clearProgress, showProgress } from "../terminal/progress.ts";
import { EXIT_CODES, reportProblem } from "../terminal/report.ts";
import { safe } from "../terminal/text.ts";
import { createFile, requireCreatable } from "./recover-output.ts";

interface Options extends SharedOptions {
  like?: string;
  rowGroupRows?: number;
  part?: number;
  force?: boolean;
}

const FORCE_ADVICE = "--force keeps rows that decode but are suspect; they may be wrong.";
const ADVICE: Record<string, string> = {
  "needs-sibling": "Name one with --like.",
  "sibling-differs": "Nothing was written. Try a sibling from nearer the same time; if this one is right, add --force.",
  "only-suspect-rows": FORCE_ADVICE,
};

async function* withProgress(content: AsyncIterable<Uint8Array>, total: number): AsyncIterable<Uint8Array> {
  let done = 0;
  for await (const bytes of content) {
    showProgress({ what: "Writing", done, total });
    yield bytes;
    done += bytes.length;
  }
}

function droppedLine(dropped: Dropped): string {
  const { start, end, row_group, rows, reason } = dropped;
  const what =
    row_group === null ? "" : `row group ${row_group}${rows && lengthOf(rows) > 0 ? ` (${describeRows(rows)})` : ""}, `;
  return `  ${what}bytes ${start}..${end}: ${safe(reason)}`;
}

function section(title: string, sentences: string[]): string[] {
  return sentences.length > 0 ? [title, ...sentences.map((sentence) => `  ${safe(sentence)}`)] : [];
}

function reportLines(out: string, report: RecoveryReport): string[] {
  const kept = `${plural(report.rows_recovered, "row")} in ${plural(report.row_groups_recovered, "row group")}`;
  return [
    `Wrote ${safe(out)} (${formatBytes(report.size)}): ${kept}.`,
    report.dropped.length > 0 ? `Dropped ${formatBytes(report.bytes_dropped)}:` : "No data was dropped.",
    ...report.dropped.map(droppedLine),
    ...section("Verified:", report.verified),
    ...section("Not verified:", report.unverified),
    ...report.notes.map(safe),
    ...(report.dropped.some(({ suspect }) => suspect) ? [FORCE_ADVICE] : []),
    ...(report.parts > 1 && report.dropped.length > 0 ? ["--part N recovers one part by itself."] : []),
  ];
}

async function offerChoice(choice: RecoveryChoice, options: Options): Promise<void> {
  process.exitCode = options.rowGroupRows === undefined ? EXIT_CODES.damaged : EXIT_CODES.misuse;
  const lines = choice.candidates.map(({ row_group_rows, row_groups, rows, as_in_sibling }) => {
    const outcome = `${formatCount(rows)} rows in ${plural(row_groups, "row group")}`;
    return `  --row-group-rows ${String(row_group_rows).padEnd(9)} ${outcome}${as_in_sibling ? " (as in the sibling)" : ""}`;
  });
  reportProblem(choice.problem, [
    "Nothing was written. Say how many rows the writer put in a row group. Sizes that fit include:",
    ...lines,
  ]);
  if (options.json) await printJson(choice);
}

function withAdvice(error: unknown): never {
  if (!(error instanceof UnderlayError) || !(error.fault.code in ADVICE)) throw error;
  throw new UnderlayError({ ...error.fault, message: `${error.message}. ${ADVICE[error.fault.code]}` });
}

function recoverLike(source: string, out: string, options: Options, like?: ParquetFile): Promise<void> {
  return withFile(source, { ...options, openFault: "ignore" }, async (file) => {
    const { rowGroupRows: row_group_rows, part, force } = options;
    const result = await file.recover({ like, row_group_rows, part, force }).catch(withAdvice);
    if ("candidates" in result) return offerChoice(result, options);
    const { bytes, ...report } = result;
    await createFile(out, withProgress(bytes(), report.size)).finally(clearProgress);
    await (options.json ? printJson(report) : print(reportLines(out, report)));
  });
}

async function recover(source: string, out: string, options: Options): Promise<void> {
  await requireCreatable(out);
  if (options.like === undefined) return recoverLike(source, out, options);
  await withFile(options.like, { ...options, openFault: "ignore" }, (like) => {
    const { fault } = like.overview;
    if (!fault) return recoverLike(source, out, options, like);
    const code = fault.kind === "damaged" ? "bad-sibling" : fault.code;
    throw failure(fault.kind, code, `The sibling ${like.source.name} cannot be used: ${fault.message}`);
  });
}

export default defineCommand("recover", {
  summary: "write the sound rows of a damaged, cut-off or joined file to a new one",
  details: "With a footer it keeps the sound row groups. Without one it needs a sibling, and keeps the complete ones.",
  examples: [
    "recover damaged.parquet saved.parquet",
    "recover part-7.parquet saved.parquet --like part-6.parquet",
    "recover part-7.parquet saved.parquet --like part-6.parquet --row-group-rows 20000",
  ],
})
  .argument("<source>", SOURCE_HELP)
  .argument("<out>", "the new file; one that exists is never overwritten")
  .option("--like <sibling>", "a whole file with the same schema and codecs")
  .option("--row-group-rows <n>", "the rows in each row group, where the pages leave that open", parseCount)
  .option("--part <n>", "of files joined end to end, only the nth, counted from 1", parseCount)
  .option("--force", "also keep rows that decode but are suspect; they may be wrong")
  .action(recover);
