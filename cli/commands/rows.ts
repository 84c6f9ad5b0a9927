import { Option } from "commander";
import type { Cell, Field, ParquetFile, RowCells, Table } from "../../lib/node/index.ts";
import { failure, loadMeta, plural } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  jobsOption,
  parseCount,
  TABLE_HELP,
  whereOption,
  withTableOptions,
} from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { printLines, writeText } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";

interface RowsOptions extends SourceOptions {
  columns?: string;
  where?: string;
  prune?: string;
  offset?: number;
  limit?: number;
  csv?: boolean;
  guardFormulas?: boolean;
}

function tableCell(cell: Cell): TableCell {
  if (cell === null) return { text: "null", style: "dim" };
  if (typeof cell === "string") return cell;
  if (cell.fault.code === "unplaced-rows") return { text: "<position lost>", style: "yellow" };
  return { text: cell.fault.kind === "damaged" ? "<damaged>" : "<unreadable>", style: "red" };
}

const paramsOf = ({ columns, where, prune, offset, limit }: RowsOptions) => ({ columns, where, prune, offset, limit });
const cellsOf = ({ row, cells }: RowCells) => [String(row), ...cells.map(tableCell)];

function headingOf(fields: Field[]): TableColumn[] {
  const columnOf = ({ name, numeric }: Field): TableColumn =>
    numeric ? { title: name, align: "right" } : { title: name, narrow: "wrap" };
  return [{ title: "row", align: "right", style: "dim" }, ...fields.map(columnOf)];
}

function noteNoRows({ where, offset, limit }: RowsOptions, otherwise: string): void {
  if (limit === 0 || process.exitCode) return;
  note(where?.trim() ? (offset ? "No row matches after that offset." : "No row matches.") : otherwise);
}

async function printCsv(source: ParquetFile | Table, options: RowsOptions): Promise<void> {
  for await (const bytes of source.csv({ ...paramsOf(options), guard_formulas: options.guardFormulas }))
    await writeText(bytes);
}

async function printFileRows(file: ParquetFile, options: RowsOptions): Promise<void> {
  const params = paramsOf(options);
  if (options.json) return printLines(file.rows(params));
  if (options.csv) return printCsv(file, options);

  const { streamTable } = await import("../terminal/table.ts");
  const { fields } = await file.call("fields", { columns: params.columns });
  const meanings = await (await loadMeta()).meaningsOf(file, fields);
  const withMeanings = ({ row, cells }: RowCells) =>
    cellsOf({ row, cells: cells.map((cell, at) => (typeof cell === "string" && meanings[at]?.show(cell)) || cell) });
  const found = await streamTable(
    headingOf(fields),
    (add) => file.call("row_cells", params, { onLines: (rows) => add(rows.map(withMeanings)) }),
    { orRecords: true },
  );
  if (!found) noteNoRows(options, `The file has ${plural(file.overview.num_rows, "row")}.`);
}

async function printTableRows(table: Table, options: RowsOptions): Promise<void> {
  if (options.csv) return printCsv(table, options);
  const { noteUnreadable } = await import("../table/notes.ts");
  if (options.json) {
    const lines = table.rows(paramsOf(options));
    await printLines(lines);
    return noteUnreadable(lines.summary);
  }

  const { streamTable } = await import("../terminal/table.ts");
  const inTable = `${table.overview.name}/`;
  const found = await table.withRowCells(paramsOf(options), (fields, read) => {
    const heading: TableColumn[] = [...headingOf(fields), { title: "in file", style: "dim", narrow: "drop" }];
    return streamTable(
      heading,
      async (add) => {
        const summary = await read((rows, source) =>
          add(rows.map((row) => [...cellsOf(row), source.startsWith(inTable) ? source.slice(inTable.length) : source])),
        );
        noteUnreadable(summary);
      },
      { orRecords: true },
    );
  });
  if (!found)
    noteNoRows(options, options.offset ? "The table has no rows after that offset." : "The table has no rows.");
}

export default withTableOptions(
  defineCommand("rows", {
    summary: "print rows",
    details: "All of them unless limited. The table cuts long values; --json and --csv give every value in full.",
    examples: [
      "rows orders.parquet --limit 10",
      `rows orders.parquet --columns order_id,amount_cents --where "placed_at >= '2024-03-01'"`,
      `rows orders.parquet --where "order_id = 431" --prune none`,
      "rows orders.parquet --offset 1000000 --limit 5 --json",
      "rows warehouse/orders/ --csv > orders.csv",
    ],
  }),
)
  .argument("<source>", TABLE_HELP)
  .addOption(columnsOption("only these columns"))
  .addOption(whereOption(CONDITION_HELP))
  .option("--prune <by>", "metadata that may skip rows: all, none, or some of statistics,bloom,page-index")
  .option("--offset <n>", "skip this many rows", parseCount)
  .option("-n, --limit <n>", "stop after this many rows", parseCount)
  .addOption(new Option("--csv", "print RFC 4180 with a header; nested values are JSON").conflicts("json"))
  .option("--guard-formulas", "with --csv, put ' before text that a spreadsheet would take for a formula")
  .addOption(jobsOption())
  .action((source: string, options: RowsOptions) => {
    if (options.guardFormulas && !options.csv) throw failure("misuse", "usage", "--guard-formulas needs --csv.");
    return fileOrTable(
      source,
      options,
      (own) => withFile(source, own, (file) => printFileRows(file, options)),
      (table) => printTableRows(table, options),
    );
  });
