import { changedFailure, sourceFailure } from "./error.ts";
import type { Span } from "./protocol.ts";
import { ReaderSource } from "./reader-source.ts";
import type { SourceOptions } from "./source.ts";

async function readBlob(blob: Blob, name: string, { start, end }: Span): Promise<Uint8Array<ArrayBuffer>> {
  const buffer = await blob
    .slice(start, end)
    .arrayBuffer()
    .catch(() => {
      throw sourceFailure(
        "unreadable",
        `${name} cannot be read: it was changed, moved or deleted after it was opened, or it is a folder. Open the file again.`,
      );
    });
  if (buffer.byteLength !== end - start) throw changedFailure(name);
  return new Uint8Array(buffer);
}

/** A dropped or picked file, or a download. */
export class BlobSource extends ReaderSource {
  constructor(blob: Blob, name: string, options?: SourceOptions) {
    super({ name, size: blob.size, remote: false }, (range) => readBlob(blob, name, range), options);
  }
}
