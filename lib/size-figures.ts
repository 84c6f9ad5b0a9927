import type { SizePart } from "./protocol.ts";
import { formatBytes } from "./units.ts";

/** Stored bits for each value, nulls included; null where there are no values. */
export function bitsPerValue(bytes: number, values: number): number | null {
  return values > 0 ? Number(((8 * bytes) / values).toPrecision(4)) : null;
}

export function formatBits(bits: number | null): string {
  if (bits === null) return "";
  return bits < 0.01 ? "<0.01" : bits.toFixed(bits < 10 ? 2 : bits < 1000 ? 1 : 0);
}

/** "2.4×": how much larger the bytes are uncompressed. Empty where they are not compressed. */
export function formatRatio(stored: number, uncompressed: number | null): string {
  if (uncompressed === null || stored === 0 || uncompressed === stored) return "";
  return `${(uncompressed / stored).toFixed(uncompressed < 100 * stored ? 1 : 0)}×`;
}

/** "+3.10 MB", "-12 B". */
export function formatDelta(bytes: number): string {
  return `${bytes > 0 ? "+" : ""}${formatBytes(bytes)}`;
}

/** What a compressed body holds, as [label, uncompressed bytes]. */
export function insideOf({ uncompressed_split }: SizePart): [label: "levels" | "values", bytes: number][] {
  if (!uncompressed_split) return [];
  return [
    ["levels", uncompressed_split.levels],
    ["values", uncompressed_split.values],
  ];
}

/** A total has no one place, so its parts have no path. */
export function addParts(total: SizePart[], parts: SizePart[]): SizePart[] {
  for (const part of parts) {
    const sum = total.find((each) => each.part === part.part);
    if (!sum) {
      total.push({ ...part, path: "", uncompressed_split: part.uncompressed_split && { ...part.uncompressed_split } });
      continue;
    }
    sum.bytes += part.bytes;
    const isKnown = sum.uncompressed_bytes !== null && part.uncompressed_bytes !== null;
    sum.uncompressed_bytes = isKnown ? Number(sum.uncompressed_bytes) + Number(part.uncompressed_bytes) : null;
    if (!sum.uncompressed_split || !part.uncompressed_split) continue;
    sum.uncompressed_split.levels += part.uncompressed_split.levels;
    sum.uncompressed_split.values += part.uncompressed_split.values;
  }
  return total;
}
