import type { ParquetFile, SizePart, Sizes, Table } from "../../lib/node/index.ts";
import {
  addParts,
  bitsPerValue,
  formatBits,
  formatBytes,
  formatPercent,
  formatRatio,
  insideOf,
  plural,
} from "../../lib/node/index.ts";
import { type DepthOptions, depthOf, withDepthOptions } from "../depth-options.ts";
import { withFile } from "../file.ts";
import { defineCommand, jobsOption, TABLE_HELP, withTableOptions } from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { printHeading } from "../terminal/heading.ts";
import { print, printLines } from "../terminal/output.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";
import { paint, type Style } from "../terminal/text.ts";

type Options = SourceOptions & DepthOptions & { all?: boolean };

const MAX_COLUMNS = 25;
const BAR_WIDTH = 20;

const COLUMNS: TableColumn[] = [
  { title: "column, part" },
  { title: "stored", align: "right" },
  { title: "of file", align: "right" },
  { title: "uncompressed", align: "right", narrow: "drop" },
  { title: "ratio", align: "right" },
  { title: "bits/value", align: "right", narrow: "drop" },
  { title: "", narrow: "drop" },
];

const total = (items: { bytes: number }[]) => items.reduce((sum, { bytes }) => sum + bytes, 0);

function tableRows({ size, columns, others, file }: Sizes, columnCount: number, itself: string): TableCell[][] {
  const figures = (bytes: number, uncompressed: number | null, values: number) => [
    formatBytes(bytes),
    formatPercent(bytes, size),
    uncompressed === null ? "" : formatBytes(uncompressed),
    formatRatio(bytes, uncompressed),
    formatBits(bitsPerValue(bytes, values)),
  ];
  const heading = (text: string, style: Style, bytes: number, uncompressed: number | null, values: number) => [
    { text, style },
    ...figures(bytes, uncompressed, values).map((figure): TableCell => ({ text: figure, style: "bold" })),
    { text: "█".repeat(Math.round((BAR_WIDTH * bytes) / size)), style: "blue" } as const,
  ];
  const partRows = (parts: SizePart[], values: number) =>
    parts.flatMap((part): TableCell[][] => [
      [`  ${part.label}`, ...figures(part.bytes, part.uncompressed_bytes, values)],
      ...insideOf(part).map(([label, bytes]) =>
        [`    ${label}, uncompressed`, "", "", formatBytes(bytes)].map((text): TableCell => ({ text, style: "dim" })),
      ),
    ]);
  const hidden = columnCount - columns.length;
  return [
    ...columns.flatMap(({ name, bytes, uncompressed_bytes, num_values, parts }) => [
      heading(name, "cyan", bytes, uncompressed_bytes, num_values),
      ...partRows(parts, num_values),
    ]),
    ...(hidden > 0 ? [heading(`${plural(hidden, "more column")} (--all)`, "bold", total(others), null, 0)] : []),
    ...partRows(others, 0),
    heading(itself, "bold", total(file), null, 0),
    ...partRows(file, 0),
  ];
}

async function printSizes(sizes: Sizes, columnCount: number, whole: "file" | "table"): Promise<void> {
  const { printTable } = await import("../terminal/table.ts");
  await print("");
  const columns = COLUMNS.map((column) => (column.title === "of file" ? { ...column, title: `of ${whole}` } : column));
  await printTable(
    columns,
    tableRows(sizes, columnCount, whole === "file" ? "the file itself" : "the files themselves"),
  );
  if (sizes.split || columnCount === 0) return;
  const hint = `From the footer${whole === "file" ? "" : "s"} alone. --pages reads ${formatBytes(sizes.page_bytes)} to tell headers, levels and values apart.`;
  await print("", paint("dim", hint));
}

async function printFileSizes(file: ParquetFile, options: Options): Promise<void> {
  const depth = depthOf(options);
  if (options.json) return printLines(file.sizes({ depth }));

  const { overview } = file;
  const sizes = await file.call("size_table", { depth, largest: options.all ? overview.columns : MAX_COLUMNS });
  const facts = [formatBytes(sizes.size), plural(overview.num_rows, "row"), plural(overview.columns, "column")];
  await printHeading(file.source.name, facts);
  await printSizes(sizes, overview.columns, "file");
}

async function printTableSizes(table: Table, options: Options): Promise<void> {
  const { noteUnreadable, printTableHeading } = await import("../table/notes.ts");
  const lines = table.sizes({ depth: depthOf(options) });
  await (options.json ? printLines(lines) : lines.toArray());
  const { sizes, rows } = lines.summary;
  if (!options.json) {
    const ranked = sizes.columns.toSorted((a, b) => b.bytes - a.bytes);
    const others = ranked.splice(options.all ? ranked.length : MAX_COLUMNS).flatMap(({ parts }) => parts);
    await printTableHeading(table.overview, [plural(rows, "stored row"), plural(sizes.columns.length, "column")]);
    await printSizes({ ...sizes, columns: ranked, others: addParts([], others) }, sizes.columns.length, "table");
  }
  noteUnreadable(lines.summary);
}

export default withTableOptions(
  withDepthOptions(
    defineCommand("sizes", {
      summary: "show where the bytes went, by column and by part",
      details: "The stored bytes add up to the file's size. Unless the file is small, only its footer is read.",
      examples: ["sizes orders.parquet", "sizes s3://bucket/orders.parquet --pages --json"],
    }),
  ),
)
  .argument("<source>", TABLE_HELP)
  .option("--all", `list every column, not only the ${MAX_COLUMNS} largest (--json always does)`)
  .addOption(jobsOption())
  .action((source: string, options: Options) =>
    fileOrTable(
      source,
      options,
      (own) => withFile(source, { ...own, openFault: "tolerate" }, (file) => printFileSizes(file, options)),
      (table) => printTableSizes(table, options),
    ),
  );
