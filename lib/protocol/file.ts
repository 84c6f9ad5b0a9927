import type { Fault, Nothing, Operation, Span, Window } from "./steps.ts";

/** Key ids to hex keys. The id of a key without metadata is "footer", or the column's dotted path. */
export interface Keys {
  keys: Record<string, string>;
  aad_prefix?: string;
}

export interface Encryption {
  algorithm: string;
  footer: "encrypted" | "plaintext";
  aad_prefix: string | null;
  needs_aad_prefix: boolean;
  /** The keys that the readable part of the file asks for. `failure` says why a given key does not work. */
  key_ids: { id: string; used_for: string; held: boolean; failure: string | null }[];
}

/** Opening succeeds on any bytes: `fault` says why there is no schema, and the tree and bytes still work. */
export interface Overview {
  size: number;
  fault: Fault | null;
  /** True when a schema could be read, even from a footer that is damaged further on. */
  readable: boolean;
  footer: Span | null;
  num_rows: number;
  row_groups: number;
  columns: number;
  created_by: string | null;
  encryption: Encryption | null;
  /** Sentences worth a banner, such as that this is a summary of other files. */
  notes: string[];
}

export interface Column {
  /** The leaf's index. */
  index: number;
  path: string[];
  /** The dotted path, quoted where needed: what a COLUMN argument or a condition takes. */
  name: string;
  physical_type: string;
  logical_type: string | null;
  repetition: string;
  max_definition_level: number;
  max_repetition_level: number;
  /** The index of its top-level field. */
  field: number;
  /** The path of its SchemaElement. */
  node: string;
}

/** Of a chunk, or merged over a column's chunks. `min` and `max` are for display. */
export interface Totals {
  stored_bytes: number;
  uncompressed_bytes: number;
  num_values: number;
  codecs: string[];
  encodings: string[];
  nulls: number | null;
  min: string | null;
  max: string | null;
  /** Why the stored bounds, or the null count, may be false, as a clause; empty when they can be trusted. */
  why_bounds_unreliable: string;
  why_nulls_unreliable: string;
  page_index: boolean;
  bloom_filter: boolean;
  encrypted: boolean;
}

export interface PageLine {
  row_group: number;
  column: number;
  type: string;
  start: number;
  body_start: number;
  end: number;
  num_values: number | null;
  crc: "ok" | "mismatch" | null;
  path: string;
  encoding: string | null;
  stored_bytes: number;
  uncompressed_bytes: number;
}

/** From the page's decoded values. Rows count in the whole file; a page whose header is damaged has type "DAMAGED". */
export interface PageDetail extends PageLine {
  first_row: number | null;
  rows: number | null;
  nulls: number | null;
  min: string | null;
  max: string | null;
  fault: Fault | null;
}

export interface Metadata {
  created_by: string | null;
  version: number;
  /** Long values are cut; `bytes` is the whole length. */
  entries: { key: string; value: string | null; bytes: number; node: string }[];
}

export interface FileOperations {
  /** Comes first, and again to change the keys. `tail` is the size of the first read (default 64 KiB). */
  open: Operation<{ tail?: number; keys?: Keys }, Overview>;
  /** Replaces the whole overlay of edited bytes, as [offset, value], and opens the file again. */
  edit: Operation<{ edits: [number, number][] }, Overview>;
  schema: Operation<Nothing, { num_rows: number; columns: Column[] }>;
  metadata: Operation<Nothing, Metadata>;
  /** `search` ignores case, spaces and punctuation: "customer id" finds customerId. */
  columns: Operation<Window & { search?: string }, { total: number; columns: (Column & Totals)[] }>;
  chunks: Operation<
    Window & { column: number },
    { total: number; chunks: (Totals & { row_group: number; first_row: number; rows: number; path: string | null })[] }
  >;
  /** While `complete` is false, `total` is only what is known so far: ask for a later window to learn more. */
  page_table: Operation<
    Window & { row_group: number; column: number },
    { total: number; complete: boolean; pages: PageDetail[] }
  >;
  /** Of a geometry or geography column's row groups; `crs` is null for any other column. xmin above xmax wraps. */
  bounding_boxes: Operation<
    { column: number },
    {
      crs: string | null;
      boxes: { row_group: number; xmin: number; xmax: number; ymin: number; ymax: number; path: string }[];
    }
  >;
  pages: Operation<{ column?: string }, Nothing, PageLine>;
}
