import { withFile } from "../file.ts";
import { NODE_COLUMNS, nodeRow } from "../node-rows.ts";
import { defineCommand, parseChoice, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { printLines } from "../terminal/output.ts";

interface TreeOptions extends SharedOptions {
  depth?: number | "all";
  space?: "file" | "all";
}

function parseDepth(text: string): TreeOptions["depth"] {
  return text.trim().toLowerCase() === "all" ? "all" : parseCount(text);
}

export default defineCommand("tree", {
  summary: "show the file's structure, down to single values",
  details: "An offset written +N counts in decompressed or decrypted bytes.",
  examples: [
    "tree orders.parquet",
    "tree orders.parquet footer/schema --depth all",
    "tree orders.parquet row_group/0/column/3/page/0",
    "tree orders.parquet --depth all --space file --json",
  ],
})
  .argument("<source>", SOURCE_HELP)
  .argument("[path]", "the node to start from, as shown in the last column")
  .option("--depth <n|all>", "how many levels to show below it (default: 2)", parseDepth)
  .option("--space <file>", "stay out of decompressed and decrypted bytes", parseChoice("file", "all"))
  .action((source: string, path: string | undefined, options: TreeOptions) =>
    withFile(source, { ...options, openFault: "tolerate" }, async (file) => {
      const lines = file.tree({ path, depth: options.depth, space: options.space });
      if (options.json) return printLines(lines);

      const { streamTable } = await import("../terminal/table.ts");
      let top: number | undefined;
      await streamTable(NODE_COLUMNS, async (add) => {
        for await (const nodes of lines.batches()) {
          top ??= nodes[0]?.depth;
          await add(nodes.map((node) => nodeRow(node, node.depth - (top ?? 0))));
        }
      });
    }),
  );
