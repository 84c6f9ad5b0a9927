import type { Column, Encryption, Field, ParquetFile } from "../../lib/node/index.ts";
import { formatBytes, plural } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { defineCommand, TABLE_HELP, withTableOptions } from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { printHeading } from "../terminal/heading.ts";
import { print, printJson } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import type { TableCell, TableColumn } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";

interface Options extends SourceOptions {
  search?: string;
}

const COLUMNS: TableColumn[] = [
  { title: "#", align: "right", style: "dim" },
  { title: "column", style: "cyan" },
  { title: "physical type" },
  { title: "logical type", narrow: "wrap" },
  { title: "repetition", narrow: "drop" },
];

function encryptionText({ algorithm, footer, key_ids }: Encryption): string {
  const ids = new Set(
    key_ids.map(({ id, held, failure }) => `'${id}'${failure ? " (does not work)" : held ? "" : " (not given)"}`),
  );
  return `encrypted with ${algorithm}, ${footer} footer; keys: ${[...ids].join(", ")}`;
}

/** A nested field gets a row above its leaves, since they do not show that it is a list, a map or a Variant. */
function tableRows(columns: Column[], fields: Field[]): TableCell[][] {
  const byIndex = new Map(fields.map((field) => [field.index, field]));
  return columns.flatMap(({ index, name, path, field, physical_type, logical_type, repetition }, at) => {
    const group = path.length > 1 && field !== columns[at - 1]?.field ? byIndex.get(field) : undefined;
    const leaf = [String(index), name, physical_type, logical_type ?? "", repetition.toLowerCase()];
    return group ? [["", group.name, "", group.type], leaf] : [leaf];
  });
}

async function run(file: ParquetFile, { json, search }: Options): Promise<void> {
  const { overview } = file;
  const schema = await file.schema({ search });
  const { columns } = schema;
  if (search !== undefined && columns.length === 0) note(`No column's name has '${search}' in it.`);
  if (json) return printJson(schema);

  const { printTable } = await import("../terminal/table.ts");
  const facts = [
    formatBytes(overview.size),
    plural(schema.num_rows, "row"),
    plural(overview.columns, "column"),
    plural(overview.row_groups, "row group"),
  ];
  await printHeading(file.source.name, facts);
  if (overview.created_by) await print(paint("dim", `written by ${safe(overview.created_by)}`));
  if (overview.encryption) await print(paint("dim", safe(encryptionText(overview.encryption))));
  await print("");
  const nested = columns.some(({ path }) => path.length > 1);
  await printTable(COLUMNS, tableRows(columns, nested ? (await file.call("fields", {})).fields : []));
  overview.notes.forEach(note);
}

export default withTableOptions(
  defineCommand("schema", {
    summary: "list the columns and their types",
    details: "Only footers are read. For a table, it also shows how its files' schemas differ.",
    examples: ["schema orders.parquet", "schema lake/", "schema s3://bucket/orders.parquet --search customer --json"],
  }),
)
  .argument("<source>", TABLE_HELP)
  .option("--search <text>", "only columns with this in their name, in any case or punctuation")
  .action((source: string, options: Options) =>
    fileOrTable(
      source,
      { ...options, namesHidden: !options.json },
      (own) => withFile(source, own, (file) => run(file, options)),
      async (table) => (await import("../table/schema.ts")).printTableSchema(table, options),
    ),
  );
