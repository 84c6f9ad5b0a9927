import { concatenate } from "./concatenate.ts";
import type { FileHandle } from "./engine/handle.ts";
import type { ReadOptions } from "./engine/messages.ts";
import type { Options, ParquetFile } from "./file.ts";
import { describeCoverage } from "./findings.ts";
import { split } from "./options.ts";
import type { Original, RecoveryChoice, Span } from "./protocol.ts";
import { ACCIDENTS } from "./readers/accidents.ts";
import type { Recovered } from "./recovered.ts";

/** The most that the operation "restore" gives at once. */
const RESTORED_BYTES = 8 * 2 ** 20;

/** A file as it was before an accident that can be undone. Its bytes are worked out as they are asked for. */
function originalOf(file: FileHandle, { change, pieces }: Original, options: ReadOptions) {
  let size = 0;
  const placed = pieces.map((piece) => {
    size += piece.size;
    return { ...piece, at: size - piece.size };
  });

  /** How many pieces begin before an offset. A large upload has hundreds of thousands. */
  function countBefore(offset: number): number {
    let [low, high] = [0, placed.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((placed[middle]?.at ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  async function restore({ start, end }: Span) {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const own = {
      signal: options.signal,
      confirm: () => true,
      onBulk: (bytes: Uint8Array<ArrayBuffer>) => parts.push(bytes),
    };
    for (let from = start; from < end; from += RESTORED_BYTES)
      await file.call("restore", { change, start: from, end: Math.min(end, from + RESTORED_BYTES) }, own);
    return concatenate(parts);
  }

  async function read({ start, end }: Span): Promise<Uint8Array<ArrayBuffer>> {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    for (const piece of placed.slice(countBefore(start + 1) - 1, countBefore(end))) {
      const [from, to] = [Math.max(start - piece.at, 0), Math.min(end - piece.at, piece.size)];
      // Where bytes were changed, only the whole piece shows which they stand for.
      if (change === "none") parts.push(await restore({ start: piece.start + from, end: piece.start + to }));
      else parts.push((await restore(piece)).subarray(from, to));
    }
    return concatenate(parts);
  }

  return { size, read };
}

const asSentence = (phrase: string) => `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}.`;

/**
 * Undoes an accident. If the result passes a check it is the new file, byte for byte; otherwise it is recovered in its
 * turn. Null if undoing did not help, which shows that the accident was another.
 */
export async function recoverOriginal(
  damaged: FileHandle,
  original: Original,
  options: Options<"recover"> & { like?: ParquetFile },
  open: (reader: ReturnType<typeof originalOf>) => Promise<ParquetFile>,
): Promise<Recovered | RecoveryChoice | null> {
  const [, handlers] = split(options);
  const { size, read } = originalOf(damaged, original, handlers);
  const file = await open({ size, read });
  const { fault, num_rows, row_groups } = file.overview;
  if (fault?.kind === "damaged" && original.change !== "none") return null;

  const undone = `An accident was undone. ${asSentence(ACCIDENTS[original.accident]?.[0] ?? "")}`;
  const { errors, unread, coverage } = await file.call("check", { repeats: 1 }, { ...handlers, onLines() {} });
  if (errors > 0 || unread.length > 0 || (options.part ?? 1) !== 1) {
    // The ordinary recovery allows for shifted row groups, and does not rest on which bytes were the copy.
    if (original.accident === "inserted-block") return null;
    const result = await file.recover(options);
    if ("candidates" in result) return result;
    return { ...result, notes: [`${undone} Offsets here count in the result.`, ...result.notes] };
  }
  const { checked, unchecked } = describeCoverage(coverage);
  return {
    rows_recovered: num_rows,
    row_groups_recovered: row_groups,
    bytes_dropped: 0,
    size,
    dropped: [],
    verified: [asSentence(checked.join("; "))],
    unverified: unchecked.map(asSentence),
    pages: coverage.pages,
    pages_with_checksum: coverage.pages_with_checksum,
    parts: 1,
    notes: [undone],
    async *bytes() {
      for (let start = 0; start < size; start += RESTORED_BYTES)
        yield await read({ start, end: Math.min(size, start + RESTORED_BYTES) });
    },
  };
}
