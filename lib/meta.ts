// Key-value metadata, for programs and for people.
import type { ArrowField, ArrowMeaning } from "./arrow-schema.ts";
import type { FileHandle } from "./engine/handle.ts";
import type { ReadOptions } from "./engine/messages.ts";
import type { Field, Metadata, Overview, RowGroupFacts } from "./protocol.ts";

const ARROW_KEY = "ARROW:schema";

export interface Meta {
  created_by: string | null;
  version: number;
  num_rows: number;
  row_groups: number;
  groups: RowGroupFacts[];
  /** As stored. Of keys that repeat, the last. */
  key_value_metadata: Record<string, string | null>;
  /** The value of ARROW:schema, decoded; null if there is none that can be. */
  arrow_schema: ArrowField[] | null;
}

async function arrowFieldsOf(value: string | null | undefined) {
  return value ? (await import("./arrow-schema.ts")).arrowFields(value) : null;
}

export async function metaOf({ num_rows }: Overview, groups: RowGroupFacts[], metadata: Metadata): Promise<Meta> {
  const { created_by, version, entries } = metadata;
  const facts = { created_by, version, num_rows, row_groups: groups.length, groups };
  const key_value_metadata = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  return { ...facts, key_value_metadata, arrow_schema: await arrowFieldsOf(key_value_metadata[ARROW_KEY]) };
}

/** A small object or list stays on one line, so a pandas schema takes a line a column. */
function layOutJson(value: unknown, stringify: (value: unknown) => string, indent = ""): string[] {
  const flat = stringify(value);
  const isBranch = Array.isArray(value) || Object.getPrototypeOf(value ?? 0) === Object.prototype;
  if (!isBranch || indent.length + flat.length <= 160) return [indent + flat];
  const members = Object.entries(value as object).map(([key, member], at, all) => {
    const lines = layOutJson(member, stringify, `${indent}  `);
    if (!Array.isArray(value)) lines[0] = `${indent}  ${JSON.stringify(key)}: ${lines[0]?.trimStart()}`;
    if (at + 1 < all.length) lines[lines.length - 1] += ",";
    return lines;
  });
  return [indent + flat[0], ...members.flat(), indent + flat.at(-1)];
}

/** A value as lines for people: JSON laid out, an Arrow schema decoded, and anything else as it is. */
export async function layOutValue(key: string, value: string): Promise<string[]> {
  const fields = key === ARROW_KEY ? await arrowFieldsOf(value) : null;
  if (fields) {
    return fields.flatMap(({ name, type, nullable, metadata }) => [
      `${name}: ${type}${nullable ? "" : " not null"}`,
      ...Object.entries(metadata).map(([key, value]) => `  ${key} = ${value}`),
    ]);
  }
  if (!/^\s*[[{]/.test(value)) return value.split("\n");
  // This parser keeps every digit of a number.
  const { parse, stringify } = await import("lossless-json");
  try {
    return layOutJson(parse(value), (member) => stringify(member) ?? "null");
  } catch {
    return value.split("\n");
  }
}

/** For each field, what the file's Arrow schema adds to it for display, if anything. */
export async function meaningsOf(file: FileHandle, fields: Field[], options: ReadOptions = {}) {
  const mayHaveOne = ({ type }: Field) => /^(INT64|INT\(64\)|TIMESTAMP\(.*UTC\))$/.test(type);
  const entries = fields.some(mayHaveOne) ? (await file.call("metadata", { whole: true }, options)).entries : [];
  const value = entries.findLast(({ key }) => key === ARROW_KEY)?.value;
  const meanings = value ? (await import("./arrow-schema.ts")).arrowMeanings(value) : new Map<string, ArrowMeaning>();
  return fields.map((field) => (mayHaveOne(field) ? meanings.get(field.name) : undefined));
}
