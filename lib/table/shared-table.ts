// The command's side of a table that it relays: which folders the page may list, and which files it may read.
import { sourceFailure } from "../error.ts";
import type { Input } from "../open.ts";
import type { TableFormat } from "../protocol.ts";
import { matcherOf } from "./location.ts";
import { isHiddenName, isIcebergMetadata } from "./names.ts";
import type { RelayedEntry, RelayedTable } from "./relay-protocol.ts";
import type { Location, Store, StoredEntry, StoreOptions } from "./store.ts";
import type { Table } from "./table.ts";

const LOG_FOLDERS = { delta: "_delta_log/", iceberg: "metadata/" };
const CLIMBS = /(^|[/\\])\.\.([/\\]|$)/;

interface StoredFile {
  store: Store;
  path: string;
  input: Input;
}

/**
 * The command opens the table first, and the page gets only what that took: the log and the live files. A path from
 * the page is never resolved, except below the log's folder. Listings are repeated from memory, so that the page sees
 * the same version and a bucket is listed once.
 */
export class SharedTable {
  readonly description: RelayedTable;
  readonly #location: Location;
  readonly #listings = new Map<string, StoredEntry[]>();
  /** By the path that the page uses, which for a file outside the table's store is its whole address. */
  readonly #files = new Map<string, StoredFile>();
  readonly #logFiles = new Map<string, StoredFile>();
  #logFolder: string | undefined;

  static async open(
    location: Location,
    version: string | undefined,
    openTable: (location: Location) => Promise<Table>,
  ): Promise<SharedTable> {
    const shared = new SharedTable(location, version);
    const { store, storeAt } = location;
    const table = await openTable({
      ...location,
      store: shared.#watched(store, ""),
      storeAt: storeAt && (async (top) => shared.#watched(await storeAt(top), top)),
    });
    try {
      shared.#keepOnly(table.overview.format, new Set(table.sources));
      return shared;
    } finally {
      await table.close();
    }
  }

  private constructor(location: Location, version: string | undefined) {
    const { store, folder, glob, file, address } = location;
    const names = { root: store.nameOf(""), folder: store.nameOf(folder) };
    const knowsMagic = store.hasMagic !== undefined;
    this.#location = location;
    this.description = { folder, glob, file, address, remote: store.remote, names, knowsMagic, version };
  }

  /** Any folder but the log's and the one that was named looks empty. */
  async list(folder: string, options: StoreOptions): Promise<RelayedEntry[]> {
    const { store, file, folder: named } = this.#location;
    if (folder === this.#logFolder && file === undefined) return (this.#listings.get(folder) ?? []).map(plain);
    if (folder !== (file === undefined ? named : named.replace(/metadata\/$/, ""))) return [];
    // A table with a log is listed only when a check looks for orphans.
    const entries = this.#listings.get(folder) ?? (await collect(store.list(folder, options)));
    const isNamed = matcherOf({ ...this.#location, folder });
    const relayed: RelayedEntry[] = [];
    for (const entry of entries) {
      if (isNamed(entry.path)) relayed.push({ ...plain(entry), hasMagic: await magicOf(store, entry) });
      else if (describesFolder(entry)) relayed.push(plain(entry));
    }
    return relayed;
  }

  /** All of one of the log's files. */
  read(path: string, options: StoreOptions): Promise<Uint8Array> {
    const file = this.#inLog(path);
    return file.store.read(file.path, options);
  }

  /** What opens a live file, or a checkpoint. */
  inputOf(path: string): Input {
    return (this.#files.get(path) ?? this.#inLog(path)).input;
  }

  #inLog(path: string): StoredFile {
    const { store } = this.#location;
    const known = this.#logFiles.get(path);
    if (known) return known;
    if (this.#logFolder === undefined || !path.startsWith(this.#logFolder) || CLIMBS.test(path))
      throw sourceFailure("outside-table", `${path} is no part of the table, and is not read.`);
    return { store, path, input: store.inputOf(path) };
  }

  #watched(store: Store, top: string): Store {
    const note = (files: Map<string, StoredFile>, path: string, input = store.inputOf(path)) => {
      files.set(top + path, { store, path, input });
      return input;
    };
    const [listings, files] = [this.#listings, this.#files];
    return {
      remote: store.remote,
      nameOf: (path) => store.nameOf(path),
      hasMagic: store.hasMagic?.bind(store),
      inputOf: (path) => note(files, path),
      read: (path, options) => {
        note(this.#logFiles, path);
        return store.read(path, options);
      },
      async *list(folder, options) {
        const pages: StoredEntry[][] = [];
        for await (const page of store.list(folder, options)) {
          for (const { path, input } of page) if (input) note(files, path, input);
          pages.push(page);
          yield page;
        }
        listings.set(folder, pages.flat());
      },
    };
  }

  /** A log names the files of all partitions, even where only one was asked for. */
  #keepOnly(format: TableFormat, sources: Set<string>): void {
    for (const [key, { store, path }] of this.#files) if (!sources.has(store.nameOf(path))) this.#files.delete(key);
    if (format === "folder") return;
    const { file, folder } = this.#location;
    // The search for a log goes upwards, and ends at the one that it finds.
    const searched = file === undefined ? [...this.#listings.keys()] : [folder];
    this.#logFolder = searched.findLast((each) => `/${each}`.endsWith(`/${LOG_FOLDERS[format]}`));
  }
}

const plain = ({ path, size, problem }: StoredEntry): RelayedEntry => ({ path, size, problem });

/** What a glob does not match may still show that the folder is a table, or is incomplete. */
function describesFolder({ path, problem }: StoredEntry): boolean {
  const isMarker = (name: string) => isHiddenName(name) && !name.endsWith(".crc");
  return problem?.kind === "unlisted" || isIcebergMetadata(path) || path.split("/").some(isMarker);
}

async function magicOf(store: Store, entry: StoredEntry): Promise<boolean | undefined> {
  if (entry.problem || entry.size === 0 || entry.path.endsWith(".parquet")) return undefined;
  return store.hasMagic?.(entry).catch(() => undefined);
}

async function collect(pages: AsyncIterable<StoredEntry[]>): Promise<StoredEntry[]> {
  const all: StoredEntry[][] = [];
  for await (const page of pages) all.push(page);
  return all.flat();
}
