import type { ParquetFile, TreeNode } from "../../lib/node/index.ts";
import { describeCellRows } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { NODE_COLUMNS, nodeRow } from "../node-rows.ts";
import { defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { print, printLines } from "../terminal/output.ts";
import { paint, safe } from "../terminal/text.ts";

async function printByte(file: ParquetFile, offset: number, nodes: TreeNode[]): Promise<void> {
  const { printTable } = await import("../terminal/table.ts");
  await print(paint("bold", `byte ${offset} (0x${offset.toString(16)})`));
  await printTable(NODE_COLUMNS, nodes.map(nodeRow));
  const innermost = nodes.at(-1);
  if (!innermost) return;
  const { meaning, readings, cell } = await file.call("explain", {
    path: innermost.path,
    start: offset,
    end: offset + 1,
  });
  if (meaning) await print("", safe(meaning));
  if (cell) await print(`This byte belongs to ${describeCellRows(cell)}.`);
  await printTable(
    [{ title: "", align: "right" }, { title: "", style: "cyan" }, { title: "" }, { title: "", narrow: "wrap" }],
    readings.map(({ start, hex, label, text }) => [String(start), hex, label, text]),
  );
}

export default defineCommand("at", {
  summary: "say what the byte at an offset is",
  examples: ["at orders.parquet 4", "at orders.parquet 0x1f4 end-8 1MiB"],
})
  .argument("<source>", SOURCE_HELP)
  .argument("<offset...>", "such as 500, 0x1f4, 8KiB or, from the end, end-8")
  .action((source: string, offsets: string[], options: SharedOptions) =>
    withFile(source, { ...options, openFault: "tolerate" }, async (file) => {
      const lines = file.at({ offsets });
      if (options.json) return printLines(lines);

      let printed = 0;
      for await (const { offset, nodes } of lines) {
        if (printed++ > 0) await print("");
        await printByte(file, offset, nodes);
      }
    }),
  );
