import type { Fault, Operation, Span } from "./steps.ts";

export type Severity = "error" | "warning" | "note";

/** `start` and `end` are in the file. docs/findings.md lists the codes. */
export interface Finding extends Span {
  /** The `source` parameter, if it was given. */
  source?: string;
  severity: Severity;
  code: string;
  message: string;
  path: string;
  /** The exact place, when it lies in decompressed or decrypted bytes. */
  inner: (Span & { space: string }) | null;
  /** What the format asks for. */
  rule: string;
  row_group: number | null;
  /** The dotted path. */
  column: string | null;
  /** The rows affected, counted in the whole file. */
  rows: Span | null;
  /** How many later findings with this code were left out. */
  more: number;
  /** The known bug of the file's writer that explains it. */
  known_bug: string | null;
}

/** How much of a file was checked. `describeCoverage` puts it into words. */
export interface Coverage {
  /** 1 if the footer could be read. Every member is a count, so that those of several files add up. */
  footers: number;
  /** The column chunks that the footer lists, and those of which every page was decoded. */
  chunks: number;
  decoded_chunks: number;
  /** The pages whose headers were read; those with a CRC-32; and the others that AES-GCM authenticates. */
  pages: number;
  pages_with_checksum: number;
  authenticated_pages: number;
  /** The decoded chunks that have each of these. */
  statistics: number;
  page_indexes: number;
  bloom_filters: number;
  /** Chunks with a minimum and maximum that cannot be compared, since their type has no sort order. */
  unordered_statistics: number;
}

/** The counts include the findings that were left out. */
export interface CheckSummary {
  errors: number;
  warnings: number;
  notes: number;
  /** Why some of the file could not be checked, such as a missing key: the first fault of each code. */
  unread: Fault[];
  coverage: Coverage;
}

export interface CheckOperations {
  /** `footer_only` reads nothing more. At most `repeats` findings (default 1,000) of one code are given. */
  check: Operation<{ footer_only?: boolean; repeats?: number; source?: string }, CheckSummary, Finding>;
}
