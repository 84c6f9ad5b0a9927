// Partitions as Hive lays them out: folders named KEY=VALUE.
import type { TableField } from "../protocol.ts";

const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

/** A percent sign that begins no escape stands for itself, since not every writer escapes. */
export function percentDecoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** The keys and values of the folders in a path, outermost first. */
export function partitionsIn(path: string): [key: string, value: string | null][] {
  return path
    .split("/")
    .slice(0, -1)
    .flatMap((folder) => {
      const sign = folder.indexOf("=");
      const value = percentDecoded(folder.slice(sign + 1));
      return sign > 0 ? [[percentDecoded(folder.slice(0, sign)), value === NULL_PARTITION ? null : value]] : [];
    });
}

const isLong = (text: string) => /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
const isDate = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(`${text}T`));
const isMoment = (text: string, ending: RegExp) =>
  isDate(text.slice(0, 10)) &&
  ending.test(text.slice(10).replace(/^[ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6}0{0,3})?/, "!"));

/** In order of preference. A number counts as a double only if it is written as one would be, so 1.10 stays text. */
const TYPES: [type: string, fits: (text: string) => boolean][] = [
  ["long", isLong],
  ["double", (text) => /^-?[\d.]+$/.test(text) && String(Number(text)) === text.replace(/\.0$/, "")],
  ["date", isDate],
  ["timestamp", (text) => isMoment(text, /^!$/)],
  ["timestamptz", (text) => isMoment(text, /^!(Z|[+-]\d\d(:?\d\d)?)$/)],
  ["boolean", (text) => /^(true|false)$/i.test(text)],
];

/** Only text can be empty, and DuckDB has written NULL for a null. */
export const isNullUnlessText = (text: string) => text === "" || text === "NULL";

/** A column for a key, in the narrowest type that all its values have. */
export function partitionColumn(name: string, values: Set<string>): TableField {
  const given = [...values].filter((text) => !isNullUnlessText(text));
  const [type = "string"] = (given.length > 0 && TYPES.find(([, fits]) => given.every(fits))) || [];
  return { name, type, children: 0, partition: true };
}
