import type { SizePart, Sizes } from "../../lib/node/index.ts";
import {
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
import { defineCommand, jobsOption, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { printHeading } from "../terminal/heading.ts";
import { print, printLines } from "../terminal/output.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";
import { paint, type Style } from "../terminal/text.ts";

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

function tableRows({ size, columns, others, file }: Sizes, columnCount: number): TableCell[][] {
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
    heading("the file itself", "bold", total(file), null, 0),
    ...partRows(file, 0),
  ];
}

export default withDepthOptions(
  defineCommand("sizes", {
    summary: "show where the bytes went, by column and by part",
    details: "The stored bytes add up to the file's size. Unless the file is small, only its footer is read.",
    examples: ["sizes orders.parquet", "sizes s3://bucket/orders.parquet --pages --json"],
  }),
)
  .argument("<source>", SOURCE_HELP)
  .option("--all", `list every column, not only the ${MAX_COLUMNS} largest (--json always does)`)
  .addOption(jobsOption())
  .action((source: string, options: SharedOptions & DepthOptions & { all?: boolean }) =>
    withFile(source, { ...options, openFault: "tolerate" }, async (file) => {
      const depth = depthOf(options);
      if (options.json) return printLines(file.sizes({ depth }));

      const { overview } = file;
      const sizes = await file.call("size_table", { depth, largest: options.all ? overview.columns : MAX_COLUMNS });
      const { printTable } = await import("../terminal/table.ts");
      const facts = [formatBytes(sizes.size), plural(overview.num_rows, "row"), plural(overview.columns, "column")];
      await printHeading(file.source.name, facts);
      await print("");
      await printTable(COLUMNS, tableRows(sizes, overview.columns));
      if (sizes.split || !overview.readable) return;
      const hint = `From the footer alone. --pages reads ${formatBytes(sizes.page_bytes)} to tell headers, levels and values apart.`;
      await print("", paint("dim", hint));
    }),
  );
