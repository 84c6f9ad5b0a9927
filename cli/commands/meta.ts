import type { MetadataEntry, ParquetFile, RowGroupFacts } from "../../lib/node/index.ts";
import { failure, formatBytes, formatCount, loadMeta, plural } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { printHeading } from "../terminal/heading.ts";
import { print, printJson, printUnwrapped, writeText } from "../terminal/output.ts";
import type { TableColumn } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";

interface Options extends SharedOptions {
  key?: string;
  all?: boolean;
}

const MAX_GROUPS = 20;
const MAX_LINES = 60;
const MAX_LINE_LENGTH = 400;

const COLUMNS: TableColumn[] = [
  { title: "row group", align: "right" },
  { title: "rows", align: "right" },
  { title: "stored", align: "right" },
  { title: "uncompressed", align: "right" },
  { title: "sorted by", narrow: "wrap" },
];

function sortOrder({ sorted_by }: RowGroupFacts): string {
  const keys = sorted_by.map(
    ({ column, descending, nulls_first }) =>
      `${column ?? "an unknown column"}${descending ? " descending" : ""}${nulls_first ? " nulls first" : ""}`,
  );
  return keys.join(", ") || "not stated";
}

function valueOfKey(entries: MetadataEntry[], typed: string): string | null {
  const fold = (key: string) => key.trim().toLowerCase();
  const alike = entries.filter(({ key }) => fold(key) === fold(typed));
  const entry = entries.findLast(({ key }) => key === typed) ?? (alike.length === 1 ? alike[0] : undefined);
  if (entry) return entry.value;
  const known = entries.slice(0, 20).map(({ key }) => key.slice(0, 80));
  const others = known.length > 0 ? `Its keys are ${known.join(", ")}.` : "It has no key-value metadata.";
  throw failure("misuse", "usage", `The file has no key '${typed}'. ${others}`);
}

async function printFacts(file: ParquetFile, all = false): Promise<void> {
  const facts = await file.call("metadata", { whole: true });
  const { groups: every } = await file.call("row_group_facts", {});
  const { size, columns, num_rows } = file.overview;
  const counts = [plural(num_rows, "row"), plural(every.length, "row group"), plural(columns, "column")];
  await printHeading(file.source.name, [formatBytes(size), ...counts]);
  await print(`Written by ${safe(facts.created_by ?? "an unnamed writer")}, as version ${facts.version} of the format`);

  const groups = all ? every : every.slice(0, MAX_GROUPS);
  if (groups.length > 0) {
    const { printTable } = await import("../terminal/table.ts");
    await print("");
    await printTable(
      COLUMNS,
      groups.map((group, index) => [
        String(index),
        formatCount(group.num_rows),
        formatBytes(group.stored_bytes),
        formatBytes(group.uncompressed_bytes),
        sortOrder(group),
      ]),
    );
  }
  if (groups.length < every.length)
    await print(paint("dim", `and ${plural(every.length - groups.length, "more row group")} (--all)`));

  if (facts.entries.length === 0) return print("", "It has no key-value metadata.");
  const { layOutValue } = await loadMeta();
  for (const { key, value, bytes } of facts.entries) {
    const lines = value === null ? [] : await layOutValue(key, value);
    const shown = all ? lines : lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH));
    const isCut = shown.length < lines.length || shown.some((line, at) => line !== lines[at]);
    await printUnwrapped([
      "",
      `${paint("cyan", safe(key))}  ${paint("dim", value === null ? "no value" : formatBytes(bytes))}`,
      ...shown.map((line) => `  ${safe(line)}`),
      ...(isCut ? [paint("dim", "  … cut short (--all, or --key)")] : []),
    ]);
  }
}

export default defineCommand("meta", {
  summary: "show the writer, row groups, sort order and key-value metadata",
  details: "JSON values are laid out, and an Arrow schema is decoded. It takes one file, and reads only its footer.",
  examples: ["meta orders.parquet", "meta places.parquet --key geo"],
})
  .argument("<source>", SOURCE_HELP)
  .option("--key <name>", "print only this key's value, whole and not decoded")
  .option("--all", "list every row group, and cut no value (--json never does)")
  .action((source: string, options: Options) =>
    withFile(source, options, async (file) => {
      if (options.key === undefined) return options.json ? printJson(await file.meta()) : printFacts(file, options.all);
      const value = valueOfKey((await file.call("metadata", { whole: true })).entries, options.key);
      return options.json ? printJson(value) : writeText(new TextEncoder().encode(`${value ?? ""}\n`));
    }),
  );
