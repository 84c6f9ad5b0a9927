import { safe as escaped, formatCount } from "../../lib/index.ts";

export { formatBytes, formatCount, formatDuration, formatPercent, plural } from "../../lib/index.ts";
export { escaped };

export const hexDigits = (value: number, width: number) => value.toString(16).padStart(width, "0");

export const formatOffset = (offset: number) => `0x${offset.toString(16)}`;

/** The first and last of `count` things, such as "1,000–1,999". */
export function formatRange(first: number, count: number): string {
  return count <= 1 ? formatCount(first) : `${formatCount(first)}–${formatCount(first + count - 1)}`;
}

/** The core words its messages to follow "error: ". A name at the start, such as "a.parquet", keeps its case. */
export function asSentence(message: string): string {
  return escaped(message)
    .replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase())
    .replace(/[^.?!]$/, "$&.");
}

/** A nested column's name without the start that its siblings share. */
export const leafOf = (name: string): string => name.replace(/^.*\.(?=\D)/, "…");
