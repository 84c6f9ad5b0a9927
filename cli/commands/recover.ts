import type { Dropped, Recipe, RecoveryChoice, RecoveryReport, Source } from "../../lib/index.ts";
import { describeRows, failure, formatBytes, formatCount, lengthOf, plural, UnderlayError } from "../../lib/index.ts";
import { defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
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

const COPY_BYTES = 8 * 2 ** 20;
const FORCE_ADVICE = "--force keeps rows that decode but are suspect; they may be wrong.";
const ADVICE: Record<string, string> = {
  "needs-sibling": "Name one with --like.",
  "sibling-differs": "Nothing was written. Try a sibling from nearer the same time; if this one is right, add --force.",
  "only-suspect-rows": FORCE_ADVICE,
};

/** Gives `use` the id of the sibling, if one is named. */
function withSibling(options: Options, use: (like?: number) => Promise<void>): Promise<void> {
  if (options.like === undefined) return use();
  return withSession(options.like, { ...options, openFault: "ignore" }, async ({ overview: { fault }, session }) => {
    if (fault)
      throw failure(
        fault.kind,
        fault.kind === "damaged" ? "bad-sibling" : fault.code,
        `The sibling ${session.source.name} cannot be used: ${fault.message}`,
      );
    return use(session.id);
  });
}

async function* contentOf({ pieces, size }: Recipe, newBytes: Uint8Array, source: Source): AsyncIterable<Uint8Array> {
  let done = 0;
  for (const piece of pieces) {
    for (let start = piece.start; start < piece.end; start += COPY_BYTES) {
      const end = Math.min(piece.end, start + COPY_BYTES);
      showProgress({ what: "Writing", done, total: size });
      yield piece.from === "new"
        ? newBytes.subarray(start, end)
        : await source.read({ start, end, phase: "data", why: "pages to copy" }, { round: source.traffic.nextRound() });
      done += end - start;
    }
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

async function recover(source: string, out: string, options: Options): Promise<void> {
  await requireCreatable(out);
  await withSibling(options, (like) =>
    withSession(source, { ...options, openFault: "ignore" }, async ({ call, session }) => {
      const bulk: Uint8Array[] = [];
      const params = { like, row_group_rows: options.rowGroupRows, part: options.part, force: options.force };
      const result = await call("recover", params, { onBulk: (bytes) => bulk.push(bytes) }).catch(withAdvice);
      if ("candidates" in result) return offerChoice(result, options);
      await createFile(out, contentOf(result, Buffer.concat(bulk), session.source)).finally(clearProgress);
      const { pieces: _, ...report } = result;
      await (options.json ? printJson(report) : print(reportLines(out, report)));
    }),
  );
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
