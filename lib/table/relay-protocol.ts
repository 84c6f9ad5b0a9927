// What the command's server and the page agree on, for a table that is relayed.
import type { Location, StoredEntry } from "./store.ts";

/** Relative to the page. All but `table` take the query parameter `path`. */
export const RELAY_ROUTES = { table: "table", list: "table/list", read: "table/read", ranges: "table/ranges" } as const;

export interface RelayedTable extends Pick<Location, "folder" | "glob" | "file" | "address"> {
  remote: boolean;
  /** What the store calls its root, and `folder`. */
  names: { root: string; folder: string };
  /** Whether its entries have `hasMagic`. */
  knowsMagic: boolean;
  /** From `--at-version`. */
  version?: string;
}

export interface RelayedEntry extends Omit<StoredEntry, "input"> {
  /** Left out where the name tells, or the file cannot be read. */
  hasMagic?: boolean;
}
