import type { Column, PageLine } from "../../lib/index.ts";
import { formatBytes, formatCount } from "../../lib/index.ts";
import { COLUMN_HELP, defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { writeJsonLines } from "../terminal/output.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";

const COLUMNS: TableColumn[] = [
  { title: "row group", align: "right" },
  { title: "column", style: "cyan" },
  { title: "type" },
  { title: "encoding", narrow: "drop" },
  { title: "start", align: "right" },
  { title: "stored", align: "right" },
  { title: "uncompressed", align: "right", narrow: "drop" },
  { title: "values", align: "right" },
  { title: "crc" },
];

function pageRow(page: PageLine, columns: Column[]): TableCell[] {
  return [
    String(page.row_group),
    columns[page.column]?.name ?? String(page.column),
    page.type,
    page.encoding ?? "",
    String(page.start),
    formatBytes(page.stored_bytes),
    formatBytes(page.uncompressed_bytes),
    page.num_values === null ? "" : formatCount(page.num_values),
    page.crc === "mismatch" ? { text: page.crc, style: "red" } : (page.crc ?? "-"),
  ];
}

export default defineCommand("pages", {
  summary: "list the pages, and verify their checksums",
  examples: ["pages orders.parquet", "pages orders.parquet customer.name --json"],
})
  .argument("<source>", SOURCE_HELP)
  .argument("[column]", `only this column: ${COLUMN_HELP}`)
  .action((source: string, column: string | undefined, options: SharedOptions) =>
    withSession(source, options, async ({ call }) => {
      if (options.json) return void (await call("pages", { column }, { onBulk: writeJsonLines }));

      const { streamTable } = await import("../terminal/table.ts");
      const { columns } = await call("schema", {});
      await streamTable(COLUMNS, (add) =>
        call("pages", { column }, { onLines: (pages) => add(pages.map((page) => pageRow(page, columns))) }),
      );
    }),
  );
