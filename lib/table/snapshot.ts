import { failure, type HostFault } from "../error.ts";
import type { Input } from "../open.ts";
import type { LoggedStatistics, PartitionValue, PlainFinding, TableDefinition } from "../protocol.ts";
import type { LeftOut } from "./results.ts";
import type { Location, StoreOptions } from "./store.ts";

/** Where one of a table's files is. */
export interface Place {
  /** From the table's root or, for a file outside it, its whole address. */
  path: string;
  source: string;
  input: Input;
  /** Set if it is known that it cannot be read. */
  fault?: HostFault;
}

export interface LiveFile extends Place {
  size: number;
  /** By the log. */
  rows: number | null;
  /** For a folder, `field` counts among the partition columns alone. */
  partition: PartitionValue[];
  /** What the log says of these fields. It is parsed only when asked for. */
  statistics?(fields: number[]): LoggedStatistics[];
  /** Set if some of its rows are deleted. `feature` names the way. */
  deletes?: { feature: string; rows: number | null };
}

/** One version of a table, as its log or its listing has it. */
export interface Snapshot {
  name: string;
  remote: boolean;
  version: string | null;
  /** For a folder, only its partition columns. */
  definition: TableDefinition;
  files: LiveFile[];
  partitionedBy: string[];
  isTable: boolean;
  leftOut: LeftOut[];
  notes: string[];
  /** Why its rows cannot be told from its files, as a sentence. */
  refusal?: string;
  /** Parts of the folder that could not be listed. */
  faults: HostFault[];
  /** What is wrong with the layout or the log. */
  findings: PlainFinding[];
  /** The paths that any version in the log refers to. */
  referenced?(options: StoreOptions): Promise<Set<string>>;
}

export interface LoadOptions extends StoreOptions {
  version?: string;
  /** Reads a Parquet file of the log. */
  readRows<Row>(input: Input, columns: string[]): AsyncIterable<Row[]>;
}

export type LoadSnapshot = (location: Location, log: LogListing, options: LoadOptions) => Promise<Snapshot>;

/** The names in a log's folder. */
export type LogListing = { root: string; names: string[] };

export function badLog(source: string, problem: string) {
  const error = failure("damaged", "bad-log", `${source} ${problem}.`);
  error.fault.source = source;
  return error;
}

export const badVersion = (message: string) => failure("misuse", "unknown-version", message);
