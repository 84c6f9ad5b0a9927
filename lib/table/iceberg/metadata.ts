// Iceberg's metadata JSON. Every number in it is read as text.
import { gunzipSync } from "fflate";
import type { TableField } from "../../protocol.ts";
import { parseNumbersAsText, required } from "../log-json.ts";
import { isIcebergMetadata } from "../names.ts";

type IcebergType =
  | string
  | { type: "struct"; fields: IcebergField[] }
  | { type: "list"; "element-id": string; "element-required": boolean; element: IcebergType }
  | {
      type: "map";
      "key-id": string;
      key: IcebergType;
      "value-id": string;
      "value-required": boolean;
      value: IcebergType;
    };

interface IcebergField {
  id?: string;
  name: string;
  required: boolean;
  type: IcebergType;
  "initial-default"?: unknown;
}

export interface IcebergSchema {
  "schema-id"?: string;
  fields: IcebergField[];
}

export interface PartitionField {
  name: string;
  transform: string;
  "source-id"?: string;
  "field-id"?: string;
}

export interface IcebergSnapshot {
  "snapshot-id": string;
  "schema-id"?: string;
  "manifest-list"?: string;
  /** In the first format version only. */
  manifests?: string[];
}

export interface Metadata {
  "format-version": string;
  "table-uuid"?: string;
  "metadata-log"?: { "metadata-file": string }[];
  location?: string;
  schema?: IcebergSchema;
  schemas?: IcebergSchema[];
  "current-schema-id"?: string;
  "partition-spec"?: PartitionField[];
  "partition-specs"?: { "spec-id": string; fields: PartitionField[] }[];
  "default-spec-id"?: string;
  "current-snapshot-id"?: string | null;
  snapshots?: IcebergSnapshot[];
  properties?: Record<string, string>;
  "last-updated-ms"?: string;
}

interface NameMapping {
  "field-id"?: string;
  names: string[];
  fields?: NameMapping[];
}

const versionOf = (name: string) => Number(/^v?(\d+)[-.]/.exec(name)?.[1] ?? -1);

/** The first metadata files that are not among this one's ancestors. Another table may have begun with one of them. */
export function otherFirstNames(names: string[], chosen: string, metadata: Metadata): string[] {
  const own = [chosen, ...(metadata["metadata-log"] ?? []).map((entry) => entry["metadata-file"])];
  const isFirst = (name: string) => isIcebergMetadata(name) && versionOf(name) === 0;
  return names.filter((name) => isFirst(name) && !own.some((path) => path.endsWith(`/${name}`)));
}

/** The metadata files of the highest version. Only a catalog could say which of several is the table's. */
export function latestMetadataNames(names: string[]): string[] {
  const all = names.filter(isIcebergMetadata);
  const highest = all.reduce((most, name) => Math.max(most, versionOf(name)), -1);
  return all.filter((name) => versionOf(name) === highest).sort();
}

export function parseMetadata(name: string, bytes: Uint8Array): Metadata {
  const plain = /\.gz(\.metadata\.json)?$/.test(name) ? gunzipSync(bytes) : bytes;
  const metadata = parseNumbersAsText(new TextDecoder().decode(plain)) as Metadata;
  required(metadata["format-version"], "format-version");
  return metadata;
}

function childrenOf(type: IcebergType): IcebergField[] {
  if (type === "variant")
    return ["metadata", "value"].map((name) => ({ name, type: "binary", required: name !== "value" }));
  if (typeof type === "string") return [];
  if (type.type === "struct") return type.fields;
  if (type.type === "list")
    return [{ id: type["element-id"], name: "element", required: type["element-required"], type: type.element }];
  return [
    { id: type["key-id"], name: "key", required: true, type: type.key },
    { id: type["value-id"], name: "value", required: type["value-required"], type: type.value },
  ];
}

export interface ReadSchema {
  fields: TableField[];
  /** The index of each primitive field outside any list or map, by its id. */
  leaves: Map<number, number>;
  /** A field whose default value is itself a struct, a list or a map. */
  nestedDefault?: string;
}

export function readSchema(schema: IcebergSchema, { properties }: Metadata): ReadSchema {
  const mappedNames = new Map<string | undefined, string[]>();
  const addNames = ({ "field-id": id, names, fields }: NameMapping) => {
    mappedNames.set(id, names);
    fields?.forEach(addNames);
  };
  (parseNumbersAsText(properties?.["schema.name-mapping.default"] ?? "[]") as NameMapping[]).forEach(addNames);

  const read: ReadSchema = { fields: [], leaves: new Map() };
  function add({ id, name, required: isRequired, type, "initial-default": given }: IcebergField, isRepeated: boolean) {
    const children = childrenOf(required(type, "type for a field"));
    const typeName = typeof type === "string" ? type : type.type;
    if (id !== undefined && typeof type === "string" && children.length === 0 && !isRepeated)
      read.leaves.set(Number(id), read.fields.length);
    if (typeof given === "object" && given !== null) read.nestedDefault = name;
    read.fields.push({
      name: required(name, "name for a field"),
      type: typeName,
      children: children.length,
      required: isRequired,
      id: id === undefined ? undefined : Number(id),
      stored_names: id === undefined ? undefined : (mappedNames.get(id) ?? []),
      default_value: typeof given === "string" || typeof given === "boolean" ? String(given) : undefined,
    });
    for (const child of children) add(child, isRepeated || typeName !== "struct");
  }
  for (const field of required(schema.fields, "fields in its schema")) add(field, false);
  return read;
}
