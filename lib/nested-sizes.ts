import type { ColumnSizes } from "./protocol.ts";

/** A struct, list or map with several columns, and their totals. */
export interface FieldSizes {
  /** The dotted path. */
  name: string;
  columns: number;
  bytes: number;
  uncompressed_bytes: number;
  members: (FieldSizes | ColumnSizes)[];
}

/** One part of a dotted path, with its quotes if it has them. */
const PART = /"(?:[^"]|"")*"[^.]*|[^.]+/g;

function nest(columns: { column: ColumnSizes; parts: string[] }[], depth: number): FieldSizes["members"] {
  const groups = new Map<string | ColumnSizes, typeof columns>();
  for (const each of columns) {
    const key = depth + 1 < each.parts.length ? String(each.parts[depth]) : each.column;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(each);
  }
  return [...groups.values()].flatMap((group): FieldSizes["members"] => {
    if (group.length === 1) return group.map(({ column }) => column);
    const inside = nest(group, depth + 1);
    // The groups that only wrap a list's element would repeat its total.
    const members = inside.length === 1 && inside[0] && "members" in inside[0] ? inside[0].members : inside;
    const sum = (key: "bytes" | "uncompressed_bytes") => members.reduce((total, member) => total + member[key], 0);
    const name = group[0]?.parts.slice(0, depth + 1).join(".") ?? "";
    return [
      { name, columns: group.length, bytes: sum("bytes"), uncompressed_bytes: sum("uncompressed_bytes"), members },
    ];
  });
}

/** The columns under the fields that hold them, in the order given. A field with one column is that column. */
export function nestColumns(columns: ColumnSizes[]): FieldSizes["members"] {
  return nest(
    columns.map((column) => ({ column, parts: column.name.match(PART) ?? [] })),
    0,
  );
}
