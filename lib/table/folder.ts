import { sourceFailure } from "../error.ts";
import type { PartitionValue, PlainFinding, TableField } from "../protocol.ts";
import { plural } from "../units.ts";
import { type DataFiles, listDataFiles } from "./data-files.ts";
import { isNullUnlessText, partitionColumn, partitionsIn } from "./hive.ts";
import type { LiveFile, Snapshot } from "./snapshot.ts";
import type { Location, StoreOptions } from "./store.ts";

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
const describeKeys = (keys: string) => keys || "no partition key";

function unevenPartitions(files: LiveFile[], keysOf: (file: LiveFile) => string): PlainFinding[] {
  const counts = new Map<string, number>();
  for (const file of files) counts.set(keysOf(file), (counts.get(keysOf(file)) ?? 0) + 1);
  const [[usual = ""] = []] = [...counts].sort(([a, countA], [b, countB]) => countB - countA || b.length - a.length);
  return files
    .filter((file) => keysOf(file) !== usual)
    .map((file) => ({
      source: file.source,
      code: "uneven-partitions",
      message: `the file lies under ${describeKeys(keysOf(file))}, where most lie under ${describeKeys(usual)}`,
      discrepancy: { measure: "partition keys", expected: usual, actual: keysOf(file) },
    }));
}

function mergedNumbers({ name, type }: TableField, texts: Set<string> = new Set()): string[] {
  const seen = new Map<bigint, string>();
  for (const text of type === "long" ? [...texts].filter((each) => !isNullUnlessText(each)) : []) {
    const other = seen.get(BigInt(text));
    if (other) return [`The partitions ${name}=${other} and ${name}=${text} are read as the same number.`];
    seen.set(BigInt(text), text);
  }
  return [];
}

/** A log can make a file that is still in its folder count for nothing. */
function refusalFor({ store }: Location, { files, tables }: DataFiles): string | undefined {
  const inside = [...tables].filter(([root]) => files.some(({ path }) => path.startsWith(root)));
  const [[root, kind = ""] = [], ...others] = inside;
  if (root === undefined) return undefined;
  const remedy = kind === "Delta" || kind === "Iceberg" ? "Name that table itself" : "Underlay does not read that log";
  const more =
    others.length > 0
      ? ` There ${others.length > 1 ? "are" : "is"} ${plural(others.length, "more such table")} here.`
      : "";
  return `${store.nameOf(root)} is ${kind === "Iceberg" ? "an" : "a"} ${kind} table, and only its log says which of its files are live. ${remedy}.${more}`;
}

/** The Parquet files in a folder and below it, with the partitions that their paths name. */
export async function loadFolder(location: Location, options: StoreOptions): Promise<Snapshot> {
  const { store, folder, glob } = location;
  const listed = await listDataFiles(location, options);
  // As in Spark, a partition's own folder has no column for its key. A glob is meant to choose among partitions.
  const base = glob === undefined ? folder.length : 0;
  const folders = new Map(listed.files.map(({ path }) => [folderOf(path), partitionsIn(path.slice(base))]));
  const values = new Map<string, Set<string>>();
  for (const [key, value] of [...folders.values()].flat()) {
    values.set(key, values.get(key) ?? new Set());
    if (value !== null) values.get(key)?.add(value);
  }
  const fields = [...values].map(([key, texts]) => partitionColumn(key, texts));

  const partitions = new Map<string, PartitionValue[]>();
  for (const [path, pairs] of folders) {
    const partition = [...new Map(pairs)].map(([name, text]) => {
      const field = fields.findIndex((each) => each.name === name);
      const isNull = text === null || (fields[field]?.type !== "string" && isNullUnlessText(text));
      return { name, field, transform: "identity", value: isNull ? null : text };
    });
    partitions.set(path, partition);
  }
  const files = listed.files.map(({ path, size, input, problem }): LiveFile => {
    const source = store.nameOf(path);
    const fault = problem && sourceFailure("not-a-file", `${source} is ${problem.text}.`).fault;
    const partition = partitions.get(folderOf(path)) ?? [];
    return { path, source, input: input ?? store.inputOf(path), fault, size, rows: null, partition };
  });

  const hasOnlyPartitions = [...folders].every(
    ([path, pairs]) => path.slice(base).split("/").length === pairs.length + 1,
  );
  // One stray partition folder among unrelated files does not make a table of them.
  const isPartitioned = 2 * files.filter(({ partition }) => partition.length > 0).length > files.length;
  const refusal = refusalFor(location, listed);
  return {
    name: store.nameOf(folder + (glob ?? "")),
    remote: store.remote,
    version: null,
    definition: { format: "folder", fields },
    files,
    partitionedBy: [...values.keys()],
    isTable: hasOnlyPartitions && (isPartitioned || listed.isMarked),
    leftOut: listed.leftOut,
    notes: [refusal ?? [], fields.flatMap((field) => mergedNumbers(field, values.get(field.name)))].flat(),
    refusal,
    faults: listed.faults,
    findings: unevenPartitions(files, ({ partition }) => partition.map(({ name }) => name).join("/")),
  };
}
