import { readdirSync, readFileSync } from "node:fs";
import { fixturePath } from "./paths.ts";

export interface ManifestChunk {
  num_values: number;
  dictionary_page_offset?: number;
  data_page_offset: number;
  total_compressed_size: number;
}

/** What pyarrow says of a fixture; see fixtures/README.md. */
export interface Manifest {
  kind: "ordinary" | "flawed" | "unsupported" | "encrypted" | "summary";
  size: number;
  footer_length: number;
  num_rows: number;
  columns: { path: string[]; physical_type: string }[];
  row_groups: { num_rows: number; chunks: ManifestChunk[] }[];
  rows: Record<string, unknown>[];
  unsupported_columns?: string[];
}

export interface Fixture {
  /** Such as "samples/tiny". */
  name: string;
  path: string;
  keysPath: string;
  manifest: Manifest;
}

/** JSON.parse, but an integer too long for a double stays its digits, so that a rounded one compares unequal. */
// biome-ignore lint/suspicious/noExplicitAny: as JSON.parse
export function parseExactly(json: string): any {
  const token = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
  const isLong = (text: string) => /^-?\d{16,20}$/.test(text) && !Number.isSafeInteger(Number(text));
  return JSON.parse(json.replace(token, (text) => (isLong(text) ? `{"digits":"${text}"}` : text)));
}

export function fixture(name: string): Fixture {
  return {
    name,
    path: fixturePath(`${name}.parquet`),
    keysPath: fixturePath(`${name}.keys.json`),
    manifest: parseExactly(readFileSync(fixturePath(`${name}.json`), "utf8")),
  };
}

export function fixtures(...kinds: Manifest["kind"][]): Fixture[] {
  return ["samples", "cases"]
    .flatMap((folder) => readdirSync(fixturePath(folder)).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith(".parquet"))
    .map((file) => fixture(file.replace(/\.parquet$/, "")))
    .filter(({ manifest }) => kinds.includes(manifest.kind));
}

/** The same valid file, grown by unclaimed bytes before its footer so that its data lies far from its tail. */
export function padded({ path, manifest }: Fixture, padding: number): Buffer {
  const bytes = readFileSync(path);
  const footer = manifest.size - 8 - manifest.footer_length;
  // A prime period, so that bytes from a wrong offset differ.
  const filler = Buffer.alloc(
    padding,
    Uint8Array.from({ length: 251 }, (_, index) => index),
  );
  // Bytes that lie unexplained just before a footer cost a request, to rule out joined files. So the last OffsetIndex,
  // if there is one, moves to after the filler.
  const fields = (offset: number, length: number) =>
    Buffer.from([0x16, ...varint(offset * 2), 0x15, ...varint(length * 2)]);
  for (let index = footer - 1; index > footer - 1000 && index > 0 && padding > 8; index--) {
    const stated = fields(index, footer - index);
    const at = bytes.indexOf(stated, footer);
    if (at < 0) continue;
    const growth = fields(index + padding, footer - index).length - stated.length;
    const moved = fields(index + padding - growth, footer - index);
    const [before, after] = [bytes.subarray(index, at), bytes.subarray(at + stated.length)];
    const result = Buffer.concat([bytes.subarray(0, index), filler.subarray(growth), before, moved, after]);
    result.writeUInt32LE(manifest.footer_length + moved.length - stated.length, result.length - 8);
    return result;
  }
  return Buffer.concat([bytes.subarray(0, footer), filler, bytes.subarray(footer)]);
}

const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >>> 7)]);
