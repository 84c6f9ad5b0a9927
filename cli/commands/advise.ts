import type { AdviceSummary, Lines, ParquetFile, Table, TableAdvice, Writer } from "../../lib/node/index.ts";
import { allClearText, estimateText, unseenText, WRITERS } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { CONDITION_HELP, columnsOption, defineCommand, TABLE_HELP, whereOption, withTableOptions } from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { print, printLines, printUnwrapped } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, roomIn, safe, wrap } from "../terminal/text.ts";

const INDENT = "   ";
const LABEL_WIDTH = 10;
const WIDEST_LINE = 110;

interface Options extends SourceOptions {
  where?: string;
  columns?: string;
}

function adviceLines(
  { code, title, message, evidence, estimates, model, writers, source }: TableAdvice,
  rank: number,
): string[] {
  const room = Math.min(roomIn(process.stdout), WIDEST_LINE) - INDENT.length;
  const wrapped = (text: string) => wrap(text, room - LABEL_WIDTH);
  const field = (label: string, lines: string[]) =>
    lines.map((line, index) => paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
  const remedies = Object.entries(WRITERS).flatMap(([writer, name]) => {
    const { option, note } = writers[writer as Writer];
    // An option is code to copy, so it stays on one line.
    const lines = option ? [paint("cyan", safe(option))] : [];
    return field(name, [...lines, ...(note ? wrapped(paint("dim", safe(note))) : [])]);
  });
  const facts = evidence.map(({ text, path }) => (path ? `${safe(text)}  ${paint("dim", `[${path}]`)}` : safe(text)));
  const gains = estimates.map((estimate) => paint("green", estimateText(estimate)));
  const body = [
    ...wrap(safe(message), room),
    ...field("file", source ? wrapped(safe(source)) : []),
    ...field("evidence", facts.flatMap(wrapped)),
    ...field("estimate", model ? [...gains, ...wrapped(paint("dim", `simulated: ${model}`))] : gains),
    // Advice on a table's files has one remedy for every writer.
    ...(new Set(Object.values(writers).map((each) => JSON.stringify(each))).size === 1
      ? field("remedy", wrapped(safe(writers.spark.note ?? "")))
      : remedies),
  ];
  return [`${paint("bold", `${rank + 1}. ${title}`)}  ${paint("dim", code)}`, ...body.map((line) => INDENT + line), ""];
}

async function printAdvice(
  lines: Lines<TableAdvice, AdviceSummary>,
  options: Options,
  allClear: () => string,
): Promise<void> {
  if (options.json) {
    await printLines(lines);
  } else {
    const advice = await lines.toArray();
    if (advice.length > 0) await printUnwrapped(advice.flatMap(adviceLines));
    else await print(`No advice. ${allClear()}`);
    if (!options.where?.trim())
      await print(paint("dim", "Add --where to judge sorting, Bloom filters and the page index for a query."));
  }
  const { unseen } = lines.summary;
  if (unseen.length > 0) note(unseenText(unseen));
}

function adviseOnFile(file: ParquetFile, options: Options): Promise<void> {
  const { where, columns } = options;
  return printAdvice(file.advise({ where, columns }), options, () => allClearText(Boolean(where?.trim())));
}

async function adviseOnTable(table: Table, options: Options): Promise<void> {
  const lines = table.advise({ where: options.where, columns: options.columns });
  await printAdvice(lines, options, () => "Neither merging nor dividing its files and partitions would gain much.");
  const { sampled } = lines.summary;
  if (sampled) note(`The layout inside files was judged on one, the largest that is read: ${sampled}`);
  (await import("../table/notes.ts")).noteUnreadable(lines.summary);
}

export default withTableOptions(
  defineCommand("advise", {
    summary: "say what would make the file smaller or quicker to query",
    details: "It reads the footer and a small sample of pages. 'underlay tree SOURCE PATH' shows a piece of evidence.",
    examples: ["advise orders.parquet", `advise s3://bucket/orders.parquet --where "customer_id = 42"`],
  }),
)
  .argument("<source>", TABLE_HELP)
  .addOption(whereOption(`also advise for ${CONDITION_HELP}`))
  .addOption(columnsOption("the columns that the query with this condition reads (default: all)"))
  .action((source: string, options: Options) =>
    fileOrTable(
      source,
      options,
      (own) => withFile(source, own, (file) => adviseOnFile(file, options)),
      (table) => adviseOnTable(table, options),
    ),
  );
