// What a table's methods give. Where one file has the same method, these add keys to its result.
import type { ReaderFinding } from "../check.ts";
import type { HostFault } from "../error.ts";
import type * as Protocol from "../protocol.ts";

/** Entries of the folder that are no part of the table. */
export interface LeftOut {
  reason: string;
  count: number;
  /** The first few paths. */
  examples: string[];
}

/** What is known once a table is open, which takes its listing or its log and no footer. */
export interface TableOverview {
  name: string;
  format: Protocol.TableFormat;
  remote: boolean;
  /** Delta's version or Iceberg's snapshot id, in decimal. */
  version: string | null;
  /** Whether its files are known to belong together: by a log, by partition folders or by a _SUCCESS marker. */
  is_table: boolean;
  /** The live files, and their bytes. */
  files: number;
  size: number;
  /** With `sample`: how many live files there are in all. */
  sampled_from: number | null;
  /** The keys of `FileLine.partition`, outermost first. */
  partitioned_by: string[];
  left_out: LeftOut[];
  /** Sentences worth a banner, such as that the table has been moved. */
  notes: string[];
}

export interface FileLine {
  source: string;
  /** From the table's root. `Table.open` takes it. */
  path: string;
  /** The table's. */
  version: string | null;
  size: number;
  /** The rows that it stores. Null if its footer was not read and no log tells. */
  rows: number | null;
  /** How many of them are deleted. Null where delete files apply, which do not say. */
  deleted_rows: number | null;
  /** Values as in `rows`. */
  partition: Record<string, unknown>;
  kept: boolean;
  /** What rules it out, as a sentence. Null if it is kept. */
  why: string | null;
  ruled_out_by: "partition" | "log" | "footer" | null;
  /** Its schema's number, counting distinct schemas as they are met. Null if its footer was not read. */
  schema: number | null;
  /** With `column`: that column's values in the file. Null if nothing is known of them. */
  range?: Protocol.ValueRange | null;
  /** Why its footer could not be read. It is then kept. */
  fault?: HostFault;
}

/** What a condition leaves at one stage. */
export interface FunnelStage {
  stage: "table" | "partitions" | "log statistics" | "footers" | "Bloom filters" | "page index";
  files: number;
  /** The size of those files. */
  bytes: number;
  /** Null where footers that were not read would tell. */
  row_groups: number | null;
  rows: number | null;
  /** Only for the page index: the pages kept, and those that it lists, in the chunks that the query reads. */
  pages?: { kept: number; listed: number };
}

/** The end of every result that adds up many files. */
export interface Completeness {
  /** The files that could not be read. If there are any, the totals are incomplete. */
  unreadable: string[];
}

export interface FilesSummary extends Completeness {
  funnel: FunnelStage[];
  /** With `column`: the values of it that the condition's predicates on it accept, or null if it has none. */
  accepted?: Protocol.ValueRange[] | null;
}

export interface DistinctSchema {
  /** As in `FileLine.schema`. */
  id: number;
  files: number;
  /** The source of one of its files, and that file's path. */
  example: string;
  example_path: string;
  differences: Protocol.SchemaDifference[];
}

export interface TableSchema extends Completeness, Pick<TableOverview, "format" | "version" | "left_out"> {
  /** Less the rows that deletion vectors remove. */
  num_rows: number;
  /** Null where delete files apply, which do not say how many rows they remove. `num_rows` then includes those. */
  deleted_rows: number | null;
  files: number;
  columns: Protocol.TableColumn[];
  /** Commonest first. */
  schemas: DistinctSchema[];
}

/** In the phase "listing", `source` is the folder that is listed or the log's file that is read. */
export type TableRequest = Protocol.TracedRequest & { source: string };

export interface TableTrace {
  requests: TableRequest[];
  bytes: number;
  elapsed_us: number;
}

export interface TableScan extends TableTrace, Completeness {
  preset: string | null;
  /** As in a file's plan. */
  least_bytes?: number;
  request_count: number;
  /** The lanes that all files share. */
  connections: number;
  /** That of the file with the most connections, since a preset may fit itself to each file. */
  strategy: Protocol.Strategy;
  latency_us: number;
  bandwidth: number;
  funnel: FunnelStage[];
  /** With `run`. */
  matches?: number;
  measured?: TableTrace;
}

export type TableFinding = ReaderFinding & { source: string };

/** How the check of one file ended. */
export interface FileVerdict extends Protocol.CheckSummary {
  source: string;
  path: string;
  findings: TableFinding[];
  /** Why it could not be checked at all. */
  fault?: HostFault;
}

export interface TableCheckSummary extends Completeness {
  errors: number;
  warnings: number;
  notes: number;
  files: number;
  coverage: Protocol.Coverage;
  /** What was compared across files, and what was not. Each is a phrase in lower case. */
  compared: string[];
  not_compared: string[];
}

export interface TableSizes extends Completeness {
  sizes: Protocol.Sizes;
  rows: number;
}

export type TableAdvice = Protocol.Advice & { source?: string };

export interface TableAdviceSummary extends Protocol.AdviceSummary, Completeness {
  /** The file whose own layout was judged. */
  sampled: string | null;
}
