import type { Cell } from "../../lib/node/index.ts";
import { plural } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  jobsOption,
  parseCount,
  type SharedOptions,
  SOURCE_HELP,
  whereOption,
} from "../options.ts";
import { printLines } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";

interface RowsOptions extends SharedOptions {
  columns?: string;
  where?: string;
  prune?: string;
  offset?: number;
  limit?: number;
}

function tableCell(cell: Cell): TableCell {
  if (cell === null) return { text: "null", style: "dim" };
  if (typeof cell === "string") return cell;
  if (cell.fault.code === "unplaced-rows") return { text: "<position lost>", style: "yellow" };
  return { text: cell.fault.kind === "damaged" ? "<damaged>" : "<unreadable>", style: "red" };
}

export default defineCommand("rows", {
  summary: "print rows",
  details: "All of them unless limited. The table cuts long values; --json gives every value in full.",
  examples: [
    "rows orders.parquet --limit 10",
    `rows orders.parquet --columns order_id,amount_cents --where "placed_at >= '2024-03-01'"`,
    `rows orders.parquet --where "order_id = 431" --prune none`,
    "rows orders.parquet --offset 1000000 --limit 5 --json",
  ],
})
  .argument("<source>", SOURCE_HELP)
  .addOption(columnsOption("only these columns"))
  .addOption(whereOption(CONDITION_HELP))
  .option("--prune <by>", "metadata that may skip rows: all, none, or some of statistics,bloom,page-index")
  .option("--offset <n>", "skip this many rows", parseCount)
  .option("-n, --limit <n>", "stop after this many rows", parseCount)
  .addOption(jobsOption())
  .action((source: string, options: RowsOptions) =>
    withFile(source, options, async (file) => {
      const { columns, where, prune, offset, limit } = options;
      const params = { columns, where, prune, offset, limit };
      if (options.json) return printLines(file.rows(params));

      const { streamTable } = await import("../terminal/table.ts");
      const { fields } = await file.call("fields", { columns });
      const heading: TableColumn[] = [
        { title: "row", align: "right", style: "dim" },
        ...fields.map(
          ({ name, numeric }): TableColumn =>
            numeric ? { title: name, align: "right" } : { title: name, narrow: "wrap" },
        ),
      ];
      const found = await streamTable(
        heading,
        (add) =>
          file.call("row_cells", params, {
            onLines: (rows) => add(rows.map(({ row, cells }) => [String(row), ...cells.map(tableCell)])),
          }),
        { orRecords: true },
      );
      if (found || limit === 0 || process.exitCode) return;
      if (where?.trim()) note(offset ? "No row matches after that offset." : "No row matches.");
      else note(`The file has ${plural(file.overview.num_rows, "row")}.`);
    }),
  );
