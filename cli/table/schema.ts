import type { DistinctSchema, SchemaDifference, Table } from "../../lib/node/index.ts";
import { formatCount, plural } from "../../lib/node/index.ts";
import { print, printJson } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { printTable, type TableCell, type TableColumn } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";
import { noteUnreadable, printTableHeading } from "./notes.ts";

const SCHEMAS_SHOWN = 10;
const DIFFERENCES_SHOWN = 10;

const COLUMNS: TableColumn[] = [
  { title: "#", align: "right", style: "dim" },
  { title: "column", style: "cyan" },
  { title: "physical type" },
  { title: "logical type", narrow: "wrap" },
  { title: "files", align: "right" },
  { title: "", style: "dim" },
];

const isConflict = ({ kind }: SchemaDifference) => kind === "conflict";
const conflictsFirst = <Item>(items: Item[], hasConflict: (item: Item) => boolean) =>
  items.toSorted((a, b) => Number(hasConflict(b)) - Number(hasConflict(a)));

function schemaLines({ files, example, differences }: DistinctSchema): string[] {
  const shown = conflictsFirst(differences, isConflict).slice(0, DIFFERENCES_SHOWN);
  const lineOf = (each: SchemaDifference) =>
    `    ${isConflict(each) ? paint("red", "conflict: ") : ""}${safe(each.message)}`;
  const rest = differences.length - shown.length;
  return [
    `  ${paint("bold", plural(files, "file"))}${files === 1 ? ":" : ", such as"} ${safe(example)}`,
    ...shown.map(lineOf),
    ...(rest > 0 ? [paint("dim", `    and ${plural(rest, "more difference")}`)] : []),
  ];
}

export async function printTableSchema(
  table: Table,
  { json, search }: { json?: boolean; search?: string },
): Promise<void> {
  const schema = await table.schema({ search });
  const { columns, schemas } = schema;
  if (search !== undefined && columns.length === 0) note(`No column's name has '${search}' in it.`);
  if (json) {
    await printJson(schema);
    return noteUnreadable(schema);
  }

  await printTableHeading(table.overview, [plural(schema.num_rows, "row")]);
  await print("");
  const read = schemas.reduce((sum, { files }) => sum + files, 0);
  const rows = columns.map(({ index, name, physical_type, logical_type, files, partition }): TableCell[] => [
    String(index),
    name,
    physical_type,
    logical_type ?? "",
    files < read ? { text: formatCount(files), style: "yellow" } : formatCount(files),
    partition ? "partition" : "",
  ]);
  await printTable(COLUMNS, rows);

  const hasConflict = ({ differences }: DistinctSchema) => differences.some(isConflict);
  const against = schema.format === "folder" ? "the commonest" : "the table's";
  if (schemas.length === 1 && schemas[0]?.differences.length === 0) {
    await print(
      "",
      `The ${plural(read, "file")} read ${read === 1 ? "has" : "all have"} ${schema.format === "folder" ? "one" : "the table's"} schema.`,
    );
  } else if (schemas.length > 0) {
    const shown = new Set([schemas[0], ...conflictsFirst(schemas.slice(1), hasConflict).slice(0, SCHEMAS_SHOWN - 1)]);
    await print(
      "",
      `${plural(schemas.length, "schema")}, and how ${schemas.length === 1 ? "it" : "each"} differs from ${against}:`,
    );
    await print(schemas.filter((each) => shown.has(each)).flatMap(schemaLines));
    if (schemas.length > shown.size)
      await print(paint("dim", `  and ${formatCount(schemas.length - shown.size)} more; --json lists them all`));
    if (schemas.some(hasConflict))
      await print(
        "",
        paint("dim", "A reader must convert a conflicting column, or fail. 'underlay check' names each such file."),
      );
  }
  noteUnreadable(schema);
}
