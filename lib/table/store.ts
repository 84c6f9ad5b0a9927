import type { Input } from "../open.ts";
import type { Traffic } from "../traffic.ts";

/** Something that a store lists. */
export interface StoredEntry {
  /** From the store's root, with "/" between its parts. A folder that was not searched ends with "/". */
  path: string;
  size: number;
  /** Where `path` cannot name it, as when its name is not UTF-8. */
  input?: Input;
  /** Set when it is not a file that can be read. `text` follows the words "it is", or is a sentence for "unlisted". */
  problem?: { kind: "not-a-file" | "repeated" | "unlisted"; text: string };
}

export interface StoreOptions {
  signal?: AbortSignal;
  /** A remote store logs each of its requests here, in the phase "listing". */
  traffic?: Traffic;
}

/** The files below one folder or prefix. It knows nothing of tables, and throws UnderlayError. */
export interface Store {
  readonly remote: boolean;
  /**
   * All that lies below `folder`, which is "" or ends with "/", a page at a time and in any order. A folder that does
   * not exist has no entries. A store may list a hidden folder in place of what it holds.
   */
  list(folder: string, options: StoreOptions): AsyncIterable<StoredEntry[]>;
  /** All of a small file, such as a commit or a manifest. A file that does not exist fails with the code "missing". */
  read(path: string, options: StoreOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** What to call a file or, given "", the root. It holds no secret, and where it can it is a SOURCE for the command. */
  nameOf(path: string): string;
  /** What `open` takes to read a file. */
  inputOf(path: string): Input;
  /** Whether a file begins or ends with Parquet's magic. Left out where asking would cost a request. */
  hasMagic?(entry: StoredEntry): Promise<boolean>;
}

/** Where a table is. Its root may be above the folder that was named, as when that is one partition. */
export interface Location {
  store: Store;
  /** The folder that was named, from the store's root: "" or ending with "/". */
  folder: string;
  /** A glob that paths from `folder` must match. */
  glob?: string;
  /** The Iceberg metadata file that was named, from the store's root. */
  file?: string;
  /** The store's root as a log would spell it, ending with "/". */
  address?: string;
  /** The store of another bucket or volume, for a log that names files outside its table. */
  storeAt?(top: string): Promise<Store>;
}
