import { type Edit, type ParquetFile, readBytes, sourceFailure } from "../../lib/index.ts";
import type { Document } from "../state/document.ts";
import type { WorkOptions } from "../state/queries.ts";
import { sortedEdits } from "./edits.ts";

const pieceBytes = 2 ** 20;
const piecesAtOnce = 6;

/** The original's slices with the edited bytes between them: nothing is read until the browser saves it. */
function spliced(original: Blob, edits: Edit[]): BlobPart[] {
  let from = 0;
  const parts = edits.flatMap(({ offset, value }) => {
    const untouched = original.slice(from, offset);
    from = offset + 1;
    return [untouched, Uint8Array.of(value)];
  });
  return [...parts, original.slice(from)];
}

/** Each piece becomes a Blob at once, which the browser may keep on disk. */
async function fetched(file: ParquetFile, size: number, { signal, onProgress }: WorkOptions): Promise<BlobPart[]> {
  const piece = async (start: number) => {
    const span = { space: "file", start, end: Math.min(size, start + pieceBytes) };
    return new Blob([(await readBytes(file, span, { signal })).bytes]);
  };
  const parts: Blob[] = [];
  for (let done = 0; done < size; done += piecesAtOnce * pieceBytes) {
    onProgress({ what: "Copying", done, total: size });
    const starts = Array.from({ length: piecesAtOnce }, (_, index) => done + index * pieceBytes);
    parts.push(...(await Promise.all(starts.filter((start) => start < size).map(piece))));
  }
  return parts;
}

export async function editedCopy(doc: Document, options: WorkOptions) {
  const { file, origin, source } = doc;
  if (origin.kind !== "file") return fetched(file, source.size, options);
  // A browser refuses to read a file that has changed, and a download that meets this fails without a word.
  await origin.file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw sourceFailure("changed", "The file has changed since it was opened, or is gone, so it cannot be copied.");
    });
  return spliced(origin.file, sortedEdits(doc));
}
