import { concatenate } from "./concatenate.ts";
import type { FileHandle } from "./engine/handle.ts";
import type { ReadOptions } from "./engine/messages.ts";
import type { Recipe, RecoveryReport, Span } from "./protocol.ts";

/** The most that the operation "bytes" gives at once. */
const COPY_BYTES = 8 * 2 ** 20;

export interface Recovered extends RecoveryReport {
  /** The new file, in pieces. Its pages are read from the damaged file, which must still be open. */
  bytes(): AsyncGenerator<Uint8Array<ArrayBuffer>>;
}

/** @internal The bytes of a span of one address space, clipped to it, and that space's size. At most 8 MiB a call. */
export async function readBytes(file: FileHandle, span: Span & { space?: string }, options: ReadOptions = {}) {
  let bytes = new Uint8Array();
  const onBulk = (bulk: Uint8Array<ArrayBuffer>) => {
    bytes = bulk;
  };
  const { size } = await file.call(
    "bytes",
    { start: span.start, end: span.end, space: span.space },
    { ...options, onBulk },
  );
  return { bytes, size };
}

/** @internal */
export function recoveredFile(
  file: FileHandle,
  { pieces, ...report }: Recipe,
  added: Uint8Array<ArrayBuffer>[],
  options: ReadOptions,
): Recovered {
  const newBytes = concatenate(added);
  async function* bytes() {
    for (const piece of pieces) {
      for (let start = piece.start; start < piece.end; start += COPY_BYTES) {
        const end = Math.min(piece.end, start + COPY_BYTES);
        // Recovering has already asked about reading the whole file.
        if (piece.from === "new") yield newBytes.subarray(start, end);
        else yield (await readBytes(file, { start, end }, { ...options, confirm: () => true })).bytes;
      }
    }
  }
  return { ...report, bytes };
}
