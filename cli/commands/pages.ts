import type { Column, PageLine } from "../../lib/node/index.ts";
import { describeMissingChecksums, formatBytes, formatCount, plural } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { COLUMN_HELP, defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { print, printLines } from "../terminal/output.ts";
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
    columns[page.column ?? -1]?.name ?? String(page.column),
    page.type,
    page.encoding ?? "",
    String(page.start),
    formatBytes(page.stored_bytes),
    formatBytes(page.uncompressed_bytes),
    page.num_values === null ? "" : formatCount(page.num_values),
    page.crc === "mismatch" ? { text: page.crc, style: "red" } : (page.crc ?? "-"),
  ];
}

function describeChecksums(
  { ok, mismatch, none }: Record<"ok" | "mismatch" | "none", number>,
  encrypted: boolean,
): string {
  const pages = ok + mismatch + none;
  const phrases = [
    ok > 0 && `${formatCount(ok)} with a checksum that agrees`,
    mismatch > 0 && `${formatCount(mismatch)} with one that does not`,
    // Without its key, a page's header does not show whether it has a checksum.
    encrypted && none > 0 ? `${formatCount(none)} not verified` : describeMissingChecksums(none, pages),
  ].filter(Boolean);
  return `${[plural(pages, "page"), ...phrases].join("; ")}. No value was decoded: 'underlay check' does that.`;
}

export default defineCommand("pages", {
  summary: "list the pages, and verify their checksums",
  examples: ["pages orders.parquet", "pages orders.parquet customer.name --json"],
})
  .argument("<source>", SOURCE_HELP)
  .argument("[column]", `only this column: ${COLUMN_HELP}`)
  .action((source: string, column: string | undefined, options: SharedOptions) =>
    withFile(source, options, async (file) => {
      const lines = file.pages({ column });
      if (options.json) return printLines(lines);

      const { streamTable } = await import("../terminal/table.ts");
      const { columns } = await file.schema();
      const counts = { ok: 0, mismatch: 0, none: 0 };
      await streamTable(COLUMNS, async (add) => {
        for await (const pages of lines.batches()) {
          for (const { crc } of pages) counts[crc ?? "none"]++;
          await add(pages.map((page) => pageRow(page, columns)));
        }
      });
      await print("", describeChecksums(counts, file.overview.encryption !== null));
    }),
  );
