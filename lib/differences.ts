import type { Comparison, Pairing, SizeChange } from "./protocol.ts";
import { plural } from "./units.ts";

export const LAYOUT_ONLY =
  "This compares layout, not rows: schemas, metadata, codecs, encodings and sizes. No value was compared, so files with the same layout may hold different values.";

export const differs = ({ a, b }: Pairing) => a !== b;

export const causeText = ({ cause, cause_percent }: SizeChange) =>
  cause === null ? "unexplained" : `${cause} (explains ${cause_percent}%)`;

export function hasDifferences({ file, schema, storage, sizes }: Comparison): boolean {
  return file.some(differs) || schema.length + storage.length + sizes.length > 0;
}

/** One pairing for all the columns that changed in the same way, with `column` naming the first few. */
export function groupByChange(pairings: Pairing[]): Pairing[] {
  const groups = new Map<string, { first: Pairing; columns: (string | null)[] }>();
  for (const pairing of pairings) {
    const key = JSON.stringify([pairing.code, pairing.a, pairing.b]);
    const group = groups.get(key) ?? { first: pairing, columns: [] };
    group.columns.push(pairing.column);
    groups.set(key, group);
  }
  return [...groups.values()].map(({ first, columns }) => {
    const named = columns.length > 3 ? `${columns[0]} and ${plural(columns.length - 1, "other")}` : columns.join(", ");
    return { ...first, column: named };
  });
}
