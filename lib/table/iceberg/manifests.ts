// Manifest lists and manifests. Their fields are keyed by the ids that Iceberg's specification gives them.
import { UnderlayError } from "../../error.ts";
import { CONCURRENT_REQUESTS, inOrder } from "../in-order.ts";
import type { Places } from "../location.ts";
import { readingLog, required } from "../log-json.ts";
import { badLog } from "../snapshot.ts";
import type { StoreOptions } from "../store.ts";
import { type AvroFile, readAvro } from "./avro.ts";
import type { IcebergSnapshot } from "./metadata.ts";

export type AvroValue = boolean | number | bigint | string | Uint8Array | null;
type Pairs = Record<number, AvroValue>[] | null | undefined;

interface ListedManifest {
  500: string;
  502?: number;
  515?: bigint;
  /** How many of its files are added, existing and deleted. */
  504?: number | null;
  505?: number | null;
  506?: number | null;
}

interface StoredEntry {
  0: number;
  3?: bigint | null;
  2: {
    134?: number;
    100: string;
    101: string;
    102: Record<number, AvroValue>;
    103: bigint;
    104: bigint;
    110?: Pairs;
    137?: Pairs;
    125?: Pairs;
    128?: Pairs;
    131?: Uint8Array | null;
    143?: string | null;
  };
}

export interface ManifestEntry {
  isLive: boolean;
  content: "data" | "position deletes" | "equality deletes";
  address: string;
  format: string;
  specId: number;
  /** By the ids of the partition spec's fields. */
  partition: Record<number, AvroValue>;
  rows: number;
  size: number;
  sequence: bigint;
  isEncrypted: boolean;
  /** For deletes that concern one data file. */
  target: string | null;
  /** By column id. */
  lower: Map<number, string>;
  upper: Map<number, string>;
  nulls: Map<number, number>;
  nans: Map<number, number>;
}

const DELETED = 2;
const CONTENTS = ["data", "position deletes", "equality deletes"] as const;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export const hexOf = (bytes: Uint8Array) => Array.from(bytes, (byte) => HEX[byte]).join("");

/** A map is stored as pairs, whose value's id is one more than its key's. */
function mapOf<Value>(pairs: Pairs, keyId: number, convert: (value: never) => Value): Map<number, Value> {
  return new Map(pairs?.map((pair) => [Number(pair[keyId]), convert(pair[keyId + 1] as never)]));
}

function entryOf(entry: StoredEntry, specId: number, inherited: bigint): ManifestEntry {
  const file = required(entry[2], "data_file in an entry");
  return {
    isLive: entry[0] !== DELETED,
    content: required(CONTENTS[file[134] ?? 0], "known content in an entry"),
    address: required(file[100], "file_path in an entry"),
    format: file[101].toUpperCase(),
    specId,
    partition: file[102],
    rows: Number(file[103]),
    size: Number(file[104]),
    sequence: entry[3] ?? inherited,
    isEncrypted: Boolean(file[131]),
    target: file[143] ?? null,
    lower: mapOf(file[125], 126, hexOf),
    upper: mapOf(file[128], 129, hexOf),
    nulls: mapOf(file[110], 121, Number),
    nans: mapOf(file[137], 138, Number),
  };
}

async function readFile<Item, Result>(
  places: Places,
  address: string,
  options: StoreOptions,
  use: (file: AvroFile<Item>) => Result,
): Promise<Result> {
  const [store, path] = await places.storeOf(places.pathOf(address));
  const source = store.nameOf(path);
  const bytes = await store.read(path, options).catch((error: unknown) => {
    const isMissing = error instanceof UnderlayError && error.code === "missing";
    throw isMissing ? badLog(source, "is missing, though the table's metadata names it") : error;
  });
  return readingLog(source, async () => use(readAvro<Item>(source, bytes)));
}

/** The entries of some snapshots, a manifest at a time. A manifest that several share is read once. */
export async function* readManifests(
  places: Places,
  snapshots: IcebergSnapshot[],
  options: StoreOptions,
): AsyncGenerator<ManifestEntry[]> {
  const listOf = async ({ "manifest-list": list, manifests = [] }: IcebergSnapshot): Promise<ListedManifest[]> =>
    list
      ? readFile(places, list, options, ({ records }: AvroFile<ListedManifest>) => {
          for (const record of records) required(record[500], "manifest_path in an entry");
          return records;
        })
      : manifests.map((address) => ({ 500: address }));
  const listed = new Map<string, ListedManifest>();
  for await (const list of inOrder(snapshots, CONCURRENT_REQUESTS, listOf))
    for (const manifest of list) listed.set(manifest[500], manifest);

  yield* inOrder(listed.values(), CONCURRENT_REQUESTS, (manifest) =>
    readFile(places, manifest[500], options, ({ records, meta }: AvroFile<StoredEntry>) => {
      // Avro has no end marker, so a manifest that is cut between two blocks shows only here.
      const stated = (manifest[504] ?? 0) + (manifest[505] ?? 0);
      if (records.length < stated)
        throw new Error(`it lists ${records.length} files, where its manifest list says ${stated}`);
      const specId = manifest[502] ?? Number(meta("partition-spec-id") ?? 0);
      return records.map((record) => entryOf(record, specId, manifest[515] ?? 0n));
    }),
  );
}
