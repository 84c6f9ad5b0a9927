// The properties that only a file's Arrow schema shows. The core says where that is, and does not decode its types.
import type { FileHandle } from "../engine/handle.ts";
import type { ReadOptions } from "../engine/messages.ts";
import { UnderlayError } from "../error.ts";
import type { ChunkLine, Property } from "../protocol.ts";

/** `place` is the core's property "arrow-schema". */
export async function arrowProperties(file: FileHandle, place: Property, { signal }: ReadOptions): Promise<Property[]> {
  const { entries } = await file.call("metadata", { whole: true }, { signal });
  const { arrowFields } = await import("../arrow-schema.ts");
  const fields = arrowFields(entries.find(({ node }) => node === place.path)?.value ?? "") ?? [];

  async function hasNulls(name: string): Promise<boolean> {
    let found = false;
    const onLines = (chunks: ChunkLine[]) => {
      found ||= chunks.some(({ null_count }) => null_count);
    };
    const column = `"${name.replaceAll('"', '""')}"`;
    await file
      .call("chunk_lines", { column }, { signal, onLines, onFault() {}, onWarning() {} })
      .catch((error: unknown) => {
        // The Arrow schema may name a field that the file lacks, or has twice.
        if (!(error instanceof UnderlayError) || error.kind !== "misuse") throw error;
      });
    return found;
  }

  const found: Property[] = [];
  for (const { name: column, type, nullable } of fields) {
    if (/Timestamp<\w+, [+-]\d\d:(?!00)\d\d>/.test(type)) found.push({ ...place, name: "arrow-offset-zone", column });
    if (nullable && type.startsWith("FixedSizeList") && (await hasNulls(column)))
      found.push({ ...place, name: "arrow-fixed-list", column });
  }
  return found;
}
