import type { LoggedStatistics, TableField } from "../../protocol.ts";
import { parseNumbersAsText, required } from "../log-json.ts";
import type { FileAction } from "./replay.ts";

type DeltaType =
  | string
  | { type: "struct"; fields: DeltaField[] }
  | { type: "array"; elementType: DeltaType; containsNull?: boolean }
  | { type: "map"; keyType: DeltaType; valueType: DeltaType; valueContainsNull?: boolean }
  | { type: "udt"; sqlType: DeltaType };

interface DeltaField {
  name: string;
  type: DeltaType;
  nullable?: boolean;
  metadata?: Record<string, unknown>;
}

const TYPE_NAMES = new Map([
  ["integer", "int"],
  ["timestamp", "timestamptz"],
  ["timestamp_ntz", "timestamp"],
  ["void", "unknown"],
]);

export interface DeltaSchema {
  fields: TableField[];
  /** The keys that lead to a field in the log's statistics, by its index. */
  statisticsPaths: Map<number, string[]>;
  /** The index of each top-level field, and its name in partition values. */
  columns: Map<string, { field: number; key: string }>;
}

function childrenOf(type: Exclude<DeltaType, { type: "udt" }>): [type: string, children: DeltaField[]] {
  if (type === "variant")
    return [type, ["metadata", "value"].map((name) => ({ name, type: "binary", nullable: name === "value" }))];
  if (typeof type === "string") return [TYPE_NAMES.get(type) ?? type, []];
  if (type.type === "struct") return ["struct", type.fields];
  if (type.type === "array")
    return ["list", [{ name: "element", type: type.elementType, nullable: type.containsNull }]];
  const key = { name: "key", type: required(type.keyType, "known type for a field"), nullable: false };
  return ["map", [key, { name: "value", type: type.valueType, nullable: type.valueContainsNull }]];
}

/** `mapping` is the table's column mapping mode. */
export function readSchema(schemaString: string, mapping: string): DeltaSchema {
  const schema: DeltaSchema = { fields: [], statisticsPaths: new Map(), columns: new Map() };

  function add({ name, type: given, nullable, metadata }: DeltaField, parent: string[] | null): void {
    let stored = given;
    while (typeof stored === "object" && stored.type === "udt") stored = stored.sqlType;
    const [type, children] = childrenOf(stored);
    const physical = mapping === "none" ? undefined : (metadata?.["delta.columnMapping.physicalName"] as string);
    const id = mapping === "id" ? (metadata?.["delta.columnMapping.id"] as number) : undefined;
    const field = schema.fields.length;
    const path = parent && [...parent, physical ?? name];
    schema.fields.push({
      name: required(name, "name for a field"),
      type,
      children: children.length,
      required: nullable === false,
      id,
      stored_names: physical === undefined ? undefined : [physical],
    });
    if (path?.length === 1) schema.columns.set(name.toLowerCase(), { field, key: physical ?? name });
    // The text of a float that was later widened is not the text of the double that it became.
    const wasFloat = type === "double" && metadata?.["delta.typeChanges"];
    if (path && children.length === 0 && type !== "struct" && !wasFloat) schema.statisticsPaths.set(field, path);
    for (const child of children) add(child, type === "struct" ? path : null);
  }

  const root: { fields?: DeltaField[] } = JSON.parse(schemaString);
  for (const field of required(root.fields, "fields in its schema")) add(field, []);
  return schema;
}

/** Statistics are optional, so those that cannot be read count as none. */
function statisticsIn({ stats, stats_parsed }: FileAction, parse: (text: string) => unknown): unknown {
  try {
    return stats ? parse(stats) : stats_parsed;
  } catch {
    return null;
  }
}

function textAt(root: unknown, path: string[]): string | null {
  const step = (value: unknown, key: string) =>
    typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : null;
  const value = path.reduce(step, root);
  return value === null || typeof value === "object" ? null : String(value);
}

function countAt(root: unknown, path: string[]): number | null {
  const text = textAt(root, path);
  return text !== null && /^\d{1,15}$/.test(text) ? Number(text) : null;
}

export const loggedRows = (add: FileAction) => countAt(statisticsIn(add, JSON.parse), ["numRecords"]);

export function loggedStatistics(add: FileAction, schema: DeltaSchema, fields: number[]): LoggedStatistics[] {
  const statistics = fields.length > 0 ? statisticsIn(add, parseNumbersAsText) : null;
  return fields.flatMap((field) => {
    const path = schema.statisticsPaths.get(field);
    if (!path || !statistics) return [];
    const [min = null, max = null] = ["minValues", "maxValues"].map((key) => textAt(statistics, [key, ...path]));
    return { field, min, max, nulls: countAt(statistics, ["nullCount", ...path]), nans: null };
  });
}
