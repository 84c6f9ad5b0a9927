// Which entries of a folder are its Parquet files.
import { type HostFault, sourceFailure } from "../error.ts";
import { HIDDEN_REASON } from "../table-text.ts";
import { matcherOf } from "./location.ts";
import { isHiddenName, isIcebergMetadata } from "./names.ts";
import type { LeftOut } from "./results.ts";
import type { Location, StoredEntry, StoreOptions } from "./store.ts";

const PARQUET_NAME = /\.(parquet|parq|pq|pqt)(\.encrypted)?$/i;
/** Hive, Trino and Spark's Hive tables write names such as 000000_0, 20240301_101500_00007_abcde and part-00000.c000. */
const PART_NAME = /^(part[-_]|\d+([-_.]|$))/i;
const EXTENSION = /\.(?!c\d+$|snappy$)[a-z][a-z\d]*$/i;
const EXAMPLES = 5;

/** Folders that say which of the files beside them count. */
const LOGS = new Map([
  ["_delta_log", "Delta"],
  [".hoodie", "Hudi"],
  ["_spark_metadata", "Spark streaming"],
]);

export interface DataFiles {
  /** In order of name. One with a `problem` is named as a Parquet file, and is not a file. */
  files: StoredEntry[];
  leftOut: LeftOut[];
  /** Folders that could not be listed, which may hold any number of files. */
  faults: HostFault[];
  /** Whether a writer has marked the folder as one job's output. */
  isMarked: boolean;
  /** The kind of each table with a log that was met, by its root. */
  tables: Map<string, string>;
}

type Content = "parquet" | "empty" | "unreadable" | "other" | "unknown";

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** As folders sort, so that "a/z" comes before "a.b". */
export function byPath(a: { path: string }, b: { path: string }): number {
  const [first, second] = [a.path.replaceAll("/", "\0"), b.path.replaceAll("/", "\0")];
  return first < second ? -1 : Number(first > second);
}

async function contentOf({ store }: Location, entry: StoredEntry): Promise<Content> {
  if (PARQUET_NAME.test(entry.path)) return "parquet";
  if (entry.size === 0) return "empty";
  if (!store.hasMagic) return "unknown";
  return store.hasMagic(entry).then(
    (found) => (found ? "parquet" : "other"),
    () => "unreadable",
  );
}

export async function listDataFiles(location: Location, options: StoreOptions): Promise<DataFiles> {
  const { store, folder } = location;
  const isNamed = matcherOf(location);
  const found: DataFiles = { files: [], leftOut: [], faults: [], isMarked: false, tables: new Map() };
  const leftOut = new Map<string, Set<string>>();
  const leaveOut = (path: string, reason: string) => leftOut.set(reason, (leftOut.get(reason) ?? new Set()).add(path));
  const candidates: [StoredEntry, Content][] = [];

  for await (const page of store.list(folder, options)) {
    for (const entry of page) {
      const { path, problem } = entry;
      const parts = path.slice(folder.length).replace(/\/$/, "").split("/");
      const hidden = parts.findIndex(isHiddenName);
      const shown = parts.slice(0, hidden < 0 ? undefined : hidden + 1).join("/");
      const log = LOGS.get(parts[hidden] ?? "");
      if (log) found.tables.set(folder + shown.slice(0, shown.lastIndexOf("/") + 1), log);
      if (isIcebergMetadata(path) && parts.at(-2) === "metadata")
        found.tables.set(path.slice(0, path.lastIndexOf("metadata/")), "Iceberg");
      found.isMarked ||= /^_(SUCCESS|metadata|common_metadata)$/.test(shown);

      if (problem?.kind === "unlisted") found.faults.push(sourceFailure("unreadable", problem.text).fault);
      else if (!isNamed(path)) continue;
      else if (hidden >= 0) leaveOut(shown, HIDDEN_REASON);
      else if (!problem) candidates.push([entry, await contentOf(location, entry)]);
      else if (problem.kind === "not-a-file" && isPartName(nameOf(path))) found.files.push(entry);
      else leaveOut(shown, problem.text);
    }
  }

  // Where the table's files have no extension, only its name can tell that a file with no magic is one of them.
  const hasBareNames = candidates.some(([{ path }, content]) => content === "parquet" && !EXTENSION.test(nameOf(path)));
  const isPart = (name: string, content: Content) => {
    if (EXTENSION.test(name)) return false;
    return content === "other" ? hasBareNames && PART_NAME.test(name) : hasBareNames || PART_NAME.test(name);
  };
  for (const [entry, content] of candidates) {
    const reason = { unreadable: "unreadable, and not named as Parquet", unknown: "not named as Parquet" };
    if (content === "parquet" || isPart(nameOf(entry.path), content)) found.files.push(entry);
    else leaveOut(entry.path.slice(folder.length), reason[content as keyof typeof reason] ?? "not Parquet");
  }
  found.files.sort(byPath);
  found.leftOut = [...leftOut].map(([reason, paths]) => ({
    reason,
    count: paths.size,
    examples: [...paths].sort().slice(0, EXAMPLES),
  }));
  return found;
}

function isPartName(name: string): boolean {
  return PARQUET_NAME.test(name) || (PART_NAME.test(name) && !EXTENSION.test(name));
}
