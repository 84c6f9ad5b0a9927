import { sourceFailure, UnderlayError } from "../error.ts";
import { byPath } from "./data-files.ts";
import { isDeltaLogName } from "./delta/log-files.ts";
import { loadFolder } from "./folder.ts";
import { isAbsolute, matcherOf } from "./location.ts";
import { isIcebergMetadata } from "./names.ts";
import { badVersion, type LoadOptions, type Snapshot } from "./snapshot.ts";
import type { Location, Store, StoreOptions } from "./store.ts";

const parentOf = (folder: string) => folder.replace(/[^/]*\/$/, "");

async function namesIn(store: Store, folder: string, options: StoreOptions): Promise<string[]> {
  const names: string[] = [];
  for await (const page of store.list(folder, options)) {
    for (const { path, problem } of page) {
      // Without its log, a table would pass for a plain folder, dead files and all.
      if (problem?.kind === "unlisted" && path === folder) throw sourceFailure("unreadable", problem.text);
      if (!path.includes("/", folder.length)) names.push(path.slice(folder.length));
    }
  }
  return names;
}

/** The table whose root is this folder, if it has a log. */
async function loadLogged(location: Location, root: string, options: LoadOptions): Promise<Snapshot | null> {
  const lists = ["_delta_log/", "metadata/"].map((log) => namesIn(location.store, root + log, options));
  const [delta = [], iceberg = []] = await Promise.all(lists).catch((error: unknown) => {
    // Whoever may list one partition need not be allowed to list the folder above it.
    if (root !== location.folder && error instanceof UnderlayError) return [];
    throw error;
  });
  if (delta.some(isDeltaLogName) || delta.includes("_last_checkpoint"))
    return (await import("./delta/delta.ts")).loadDelta(location, { root, names: delta }, options);
  if (!iceberg.some(isIcebergMetadata)) return null;
  return (await import("./iceberg/iceberg.ts")).loadIceberg(location, { root, names: iceberg }, options);
}

/** Sorts a log's files, and keeps one of each that it repeats. */
function tidied(snapshot: Snapshot): Snapshot {
  const sorted = snapshot.files.sort(byPath);
  const repeated = sorted.filter(({ path }, at) => path === sorted[at - 1]?.path);
  const findings = repeated.map(({ source }) => ({
    source,
    code: "repeated-file",
    message: "the log lists the file more than once, so readers give its rows more than once",
  }));
  return { ...snapshot, findings };
}

/** Finds out what kind of table is at a location, and reads its log or its listing. */
export async function loadSnapshot(location: Location, options: LoadOptions): Promise<Snapshot> {
  const { store, folder, glob, file } = location;
  if (file !== undefined) {
    const root = /(^|\/)metadata\/$/.test(folder) ? parentOf(folder) : folder;
    return tidied(await (await import("./iceberg/iceberg.ts")).loadIceberg(location, { root, names: [] }, options));
  }
  for (let root = folder; ; root = parentOf(root)) {
    const snapshot = await loadLogged(location, root, options);
    if (snapshot && ((root === folder && glob === undefined) || folder === `${root}metadata/`)) return tidied(snapshot);
    if (snapshot) {
      const isNamed = matcherOf(location);
      const files = snapshot.files.filter(({ path }) => !isAbsolute(path) && isNamed(path));
      if (files.length === 0 && glob !== undefined)
        throw sourceFailure("no-files", `${store.nameOf(folder + glob)} matches no live file of ${snapshot.name}.`);
      const note = `This is a part of the table ${snapshot.name}, so only the files that are live in it count.`;
      return tidied({
        ...snapshot,
        name: store.nameOf(folder + (glob ?? "")),
        files,
        notes: [note, ...snapshot.notes],
      });
    }
    if (root === "") break;
  }
  const snapshot = await loadFolder(location, options);
  if (snapshot.files.length === 0 && snapshot.faults.length === 0) {
    const problem = glob === undefined ? "is a folder with no Parquet file in it" : "matches no Parquet file";
    throw sourceFailure("no-files", `${snapshot.name} ${problem}.`);
  }
  if (options.version !== undefined)
    throw badVersion(`${snapshot.name} has no versions: it is not a Delta or Iceberg table.`);
  return snapshot;
}
