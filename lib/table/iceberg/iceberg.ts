// An Iceberg table, by its specification: https://iceberg.apache.org/spec/
import { failure } from "../../error.ts";
import type { PartitionValue } from "../../protocol.ts";
import { below, Places } from "../location.ts";
import { readingLog, required } from "../log-json.ts";
import { badVersion, type LiveFile, type LoadSnapshot } from "../snapshot.ts";
import { type AvroValue, hexOf, type ManifestEntry, readManifests } from "./manifests.ts";
import {
  type IcebergSnapshot,
  latestMetadataNames,
  type Metadata,
  otherFirstNames,
  type PartitionField,
  parseMetadata,
  type ReadSchema,
  readSchema,
} from "./metadata.ts";

const HIGHEST_FORMAT_VERSION = 3;
const FIRST_PARTITION_FIELD_ID = 1000;
/** The column of a position delete file that names the data file. */
const DELETED_FROM_ID = 2147483546;

/** In Iceberg's binary form for one value, which is how bounds are stored too. */
function binaryOf(value: NonNullable<AvroValue>, type: string | undefined): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (typeof value === "boolean") return Uint8Array.of(Number(value));
  if (typeof value === "string") return new TextEncoder().encode(value);
  const [List, item] =
    typeof value === "bigint"
      ? [BigInt64Array, value]
      : [type === "double" ? Float64Array : type === "float" ? Float32Array : Int32Array, value];
  return new Uint8Array(new List([item] as never).buffer);
}

function partitionOf(entry: ManifestEntry, spec: PartitionField[], { fields, leaves }: ReadSchema): PartitionValue[] {
  return spec.flatMap(({ name, transform, "source-id": sourceId, "field-id": id }, position) => {
    const stored = entry.partition[Number(id ?? FIRST_PARTITION_FIELD_ID + position)];
    if (transform === "void" || stored === undefined) return [];
    const field = leaves.get(Number(sourceId)) ?? null;
    const column = field !== null && /^(identity|truncate)/.test(transform) ? fields[field] : undefined;
    const isUuidText = column?.type === "uuid" && typeof stored === "string";
    const value =
      stored === null ? null : isUuidText ? stored.replaceAll("-", "") : hexOf(binaryOf(stored, column?.type));
    return { name, field, transform, value };
  });
}

const partitionKey = ({ specId, partition }: ManifestEntry) => `${specId} ${Object.values(partition).join("\0")}`;

/** Finds the deletes that may apply to a data file, by the rules for planning a scan. */
function deleteFinder(deletes: ManifestEntry[]): (data: ManifestEntry) => LiveFile["deletes"] {
  const scopes = new Map<string, ManifestEntry[]>();
  for (const entry of deletes) {
    const isGlobal =
      entry.content === "equality deletes" && Object.values(entry.partition).every((each) => each === null);
    const scope = entry.target ?? (isGlobal ? "" : partitionKey(entry));
    scopes
      .set(scope, scopes.get(scope) ?? [])
      .get(scope)
      ?.push(entry);
  }
  return (data) => {
    if (scopes.size === 0) return undefined;
    const address = hexOf(new TextEncoder().encode(data.address));
    const applies = ({ content, sequence, lower, upper }: ManifestEntry) =>
      content === "equality deletes"
        ? data.sequence < sequence
        : data.sequence <= sequence &&
          address >= (lower.get(DELETED_FROM_ID) ?? address) &&
          address <= (upper.get(DELETED_FROM_ID) ?? address);
    const found = [data.address, partitionKey(data), ""].flatMap((scope) => scopes.get(scope) ?? []).filter(applies);
    if (found.some(({ content }) => content === "equality deletes"))
      return { feature: "equality delete files", rows: null };
    const vector = found.find(({ format }) => format === "PUFFIN");
    if (vector) return { feature: "deletion vectors", rows: vector.rows };
    return found.length > 0 ? { feature: "position delete files", rows: null } : undefined;
  };
}

function chooseSnapshot(metadata: Metadata, wanted: string | undefined): IcebergSnapshot | undefined {
  const id = wanted ?? metadata["current-snapshot-id"] ?? "-1";
  const snapshots = metadata.snapshots ?? [];
  const found = snapshots.find((snapshot) => snapshot["snapshot-id"] === id);
  if (found || (wanted === undefined && id === "-1")) return found;
  if (wanted === undefined) throw new Error(`its current snapshot, ${id}, is not among its snapshots`);
  const latest = snapshots.slice(-5).map((snapshot) => snapshot["snapshot-id"]);
  throw badVersion(
    `The table has no snapshot ${wanted}. ${latest.length > 0 ? `The latest are ${latest.join(", ")}.` : "It has none."}`,
  );
}

function unreadableAs({ format, isEncrypted }: ManifestEntry, source: string): LiveFile["fault"] {
  const why =
    format !== "PARQUET" ? `is stored as ${format}, not Parquet` : "is encrypted by Iceberg's own key manager";
  return format !== "PARQUET" || isEncrypted
    ? failure("unsupported", "unsupported-file", `${source} ${why}.`).fault
    : undefined;
}

