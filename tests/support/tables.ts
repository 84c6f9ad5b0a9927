// Tables whose logs are written here, by the specifications, so that they can say what no writer would.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32, deflateSync } from "node:zlib";
import { compress as compressSnappy } from "snappyjs";
import { scratch } from "./command.ts";
import { runPython } from "./python.ts";

const avro = createRequire(import.meta.url)("avsc");

export interface Written {
  rows: Record<string, unknown>[];
  matches: Record<string, number[]>;
}

let written: { folder: string; answers: Written } | undefined;
/** Writes the folders of tests/cli/inputs/tables.py into the scratch folder, once. */
export function writeFolders(): Written {
  if (written?.folder !== scratch) written = { folder: scratch, answers: runPython<Written>("tables", scratch) };
  return written.answers;
}

export function writeFile(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
}

/** The file `number` has the ids 10 × `number` and the next, `ratio` 0.1 and null, and `seen` on that day of 2024 from 0. */
function copyLoose(name: string): (number: number) => number {
  writeFolders();
  cpSync(join(scratch, "loose"), join(scratch, name), { recursive: true });
  return (number) => statSync(join(scratch, "loose", `${number}.parquet`)).size;
}

export const deltaField = (name: string, type: string) => ({ name, type, nullable: true, metadata: {} });
const DELTA_FIELDS = [deltaField("id", "integer"), deltaField("ratio", "float"), deltaField("seen", "date")];

type Add = (number: number, changes?: object) => object;

/** Each element of what `commits` gives is one commit's actions. The first commit also gets `protocol` and the schema. */
export function writeDelta(
  name: string,
  commits: (add: Add) => object[][],
  { protocol = {}, fields = DELTA_FIELDS, partitionColumns = [] as string[] } = {},
): string {
  const sizeOf = copyLoose(name);
  const add: Add = (number, changes) => {
    const stats = {
      numRecords: 2,
      minValues: { id: 10 * number },
      maxValues: { id: 10 * number + 1 },
      nullCount: { ratio: 1 },
    };
    const file = { path: `${number}.parquet`, size: sizeOf(number), partitionValues: {}, dataChange: true };
    return { add: { ...file, stats: JSON.stringify(stats), ...changes } };
  };
  const first = [
    { protocol: { minReaderVersion: 1, minWriterVersion: 2, ...protocol } },
    { metaData: { schemaString: JSON.stringify({ type: "struct", fields }), partitionColumns, configuration: {} } },
  ];
  for (const [version, actions] of commits(add).entries()) {
    const lines = [...(version === 0 ? first : []), ...actions].map((action) => JSON.stringify(action));
    writeFile(`${name}/_delta_log/${String(version).padStart(20, "0")}.json`, lines.join("\n"));
  }
  return name;
}

const record = (name: string, fields: [name: string, id: number, type: unknown][]) => ({
  type: "record",
  name,
  fields: fields.map(([field, id, type]) => ({ name: field, "field-id": id, type })),
});

const MANIFEST_LIST = record("manifest_file", [
  ["manifest_path", 500, "string"],
  ["partition_spec_id", 502, "int"],
  ["sequence_number", 515, "long"],
]);
const MANIFEST = record("manifest_entry", [
  ["status", 0, "int"],
  [
    "data_file",
    2,
    record("r2", [
      ["content", 134, "int"],
      ["file_path", 100, "string"],
      ["file_format", 101, "string"],
      ["partition", 102, record("r102", [])],
      ["record_count", 103, "long"],
      ["file_size_in_bytes", 104, "long"],
      ["referenced_data_file", 143, ["null", "string"]],
    ]),
  ],
]);

const COMPRESSORS: Record<string, (bytes: Uint8Array) => Uint8Array> = {
  // As PyIceberg writes it, with three bytes of zlib's checksum left on.
  deflate: (bytes) => deflateSync(bytes).subarray(2, -1),
  snappy: (bytes) =>
    Buffer.concat([compressSnappy(bytes), Buffer.from(crc32(bytes).toString(16).padStart(8, "0"), "hex")]),
  zstandard: (input) => execFileSync("zstd", ["--stdout"], { input }),
  null: (bytes) => bytes,
};

async function writeAvro(path: string, schema: object, records: object[], codec: string): Promise<void> {
  const compress = (bytes: Uint8Array, done: (error: null, bytes: Uint8Array) => void) =>
    done(null, COMPRESSORS[codec]!(bytes));
  const encoder = new avro.streams.BlockEncoder(schema, { codec, codecs: { [codec]: compress } });
  for (const each of records) encoder.write(each);
  writeFile(path, await buffer(encoder.end()));
}

export const ICEBERG_FIELDS = [
  { id: 1, name: "id", type: "int", required: false },
  { id: 2, name: "ratio", type: "float", required: false },
  { id: 3, name: "seen", type: "date", required: false },
];
export const ICEBERG_LOCATION = "s3://elsewhere/table";

/** Each element of `commits` is the files that one sequence number adds: a loose file's number, or a delete file. */
export async function writeIceberg(
  name: string,
  commits: (number | object)[][],
  fields: object[] = ICEBERG_FIELDS,
  location = ICEBERG_LOCATION,
) {
  const sizeOf = copyLoose(name);
  const base = { content: 0, file_format: "PARQUET", partition: {}, referenced_data_file: null, file_size_in_bytes: 1 };
  const listed = [];
  for (const [at, files] of commits.entries()) {
    const entries = files.map((file) => ({
      status: 1,
      data_file:
        typeof file === "number"
          ? {
              ...base,
              file_path: `${location}/${file}.parquet`,
              record_count: 2,
              file_size_in_bytes: sizeOf(file),
            }
          : { ...base, file_path: `${location}/deletes`, record_count: 1, ...file },
    }));
    await writeAvro(`${name}/metadata/m${at}.avro`, MANIFEST, entries, Object.keys(COMPRESSORS)[at]!);
    listed.push({
      manifest_path: `${location}/metadata/m${at}.avro`,
      partition_spec_id: 0,
      sequence_number: at + 1,
    });
  }
  await writeAvro(`${name}/metadata/snap-1.avro`, MANIFEST_LIST, listed, "null");
  const metadata = {
    "format-version": 3,
    location,
    "current-schema-id": 0,
    schemas: [{ "schema-id": 0, type: "struct", fields }],
    "default-spec-id": 0,
    "partition-specs": [{ "spec-id": 0, fields: [] }],
    "current-snapshot-id": 1,
    snapshots: [{ "snapshot-id": 1, "manifest-list": `${location}/metadata/snap-1.avro` }],
  };
  writeFile(`${name}/metadata/v1.metadata.json`, JSON.stringify(metadata));
  return name;
}
