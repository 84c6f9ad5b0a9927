import type { TableColumn as Column, DistinctSchema, SchemaDifference, TableSchema } from "../../lib/index.ts";
import { Button } from "../ui/controls.tsx";
import { Badge, EmptyState } from "../ui/feedback.tsx";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { hasConflict, type Shade, schemaShades } from "./colouring.ts";
import { ShadeSwatch } from "./legend.tsx";
import { openInTable } from "./open-file.ts";

const SCHEMAS_SHOWN = 100;
const DIFFERENCES_SHOWN = 50;

const isConflict = ({ kind }: SchemaDifference) => kind === "conflict";

function Schema({ schema, rank, shade }: { schema: DistinctSchema; rank: number; shade: Shade | undefined }) {
  const { files, example_path: path, differences } = schema;
  const shown = differences
    .toSorted((a, b) => Number(isConflict(b)) - Number(isConflict(a)))
    .slice(0, DIFFERENCES_SHOWN);
  return (
    <li>
      <p>
        {shade && <ShadeSwatch shade={shade} />} <strong>Schema {rank + 1}</strong>{" "}
        <span className="muted">{files === 1 ? "1 file:" : `${plural(files, "file")}, such as`}</span>{" "}
        <Button variant="link" onClick={() => openInTable(path, { tab: "columns" })}>
          {escaped(path)}
        </Button>
      </p>
      {shown.map((difference) => (
        <p key={difference.message} className="table-difference">
          <Badge severity={isConflict(difference) ? "error" : undefined}>
            {isConflict(difference) ? "conflict" : "compatible"}
          </Badge>{" "}
          {escaped(difference.message)}
        </p>
      ))}
      {shown.length < differences.length && (
        <p className="table-difference muted">and {plural(differences.length - shown.length, "more difference")}</p>
      )}
    </li>
  );
}

function summaryOf({ schemas, format }: TableSchema): string {
  const against = format === "folder" ? "the commonest" : "the table's";
  if (schemas.length === 0) return "No file's footer was read.";
  if (schemas.every(({ differences }) => differences.length === 0))
    return `Every file that was read has ${format === "folder" ? "the same" : against} schema.`;
  const effect = schemas.some(hasConflict)
    ? "A reader must convert a conflicting column, or fail."
    : "None of these differences breaks a reader.";
  return `How each schema differs from ${against}. ${effect}`;
}

export function SchemasView({ schema }: { schema: TableSchema | undefined }) {
  if (!schema) return <EmptyState title="No schemas yet">They are known once the footers have been read.</EmptyState>;
  const { schemas } = schema;
  const read = schemas.reduce((sum, { files }) => sum + files, 0);
  const filesOf = ({ files }: Column) =>
    files < read ? <Badge severity="warning">{formatCount(files)}</Badge> : formatCount(files);
  const columns: TableColumn<Column>[] = [
    {
      title: "Column",
      width: 140,
      grow: 1,
      cell: ({ name, partition }) => (
        <>
          {escaped(name)} {partition && <Badge>partition</Badge>}
        </>
      ),
    },
    { title: "Physical type", width: 110, mono: true, cell: (column) => column.physical_type },
    { title: "Logical type", width: 130, grow: 1, mono: true, cell: (column) => column.logical_type ?? "" },
    { title: "Files", width: 76, numeric: true, cell: filesOf },
  ];
  const shades = schemaShades(schemas);
  const urgency = ([rank, each]: [number, DistinctSchema]) => (rank === 0 ? 2 : Number(hasConflict(each)));
  const shown = [...schemas.entries()].sort((a, b) => urgency(b) - urgency(a)).slice(0, SCHEMAS_SHOWN);
  return (
    <div className="table-halves">
      <div className="view">
        <VirtualTable
          label="Columns"
          count={schema.columns.length}
          columns={columns}
          row={(index) => schema.columns[index]}
          onActivate={() => {}}
        />
      </div>
      <section className="scrolls table-schemas" aria-label="Distinct schemas">
        <p className="muted">{summaryOf(schema)}</p>
        <ol>
          {shown.map(([rank, each]) => (
            <Schema key={each.id} schema={each} rank={rank} shade={shades.get(each.id)} />
          ))}
        </ol>
        {shown.length < schemas.length && (
          <p className="muted">
            And {formatCount(schemas.length - shown.length)} more, which “underlay schema --json” lists.
          </p>
        )}
      </section>
    </div>
  );
}
