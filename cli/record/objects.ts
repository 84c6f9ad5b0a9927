// What `record` serves: one file, or the files of a table's folder.
import type { Input, Source, Store, StoredEntry } from "../../lib/node/index.ts";
import { internalFailure, locateTable, openSource, recordingTools, sourceFailure } from "../../lib/node/index.ts";

export interface ServedObject {
  /** What the recording calls it. */
  path: string;
  size: number;
  /** The caller closes it. */
  open(): Promise<Source>;
}

export interface Objects {
  /** The file's key, or the prefix of the table's keys without its last "/". */
  name: string;
  table: boolean;
  /** In the order of a listing. */
  byKey: Map<string, ServedObject>;
}

/** The address goes into SQL and shell lines, where it must need no quoting and be no glob. */
function plainName(name: string, otherwise: string): string {
  const last =
    name
      .replace(/[?#].*/s, "")
      .split(/[/\\]/)
      .findLast(Boolean) ?? "";
  return last.replace(/[^\w.-]/g, "-").replace(/^[._-]+/, "") || otherwise;
}

export function fileObjects(source: Source): Objects {
  const name = plainName(source.name, "data.parquet");
  const open = async () => source;
  return { name, table: false, byKey: new Map([[name, { path: name, size: source.size, open }]]) };
}

export function argumentOf(input: Input): string | Uint8Array {
  if (typeof input === "string") return input;
  if ("path" in input) return input.path;
  throw internalFailure("a table's file has neither a path nor an address");
}

async function entriesIn(store: Store, folder: string): Promise<StoredEntry[]> {
  const pages: StoredEntry[][] = [];
  for await (const page of store.list(folder, {})) pages.push(page);
  const unlisted = pages.flat().find(({ problem }) => problem?.kind === "unlisted")?.problem;
  if (unlisted) throw sourceFailure("unreadable", unlisted.text);
  return pages.flat().filter(({ problem }) => !problem);
}

/** The files that an engine may ask for, by their paths from the table's folder. Hidden files are not among them. */
export async function tableFiles(argument: string) {
  const { isHiddenName, isIcebergMetadata, matcherOf } = await recordingTools();
  const location = await locateTable(argument);
  const { store, file, glob } = location;
  const folder = file === undefined ? location.folder : location.folder.replace(/metadata\/$/, "");
  const isNamed = matcherOf({ ...location, folder });
  const isShown = (path: string) => !path.split("/").some(isHiddenName);
  const entries = (await entriesIn(store, folder)).filter(
    ({ path }) => isNamed(path) && isShown(path.slice(folder.length)),
  );
  const logFolder = `${folder}_delta_log/`;
  const log = (glob === undefined ? await entriesIn(store, logFolder) : []).filter(({ path }) =>
    isShown(path.slice(logFolder.length)),
  );
  const hasLog = log.length > 0 || entries.some(({ path }) => isIcebergMetadata(path));
  const files = new Map<string, { size: number; argument: string | Uint8Array }>();
  for (const entry of [...log, ...entries]) {
    const { path, size, input = store.inputOf(path) } = entry;
    if (hasLog || path.endsWith(".parquet") || ((await store.hasMagic?.(entry)) ?? true))
      files.set(path.slice(folder.length), { size, argument: argumentOf(input) });
  }
  if (files.size === 0) throw sourceFailure("no-files", `${store.nameOf(folder + (glob ?? ""))} has no Parquet file.`);
  return { name: plainName(store.nameOf(folder), "table"), files };
}

export async function tableObjects(argument: string): Promise<Objects> {
  const { name, files } = await tableFiles(argument);
  const sorted = [...files].sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const entries = sorted.map(([path, { size, argument }]): [string, ServedObject] => [
    `${name}/${path}`,
    { path, size, open: () => openSource(argument) },
  ]);
  return { name, table: true, byKey: new Map(entries) };
}
