import { concatenate } from "./concatenate.ts";
import type { FileHandle } from "./engine/handle.ts";
import type { ReadOptions } from "./engine/messages.ts";
import type { Original, Span } from "./protocol.ts";
import { ACCIDENTS } from "./readers/accidents.ts";

/** The most that the operation "restore" gives at once. */
const RESTORED_BYTES = 8 * 2 ** 20;

/** A file as it was before an accident that can be undone. Its bytes are worked out as they are asked for. */
export function originalOf(file: FileHandle, { accident, change, pieces }: Original, options: ReadOptions) {
  let size = 0;
  const placed = pieces.map((piece) => ({ ...piece, at: (size += piece.size) - piece.size }));

  async function restore({ start, end }: Span) {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const own = { signal: options.signal, confirm: () => true, onBulk: (bytes: Uint8Array<ArrayBuffer>) => parts.push(bytes) };
    for (let from = start; from < end; from += RESTORED_BYTES)
      await file.call("restore", { change, start: from, end: Math.min(end, from + RESTORED_BYTES) }, own);
    return concatenate(parts);
  }

  async function read({ start, end }: Span): Promise<Uint8Array<ArrayBuffer>> {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    for (const piece of placed.filter(({ at, size }) => at < end && at + size > start)) {
      const [from, to] = [Math.max(start - piece.at, 0), Math.min(end - piece.at, piece.size)];
      // Where bytes were changed, only the whole piece shows which they stand for.
      if (change === "none") parts.push(await restore({ start: piece.start + from, end: piece.start + to }));
      else parts.push((await restore(piece)).subarray(from, to));
    }
    return concatenate(parts);
  }

  const note = `This was undone first, and any offsets here count in the result: ${ACCIDENTS[accident]?.[0]}.`;
  return { size, read, note };
}
