import type { AdviceSummary, RewritePlan, TableAdvice, WhatIfTable, Writer } from "../../lib/node/index.ts";
import {
  CODECS,
  encodingText,
  estimateText,
  firstWithSameOption,
  formatBytes,
  formatCount,
  formatDuration,
  layoutText,
  planText,
  readersText,
  typeChangeText,
  WRITERS,
} from "../../lib/node/index.ts";
import { paint, roomIn, safe, wrap } from "../terminal/text.ts";

const INDENT = "   ";
const LABEL_WIDTH = 10;
const WIDEST_LINE = 110;

const room = () => Math.min(roomIn(process.stdout), WIDEST_LINE) - INDENT.length;
const wrapped = (text: string) => wrap(text, room() - LABEL_WIDTH);
const field = (label: string, lines: string[]) =>
  lines.map((line, index) => paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
const section = (heading: string, body: string[]) => [heading, ...body.map((line) => INDENT + line), ""];

function estimateLines({ estimates, model }: Pick<RewritePlan, "estimates" | "model">): string[] {
  const gains = estimates.map((estimate) => paint("green", estimateText(estimate)));
  return field("estimate", model ? [...gains, ...wrapped(paint("dim", `simulated: ${model}`))] : gains);
}

function remedyLines({ writers }: TableAdvice): string[] {
  // Advice on a table's files has one remedy for every writer.
  if (new Set(Object.values(writers).map((each) => JSON.stringify(each))).size === 1)
    return field("remedy", wrapped(safe(writers.spark.note ?? "")));
  return Object.entries(WRITERS).flatMap(([writer, name]) => {
    const { option, note } = writers[writer as Writer];
    // An option is code to copy, so it stays on one line.
    const lines = option ? [paint("cyan", safe(option))] : [];
    return field(name, [...lines, ...(note ? wrapped(paint("dim", safe(note))) : [])]);
  });
}

export function adviceLines(advice: TableAdvice, rank: number, all: TableAdvice[]): string[] {
  const { code, title, message, evidence, source } = advice;
  const facts = evidence.map(({ text, path }) => (path ? `${safe(text)}  ${paint("dim", `[${path}]`)}` : safe(text)));
  const twin = firstWithSameOption(advice, all);
  const isRepeat = twin < rank;
  return section(`${paint("bold", `${rank + 1}. ${title}`)}  ${paint("dim", code)}`, [
    ...wrap(safe(message), room()),
    ...field("file", source ? wrapped(safe(source)) : []),
    ...field("evidence", facts.flatMap(wrapped)),
    ...(isRepeat
      ? field("options", [`those of ${twin + 1} do this too`])
      : [...estimateLines(advice), ...remedyLines(advice)]),
  ]);
}

export function planLines(plan: RewritePlan): string[] {
  const layouts = plan.layouts.map(
    (layout) =>
      `${formatBytes(layout.read_bytes).padStart(8)} of ${formatBytes(layout.file_bytes).padStart(8)}  ${layoutText(layout)}`,
  );
  const readers = readersText(plan);
  return section(paint("bold", `All together, written by ${WRITERS[plan.writer]}`), [
    ...wrap(safe(planText(plan)), room()),
    ...estimateLines(plan),
    ...field("tried", plan.model && layouts.length > 1 ? layouts : []),
    ...field("readers", wrapped(readers)),
  ]);
}

export function typeChangeLines({ type_changes }: AdviceSummary): string[] {
  if (type_changes.length === 0) return [];
  const lines = type_changes.flatMap((change) => wrap(safe(typeChangeText(change)), room()));
  return section(paint("bold", "Narrower types, which change the schema and are in no plan"), lines);
}

/** For each column, a row an encoding and a cell a codec. */
export function trialLines({ columns, row_group_rows }: WhatIfTable): string[] {
  const codecs = Object.entries(CODECS);
  const row = (label: string, cells: string[]) => label.padEnd(28) + cells.map((cell) => cell.padStart(10)).join("");
  const sections = columns.flatMap(({ column, bytes, trials }) => {
    const least = Math.min(...trials.map((trial) => trial.bytes));
    const rows = [...new Set(trials.map(encodingText))].flatMap((encoding) => {
      const cells = codecs.flatMap(([codec]) =>
        trials.filter((each) => each.codec === codec && encodingText(each) === encoding),
      );
      const sizes = cells.map((each) => (each.bytes === least ? "*" : "") + formatBytes(each.bytes));
      return [
        row(encoding, sizes),
        paint(
          "dim",
          row(
            "",
            cells.map((each) => formatDuration(each.decode_us)),
          ),
        ),
      ];
    });
    const heading = row(
      "",
      codecs.map(([, name]) => name),
    );
    return section(`${paint("bold", safe(column))}  ${formatBytes(bytes)} today`, [paint("dim", heading), ...rows]);
  });
  return [
    ...sections,
    `Sizes are for row groups of ${formatCount(row_group_rows)} rows; * marks the smallest.`,
    "Times are of Underlay's own decoders on this machine, for the whole column.",
  ];
}
