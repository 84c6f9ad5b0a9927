import type { LocatedCell, LocatedValue, ValueSpan } from "../../lib/node/index.ts";
import { formatCount } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { COLUMN_HELP, defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { print, write } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, safe } from "../terminal/text.ts";

interface LocateOptions extends SharedOptions {
  row: number;
  column: string;
  offset?: number;
  limit?: number;
}

function spanRow(span: ValueSpan): string[] {
  const inFile = span.space === "file";
  return [
    span.role.replaceAll("_", " "),
    `${inFile ? "" : "+"}${span.start}..${span.end}`,
    span.bit_start === null ? "" : `${span.bit_start}..${span.bit_end}`,
    `${span.stored.start}..${span.stored.end}`,
    span.text,
    span.path,
  ];
}

function noteWindow(window: LocatedCell["window"]): void {
  if (!window) return;
  const { start, end, entries } = window;
  const shown = end > start ? `entries ${formatCount(start)} to ${formatCount(end - 1)}` : "none";
  const rest = end < entries ? ` Add --offset ${end} for the next ones.` : "";
  note(`The spans cover ${shown} of this cell's ${formatCount(entries)}.${rest}`);
}

export default defineCommand("locate", {
  summary: "find the bytes and bits that hold one cell",
  details: "Bytes written +N count in the decompressed or decrypted page; 'stored in' always counts in the file.",
  examples: [
    "locate orders.parquet --row 812 --column country",
    "locate events.parquet --row 3 --column tags --offset 1000 --limit 50",
  ],
})
  .argument("<source>", SOURCE_HELP)
  .requiredOption("--row <n>", "the row, counted from 0", parseCount)
  .requiredOption("--column <column>", COLUMN_HELP)
  .option("--offset <n>", "in a list, the entry to start from, counted from 0", parseCount)
  .option("--limit <n>", "in a list, how many entries to locate (default: 1,000; at most 20,000)", parseCount)
  .action((source: string, options: LocateOptions) =>
    withFile(source, options, async (file) => {
      const { row, column, offset, limit } = options;
      const params = { row, column, offset, limit };
      if (options.json) {
        // The line is passed on as it is, since a value's digits would not survive being parsed and printed.
        const onLines = ([line]: LocatedValue[]) => noteWindow(line?.window);
        return void (await file.call("locate", params, { onBulk: write, onLines }));
      }
      const { text, spans, window } = await file.call("locate_cell", params);

      const { printTable } = await import("../terminal/table.ts");
      await print(`row ${row}, ${safe(column)} = ${paint("bold", safe(text ?? "null"))}`, "");
      await printTable(
        [
          { title: "role", style: "cyan" },
          { title: "bytes" },
          { title: "bits" },
          { title: "stored in" },
          { title: "meaning", narrow: "wrap" },
          { title: "path", style: "dim", narrow: "trail" },
        ],
        spans.map(spanRow),
      );
      noteWindow(window);
    }),
  );