export const loadIceberg: LoadSnapshot = async (location, { root, names }, options) => {
  const { store, file } = location;
  const [latest, ...rivals] = file ? [file] : latestMetadataNames(names).map((name) => `${root}metadata/${name}`);
  const path = required(latest, "metadata file");
  const source = store.nameOf(path);
  if (rivals.length > 0) {
    const all = [path, ...rivals].map((each) => store.nameOf(each)).join(" and ");
    throw failure(
      "misuse",
      "ambiguous-version",
      `Only the table's catalog can say which is current of ${all}. Name one.`,
    );
  }
  const bytes = await store.read(path, options);

  return readingLog(source, async () => {
    const metadata = parseMetadata(path, bytes);
    for (const name of otherFirstNames(names, path, metadata)) {
      const other = parseMetadata(name, await store.read(`${root}metadata/${name}`, options));
      const isLater = Number(other["last-updated-ms"]) > Number(metadata["last-updated-ms"]);
      if (!isLater || other["table-uuid"] === metadata["table-uuid"]) continue;
      const message = `${source} has the highest number, but ${name} beside it begins a later table, as after a DROP and a CREATE. Name the current metadata file.`;
      throw failure("misuse", "ambiguous-version", message);
    }
    if (Number(metadata["format-version"]) > HIGHEST_FORMAT_VERSION) {
      const message = `${source} has Iceberg's format version ${metadata["format-version"]}, and Underlay knows up to ${HIGHEST_FORMAT_VERSION}.`;
      throw failure("unsupported", "unsupported-feature", message);
    }
    const snapshot = chooseSnapshot(metadata, options.version);
    // An earlier snapshot is read with the schema that it was written under.
    const isCurrent = snapshot?.["snapshot-id"] === metadata["current-snapshot-id"] && options.version === undefined;
    const schemaId = (!isCurrent && snapshot?.["schema-id"]) || metadata["current-schema-id"];
    const stated = metadata.schemas?.find((each) => each["schema-id"] === schemaId) ?? metadata.schema;
    const schema = readSchema(required(stated, "schema"), metadata);
    const specs = new Map(metadata["partition-specs"]?.map(({ "spec-id": id, fields }) => [Number(id), fields]));
    const specOf = (id: number) => required(specs.get(id) ?? metadata["partition-spec"], `partition spec ${id}`);

    // A copy's `location` may have been rewritten and its other paths not. A manifest list that is here shows that.
    const [, listRoot, listName = ""] = /^(.*)\/metadata\/([^/]+)$/s.exec(snapshot?.["manifest-list"] ?? "") ?? [];
    const places = new Places(location, root, [metadata.location, names.includes(listName) ? listRoot : undefined]);
    const entries: ManifestEntry[] = [];
    for await (const batch of readManifests(places, snapshot ? [snapshot] : [], options))
      for (const entry of batch) if (entry.isLive) entries.push(entry);
    const deletesOf = deleteFinder(entries.filter(({ content }) => content !== "data"));

    const files: LiveFile[] = [];
    for (const entry of entries.filter(({ content }) => content === "data")) {
      const place = await places.placeOf(places.pathOf(entry.address));
      files.push({
        ...place,
        fault: place.fault ?? unreadableAs(entry, place.source),
        size: entry.size,
        rows: entry.rows,
        partition: partitionOf(entry, specOf(entry.specId), schema),
        deletes: deletesOf(entry),
        statistics: (fields) =>
          fields.flatMap((field) => {
            const id = schema.fields[field]?.id ?? -1;
            if (!schema.leaves.has(id)) return [];
            const [min = null, max = null] = [entry.lower.get(id), entry.upper.get(id)];
            return { field, min, max, nulls: entry.nulls.get(id) ?? null, nans: entry.nans.get(id) ?? null };
          }),
      });
    }

    const current = specOf(Number(metadata["default-spec-id"] ?? 0)).filter(({ transform }) => transform !== "void");
    const keys = [current, ...files.map(({ partition }) => partition)].flat().map(({ name }) => name);
    const refusal =
      schema.nestedDefault && `The column ${schema.nestedDefault} has a nested initial-default, which Underlay lacks.`;
    const here = location.address && location.address + root;
    const isMoved = here && metadata.location && below(metadata.location, `${here}/.`) !== ".";
    return {
      name: store.nameOf(file ?? root),
      remote: store.remote,
      version: snapshot?.["snapshot-id"] ?? null,
      definition: { format: "iceberg", fields: schema.fields },
      files,
      partitionedBy: [...new Set(keys)],
      isTable: true,
      leftOut: [],
      notes: [
        isMoved ? `The table was written at ${metadata.location}. Its files are read from here.` : [],
        refusal || [],
      ].flat(),
      refusal,
      faults: [],
      findings: [],
      async referenced(storeOptions) {
        const paths = new Set<string>();
        for await (const batch of readManifests(places, metadata.snapshots ?? [], storeOptions))
          for (const { address } of batch) paths.add(places.pathOf(address));
        return paths;
      },
    };
  });
};
