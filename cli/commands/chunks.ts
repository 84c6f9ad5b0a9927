import type { ChunkLine, ChunkLinesParams, ParquetFile } from "../../lib/node/index.ts";
import { formatBytes, formatCount } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { COLUMN_HELP, defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { print, printLines } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";

interface Options extends SharedOptions {
  rowGroup?: number;
  dictionary?: boolean;
}

const LONGEST_BOUND = 40;
const PLACE: TableColumn[] = [
  { title: "row group", align: "right" },
  { title: "column", style: "cyan" },
];
const COLUMNS: TableColumn[] = [
  ...PLACE,
  { title: "min", narrow: "wrap" },
  { title: "max", narrow: "wrap" },
  { title: "nulls", align: "right" },
  { title: "values", align: "right" },
  { title: "codec" },
  { title: "encodings", narrow: "drop" },
  { title: "stored", align: "right" },
  { title: "uncompressed", align: "right", narrow: "drop" },
];

const textOf = (value: unknown) =>
  typeof value === "object" ? JSON.stringify(value) : Object.is(value, -0) ? "-0.0" : String(value);

function chunkRow(chunk: ChunkLine): TableCell[] {
  const marked = (text: string | null, why: string | null): TableCell =>
    text === null ? { text: "-", style: "dim" } : why ? { text: `${text} ?`, style: "yellow" } : text;
  const bound = (value: unknown) => {
    const text = value === null ? null : textOf(value);
    return marked(
      text && text.length > LONGEST_BOUND
        ? `${[...text.slice(0, 2 * LONGEST_BOUND)].slice(0, LONGEST_BOUND).join("")}…`
        : text,
      chunk.why_bounds_unreliable,
    );
  };
  const figure = (format: (count: number) => string, count: number | null) => (count === null ? null : format(count));
  return [
    String(chunk.row_group),
    chunk.name,
    bound(chunk.min),
    bound(chunk.max),
    marked(figure(formatCount, chunk.null_count), chunk.why_nulls_unreliable),
    marked(figure(formatCount, chunk.num_values), null),
    marked(chunk.codec, null),
    chunk.encodings.join(", "),
    marked(figure(formatBytes, chunk.stored_bytes), null),
    marked(figure(formatBytes, chunk.uncompressed_bytes), null),
  ];
}

async function printChunks(file: ParquetFile, params: ChunkLinesParams): Promise<void> {
  const { streamTable } = await import("../terminal/table.ts");
  const doubts = new Set<string>();
  const found = await streamTable(COLUMNS, async (add) => {
    for await (const chunks of file.chunks(params).batches()) {
      for (const { min, max, why_bounds_unreliable, why_nulls_unreliable } of chunks) {
        if (why_bounds_unreliable && (min ?? max) !== null) doubts.add(why_bounds_unreliable);
        if (why_nulls_unreliable) doubts.add(why_nulls_unreliable);
      }
      await add(chunks.map(chunkRow));
    }
  });
  if (!found) note("The file has no row groups.");
  await print([...doubts].map((why) => paint("dim", `? may be false: ${safe(why)}`)));
}

async function printDictionaries(file: ParquetFile, params: ChunkLinesParams): Promise<void> {
  const { streamTable } = await import("../terminal/table.ts");
  const { columns } = await file.schema();
  const heading: TableColumn[] = [...PLACE, { title: "index", align: "right" }, { title: "value", narrow: "wrap" }];
  const found = await streamTable(heading, async (add) => {
    for await (const entries of file.dictionary(params).batches()) {
      await add(
        entries.map((entry) => [entry.row_group, columns[entry.column]?.name, entry.index, entry.value].map(textOf)),
      );
    }
  });
  if (!found && !process.exitCode) note("None of these chunks has a dictionary with entries.");
}

export default defineCommand("chunks", {
  summary: "list the column chunks with their bounds, nulls, codec and sizes",
  details: "It takes one file. These are what its footer states; 'underlay check' compares them with the values.",
  examples: ["chunks orders.parquet placed_at", "chunks orders.parquet country --dictionary --row-group 0"],
})
  .argument("<source>", SOURCE_HELP)
  .argument("[column]", `only this column: ${COLUMN_HELP}`)
  .option("--row-group <n>", "only this row group, counted from 0", parseCount)
  .option("--dictionary", "list the entries of the chunks' dictionaries instead")
  .action((source: string, column: string | undefined, options: Options) =>
    withFile(source, options, (file) => {
      const params = { column, row_group: options.rowGroup };
      if (options.json) return printLines(options.dictionary ? file.dictionary(params) : file.chunks(params));
      return (options.dictionary ? printDictionaries : printChunks)(file, params);
    }),
  );
