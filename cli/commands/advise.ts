import type { Advice, Writer } from "../../lib/node/index.ts";
import { allClearText, estimateText, unseenText, WRITERS } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  type SharedOptions,
  SOURCE_HELP,
  whereOption,
} from "../options.ts";
import { print, printLines, printUnwrapped } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, roomIn, safe, wrap } from "../terminal/text.ts";

const INDENT = "   ";
const LABEL_WIDTH = 10;
const WIDEST_LINE = 110;

interface Options extends SharedOptions {
  where?: string;
  columns?: string;
}

function adviceLines({ code, title, message, evidence, estimates, model, writers }: Advice, rank: number): string[] {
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
  const facts = evidence.map(({ text, path }) => `${safe(text)}  ${paint("dim", `[${path}]`)}`);
  const gains = estimates.map((estimate) => paint("green", estimateText(estimate)));
  const body = [
    ...wrap(safe(message), room),
    ...field("evidence", facts.flatMap(wrapped)),
    ...field("estimate", model ? [...gains, ...wrapped(paint("dim", `simulated: ${model}`))] : gains),
    ...remedies,
  ];
  return [`${paint("bold", `${rank + 1}. ${title}`)}  ${paint("dim", code)}`, ...body.map((line) => INDENT + line), ""];
}

export default defineCommand("advise", {
  summary: "say what would make the file smaller or quicker to query",
  details: "It reads the footer and a small sample of pages. 'underlay tree SOURCE PATH' shows a piece of evidence.",
  examples: ["advise orders.parquet", `advise s3://bucket/orders.parquet --where "customer_id = 42"`],
})
  .argument("<source>", SOURCE_HELP)
  .addOption(whereOption(`also advise for ${CONDITION_HELP}`))
  .addOption(columnsOption("the columns that the query with this condition reads (default: all)"))
  .action((source: string, options: Options) =>
    withFile(source, options, async (file) => {
      const { where, columns } = options;
      const lines = file.advise({ where, columns });
      if (options.json) {
        await printLines(lines);
      } else {
        const advice = await lines.toArray();
        const hasCondition = Boolean(where?.trim());
        if (advice.length > 0) await printUnwrapped(advice.flatMap(adviceLines));
        else await print(`No advice. ${allClearText(hasCondition)}`);
        if (!hasCondition)
          await print(paint("dim", "Add --where to judge sorting, Bloom filters and the page index for a query."));
      }
      const { unseen } = lines.summary;
      if (unseen.length > 0) note(unseenText(unseen));
    }),
  );
