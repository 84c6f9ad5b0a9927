import type { ValueSpan } from "../../lib/index.ts";
import { COLUMN_HELP, defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { print, writeJsonLines } from "../terminal/output.ts";
import { paint, safe } from "../terminal/text.ts";

interface LocateOptions extends SharedOptions {
  row: number;
  column: string;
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

export default defineCommand("locate", {
  summary: "find the bytes and bits that hold one cell",
  details: "Bytes written +N count in the decompressed or decrypted page; 'stored in' always counts in the file.",
  examples: ["locate orders.parquet --row 812 --column country"],
})
  .argument("<source>", SOURCE_HELP)
  .requiredOption("--row <n>", "the row, counted from 0", parseCount)
  .requiredOption("--column <column>", COLUMN_HELP)
  .action((source: string, options: LocateOptions) =>
    withSession(source, options, async ({ call }) => {
      const { row, column } = options;
      if (options.json) return void (await call("locate", { row, column }, { onBulk: writeJsonLines }));

      const { printTable } = await import("../terminal/table.ts");
      const { text, spans } = await call("locate", { row, column });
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
    }),
  );
