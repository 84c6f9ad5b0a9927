import { allClearText, estimateText, unseenText, WRITERS } from "../../host/advice-text.ts";
import type { Advice, Writer } from "../../host/protocol/index.ts";
import { CONDITION_HELP, defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { print, printJson } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, safe } from "../terminal/text.ts";

const LABEL_WIDTH = 10;
const WIDEST_LINE = 110;

interface Options extends SharedOptions {
  where?: string;
  columns?: string;
}

function wrapped(sentence: string): string[] {
  const width = Math.max(20, Math.min(process.stdout.columns || WIDEST_LINE, WIDEST_LINE) - 4);
  return safe(sentence).match(new RegExp(`\\S(.{0,${width - 1}}(?=\\s|$)|\\S*)`, "g")) ?? [];
}

function adviceLines({ code, title, message, evidence, estimates, model, writers }: Advice, rank: number): string[] {
  const field = (label: string, lines: string[]) =>
    lines.map((line, index) => paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
  const remedies = Object.entries(WRITERS).flatMap(([writer, name]) => {
    const { option, note } = writers[writer as Writer];
    const parts = [option && paint("cyan", safe(option)), note && paint("dim", option ? `(${note})` : note)];
    return field(name, [parts.filter(Boolean).join("  ")]);
  });
  const facts = evidence.map(({ text, path }) => `${safe(text)}  ${paint("dim", `[${path}]`)}`);
  const gains = estimates.map((estimate) => paint("green", estimateText(estimate)));
  const body = [
    ...wrapped(message),
    ...field("evidence", facts),
    ...field("estimate", model ? [...gains, paint("dim", `simulated: ${model}`)] : gains),
    ...remedies,
  ];
  return [`${paint("bold", `${rank + 1}. ${title}`)}  ${paint("dim", code)}`, ...body.map((line) => `   ${line}`), ""];
}

export default defineCommand("advise", {
  summary: "say what would make the file smaller or quicker to query",
  details: "It reads the footer and a small sample of pages. 'underlay tree SOURCE PATH' shows a piece of evidence.",
  examples: ["advise orders.parquet", `advise s3://bucket/orders.parquet --where "customer_id = 42"`],
})
  .argument("<source>", SOURCE_HELP)
  .option("--where <condition>", `also advise for ${CONDITION_HELP}`)
  .option("--columns <a,b>", "the columns that the query with this condition reads (default: all)")
  .action((source: string, options: Options) =>
    withSession(source, options, async ({ call }) => {
      const { where, columns } = options;
      const { advice, unseen } = await call("advise", { where, columns });
      if (options.json) {
        for (const item of advice) await printJson(item);
      } else {
        const hasCondition = Boolean(where?.trim());
        await print(
          ...(advice.length > 0 ? advice.flatMap(adviceLines) : [`No advice. ${allClearText(hasCondition)}`]),
        );
        if (!hasCondition)
          await print(paint("dim", "Add --where to judge sorting, Bloom filters and the page index for a query."));
      }
      if (unseen.length > 0) note(unseenText(unseen));
    }),
  );
