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
  return Buffer.concat([bytes.subarray(0, footer), filler, bytes.subarray(footer)]);
}
