import type { ColumnSizes, FieldSizes, ParquetFile, SizePart, Sizes, Table } from "../../lib/node/index.ts";
import {
  addParts,
  bitsPerValue,
  formatBits,
  formatBytes,
  formatPercent,
  formatRatio,
  insideOf,
  nestColumns,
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

type Members = FieldSizes["members"];

/** Largest first, with only the columns in `shown` and the fields that hold them. A field's total stays whole. */
function ranked(members: Members, shown: Set<ColumnSizes>): Members {
  return members
    .toSorted((a, b) => b.bytes - a.bytes)
    .flatMap((member): Members => {
      if (!("members" in member)) return shown.has(member) ? [member] : [];
      const inside = ranked(member.members, shown);
      // A wide struct may be much of the file though none of its columns is.
      const isLarge = [...shown].some(({ bytes }) => bytes <= member.bytes);
      return inside.length > 0 || isLarge ? [{ ...member, members: inside }] : [];
    });
}

function tableRows({ size, columns, file }: Sizes, all: boolean, itself: string): TableCell[][] {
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
  const partRows = (parts: SizePart[], values: number, indent = "") =>
    parts.flatMap((part): TableCell[][] => [
      [`${indent}  ${part.label}`, ...figures(part.bytes, part.uncompressed_bytes, values)],
      ...insideOf(part).map(([label, bytes]) =>
        [`${indent}    ${label}, uncompressed`, "", "", formatBytes(bytes)].map(
          (text): TableCell => ({ text, style: "dim" }),
        ),
      ),
    ]);
  const memberRows = (member: Members[number], indent: string): TableCell[][] => {
    const { name, bytes, uncompressed_bytes } = member;
    if ("members" in member) {
      const title = `${indent}${name} (${plural(member.columns, "column")})`;
      const inside = member.members.flatMap((each) => memberRows(each, `${indent}  `));
      return [heading(title, "cyan", bytes, uncompressed_bytes, 0), ...inside];
    }
    const { num_values, parts } = member;
    return [
      heading(indent + name, "cyan", bytes, uncompressed_bytes, num_values),
      ...partRows(parts, num_values, indent),
    ];
  };
  const largest = columns.toSorted((a, b) => b.bytes - a.bytes);
  const hidden = largest.splice(all ? largest.length : MAX_COLUMNS);
  const others = addParts(
    [],
    hidden.flatMap(({ parts }) => parts),
  );
  return [
    ...ranked(nestColumns(columns), new Set(largest)).flatMap((member) => memberRows(member, "")),
    ...(hidden.length > 0
      ? [heading(`${plural(hidden.length, "more column")} (--all)`, "bold", total(others), null, 0)]
      : []),
    ...partRows(others, 0),
    heading(itself, "bold", total(file), null, 0),
    ...partRows(file, 0),
  ];
}

async function printSizes(sizes: Sizes, whole: "file" | "table", all = false): Promise<void> {
  const { printTable } = await import("../terminal/table.ts");
  await print("");
  const columns = COLUMNS.map((column) => (column.title === "of file" ? { ...column, title: `of ${whole}` } : column));
  await printTable(columns, tableRows(sizes, all, whole === "file" ? "the file itself" : "the files themselves"));
  if (sizes.split || sizes.columns.length === 0) return;
  const hint = `From the footer${whole === "file" ? "" : "s"} alone. --pages reads ${formatBytes(sizes.page_bytes)} to tell headers, levels and values apart.`;
  await print("", paint("dim", hint));
}

async function printFileSizes(file: ParquetFile, options: Options): Promise<void> {
  const depth = depthOf(options);
  if (options.json) return printLines(file.sizes({ depth }));

  const { overview } = file;
  const sizes = await file.call("size_table", { depth });
  const facts = [formatBytes(sizes.size), plural(overview.num_rows, "row"), plural(overview.columns, "column")];
  await printHeading(file.source.name, facts);
  await printSizes(sizes, "file", options.all);
}

async function printTableSizes(table: Table, options: Options): Promise<void> {
  const { noteUnreadable, printTableHeading } = await import("../table/notes.ts");
  const lines = table.sizes({ depth: depthOf(options) });
  await (options.json ? printLines(lines) : lines.toArray());
  const { sizes, rows } = lines.summary;
  if (!options.json) {
    await printTableHeading(table.overview, [plural(rows, "stored row"), plural(sizes.columns.length, "column")]);
    await printSizes(sizes, "table", options.all);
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
