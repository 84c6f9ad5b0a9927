import { NODE_COLUMNS, nodeRow } from "../node-rows.ts";
import { defineCommand, parseChoice, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { writeJsonLines } from "../terminal/output.ts";

interface TreeOptions extends SharedOptions {
  depth: number | "all";
  space?: "file" | "all";
}

/** From the root, this reaches the column chunks and the footer's fields, and so reads no page. */
const DEFAULT_DEPTH = 2;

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
  .option("--depth <n|all>", "how many levels to show below it", parseDepth, DEFAULT_DEPTH)
  .option("--space <file>", "stay out of decompressed and decrypted bytes", parseChoice("file", "all"))
  .action((source: string, path: string | undefined, options: TreeOptions) =>
    withSession(source, { ...options, openFault: "tolerate" }, async ({ call }) => {
      const params = {
        path: (path ?? "").trim().replace(/^\/+|\/+$/g, ""),
        depth: options.depth === "all" ? null : options.depth,
        file_space: options.space === "file",
      };
      if (options.json) return void (await call("tree", params, { onBulk: writeJsonLines }));

      const { streamTable } = await import("../terminal/table.ts");
      let top: number | undefined;
      await streamTable(NODE_COLUMNS, (add) =>
        call("tree", params, {
          onLines: (nodes) => {
            top ??= nodes[0]?.depth;
            return add(nodes.map((node) => nodeRow(node, node.depth - (top ?? 0))));
          },
        }),
      );
    }),
  );
