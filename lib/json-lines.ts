import { failure } from "./error.ts";
import type { FieldList } from "./protocol.ts";
import { safeJson } from "./safe-text.ts";

/**
 * An escape, a quote, or an integer that may be too long for a double. The core writes a float with a point or an
 * exponent. A pattern for whole strings would overflow the stack on one with millions of escapes.
 */
const TOKEN = /\\.|"|(?<![\d.])-?\d{16,}(?![\d.e])/g;
/** The core writes only valid UTF-8, so no string of its own begins with half of a surrogate pair. */
const MARK = "\ud800";

const revive = (_: string, value: unknown) =>
  typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(1)) : value;

/** As JSON.parse, but an integer that a number would round becomes a bigint. */
function parseExactly(line: string): unknown {
  if (!/\d{16}/.test(line)) return JSON.parse(line);
  let inString = false;
  const marked = line.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' || Number.isSafeInteger(Number(token)) ? token : `"${MARK}${token}"`;
  });
  return JSON.parse(marked, revive);
}

/** `exactly` is for lines that hold a file's values. The others hold offsets and counts, which are typed as numbers. */
export function parseLines<Line>(bytes: Uint8Array, exactly = false): Line[] {
  const lines = new TextDecoder().decode(bytes).split("\n").filter(Boolean);
  return lines.map((line) => (exactly ? parseExactly(line) : JSON.parse(line)));
}

export const encodeLines = (lines: object[]) =>
  new TextEncoder().encode(lines.map((line) => `${safeJson(JSON.stringify(line))}\n`).join(""));

/** Turns the numbers that `path` leads to, through any arrays, into bigints. */
function widenIntegers(value: unknown, path: string[], depth = 0): unknown {
  if (Array.isArray(value)) return value.map((element) => widenIntegers(element, path, depth));
  const key = path[depth];
  if (key === undefined) return typeof value === "number" ? BigInt(value) : value;
  if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return value;
  const members = value as Record<string, unknown>;
  members[key] = widenIntegers(members[key], path, depth + 1);
  return members;
}

/** Parses lines of rows that have these fields. A 64-bit integer becomes a bigint. */
export function rowParser<Row>({ fields, repeated_name }: FieldList): (bytes: Uint8Array) => Row[] {
  const paths = fields.flatMap(({ int64_paths }) => int64_paths);
  return (bytes) => {
    if (repeated_name !== null) {
      const advice = "Leave them out of columns, or read the text with json().";
      const message = `Two columns are named ${repeated_name}, and an object can hold only one. ${advice}`;
      throw failure("misuse", "ambiguous-column", message);
    }
    const rows = parseLines<Row>(bytes, true);
    for (const row of rows) for (const path of paths) widenIntegers(row, path);
    return rows;
  };
}
