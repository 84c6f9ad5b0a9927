import type { TreeNode } from "../lib/node/index.ts";
import { formatBytes } from "../lib/node/index.ts";
import type { TableCell, TableColumn } from "./terminal/table.ts";

export const NODE_COLUMNS: TableColumn[] = [
  { title: "start", align: "right" },
  { title: "size", align: "right" },
  { title: "node", narrow: "wrap" },
  { title: "path", style: "dim", narrow: "trail" },
];

/** A "+" marks an offset that counts in decompressed or decrypted bytes. */
export function nodeRow(node: TreeNode, indent: number): TableCell[] {
  const about = node.fault?.message ?? node.summary;
  const text = `${"  ".repeat(indent)}${node.label}${about ? `: ${about}` : ""}`;
  return [
    `${node.space === "file" ? "" : "+"}${node.start}`,
    formatBytes(node.end - node.start),
    node.fault ? { text, style: "red" } : text,
    node.path,
  ];
}
