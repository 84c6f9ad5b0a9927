import { type ParquetFile, readBytes } from "../../lib/index.ts";
import type { SpaceSpan } from "../state/selection.ts";
import { formatBytes, hexDigits } from "../ui/format.ts";

const longestCopy = 1_000_000;

export const spacedHex = (bytes: Uint8Array) => Array.from(bytes, (value) => hexDigits(value, 2)).join(" ");

export async function bytesToCopy(file: ParquetFile, { space, start, end }: SpaceSpan): Promise<Uint8Array> {
  if (end - start > longestCopy) throw new Error(`at most ${formatBytes(longestCopy)} can be copied at once`);
  return (await readBytes(file, { space, start, end })).bytes;
}
