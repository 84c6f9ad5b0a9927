import type { Cell } from "../../host/protocol/index.ts";
import { CONDITION_HELP, defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { writeJsonLines } from "../terminal/output.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";

interface RowsOptions extends SharedOptions {
  columns?: string;
  where?: string;
  offset?: number;
  limit?: number;
}

function tableCell(cell: Cell): TableCell {
  if (cell === null) return { text: "null", style: "dim" };
  if (typeof cell === "string") return cell;
  return { text: cell.fault.kind === "damaged" ? "<damaged>" : "<unreadable>", style: "red" };
}

export default defineCommand("rows", {
  summary: "print rows",
  details: "All of them unless limited. The table cuts long values; --json gives every value in full.",
  examples: [
    "rows orders.parquet --limit 10",
    `rows orders.parquet --columns order_id,amount --where "placed_at >= '2024-03-01'"`,
    "rows orders.parquet --offset 1000000 --limit 5 --json",
  ],
})
  .argument("<source>", SOURCE_HELP)
  .option("--columns <a,b>", "only these columns")
  .option("--where <condition>", CONDITION_HELP)
  .option("--offset <n>", "skip this many rows", parseCount)
  .option("--limit <n>", "stop after this many rows", parseCount)
  .action((source: string, options: RowsOptions) =>
    withSession(source, options, async ({ call }) => {
      const { columns, where, offset, limit } = options;
      const params = { columns, where, offset, limit };
      if (options.json) return void (await call("rows", params, { onBulk: writeJsonLines }));

      const { streamTable } = await import("../terminal/table.ts");
      const { fields } = await call("fields", { columns });
      const heading: TableColumn[] = [
        { title: "row", align: "right", style: "dim" },
        ...fields.map(({ name, numeric }): TableColumn => ({ title: name, align: numeric ? "right" : undefined })),
      ];
      await streamTable(heading, (table) =>
        call("row_cells", params, {
          onLines: (rows) => table.add(rows.map(({ row, cells }) => [String(row), ...cells.map(tableCell)])),
        }),
      );
    }),
  );
