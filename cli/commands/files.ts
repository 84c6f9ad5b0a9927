import type { FileLine, Table } from "../../lib/node/index.ts";
import { describePartition, formatBytes, formatCount } from "../../lib/node/index.ts";
import { CONDITION_HELP, defineCommand, TABLE_HELP, whereOption, withTableOptions } from "../options.ts";
import { fileOrTable, type SourceOptions, withTable } from "../source.ts";
import { noteUnreadable, printFunnel, printTableHeading } from "../table/notes.ts";
import { print, printLines } from "../terminal/output.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";

interface Options extends SourceOptions {
  footers: boolean;
  kept?: boolean;
}

function verdictOf({ kept, why, fault }: FileLine): TableCell {
  if (fault) return { text: "cannot be read", style: "red" };
  return kept ? { text: "kept", style: "green" } : { text: why ?? "", style: "dim" };
}

function rowsOf({ rows, deleted_rows }: FileLine): string {
  const stored = rows === null ? "" : formatCount(rows);
  return deleted_rows === 0
    ? stored
    : `${stored} less ${deleted_rows === null ? "some" : formatCount(deleted_rows)} deleted`;
}

async function run(table: Table, { json, where, footers, kept }: Options): Promise<void> {
  const lines = table.files({ where, footers, kept });
  if (json) {
    await printLines(lines);
    return noteUnreadable(lines.summary);
  }
  const { streamTable } = await import("../terminal/table.ts");
  const { overview } = table;
  const hasCondition = Boolean(where?.trim());
  // In a folder, the path shows the partition.
  const showsPartition = overview.format !== "folder" && overview.partitioned_by.length > 0;
  const columns: TableColumn[] = [
    { title: "file", style: "cyan", narrow: "wrap" },
    { title: "size", align: "right" },
    { title: "rows", align: "right" },
    ...(showsPartition ? [{ title: "partition", narrow: "drop" as const }] : []),
    { title: hasCondition ? "kept, or why not" : "", narrow: "wrap" },
  ];
  const cellsOf = (line: FileLine): TableCell[] => [
    line.source.startsWith(`${overview.name}/`) ? line.source.slice(overview.name.length + 1) : line.source,
    formatBytes(line.size),
    rowsOf(line),
    ...(showsPartition ? [describePartition(line.partition)] : []),
    hasCondition || line.fault ? verdictOf(line) : "",
  ];
  const hasFiles = await streamTable(columns, async (add) => {
    for await (const batch of lines.batches()) await add(batch.map(cellsOf));
  });
  if (hasFiles) await print("");
  await printTableHeading(overview);
  if (hasCondition) await printFunnel(lines.summary.funnel);
  noteUnreadable(lines.summary);
}

export default withTableOptions(
  defineCommand("files", {
    summary: "list a table's live files, and which a condition rules out",
    details: "Partitions come first, then the log's statistics, then the footers of the files that are left.",
    examples: ["files lake/", `files s3://bucket/orders/ --where "day = '2024-01-17' AND total > 100" --kept`],
  }),
)
  .argument("<source>", TABLE_HELP)
  .addOption(whereOption(CONDITION_HELP))
  .option("--kept", "list only the files that the condition leaves")
  .option("--no-footers", "read no footer: use only the listing or the log")
  .action((source: string, options: Options) => {
    const use = (table: Table) => run(table, options);
    const asFile = async (own: Options) => {
      // Only opening it shows whether a key is an object's.
      if (own.mayBeFolder)
        await (await import("../file.ts")).withFile(source, { ...own, openFault: "ignore" }, async () => {});
      return withTable([source], options, use);
    };
    return fileOrTable(source, { ...options, namesHidden: true }, asFile, use);
  });
