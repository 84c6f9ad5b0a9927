// Generated from core/protocol by `npm run types`. Do not edit.

/** Half-open. Offsets are exact as numbers up to 2^53; never apply a bitwise operator to one. */
export interface Span {
  start: number;
  end: number;
}

/** `Line` is the type of the JSON Lines that a streaming operation leaves in the bulk bytes, whole lines a step. */
export interface Operation<Params, Result, Line = never> {
  params: Params;
  result: Result;
  line: Line;
}

/** What one figure would become if the advice were followed. */
export interface Estimate {
  measure: "file_bytes" | "footer_bytes" | "page_header_bytes" | "read_bytes" | "requests" | "elapsed_us";
  before: number;
  after: number;
}

/** A fact, with the node whose bytes show it. */
export interface Evidence {
  text: string;
  path: string;
}

/** Where a writer has no option, the note says so. */
export interface WriterRemedy {
  option: string | null;
  note: string | null;
}

export interface WriterRemedies {
  pyarrow: WriterRemedy;
  duckdb: WriterRemedy;
  polars: WriterRemedy;
  spark: WriterRemedy;
}

export interface Advice {
  code: string;
  message: string;
  /** The first of `columns`; null when it concerns the whole file. */
  column: string | null;
  columns: string[];
  title: string;
  evidence: Evidence[];
  /** Of its option alone. Empty where the gain cannot be computed. */
  estimates: Estimate[];
  /** The engine and network that estimates of reads are simulated for. */
  model: string | null;
  writers: WriterRemedies;
}

export type WriterName = "pyarrow" | "duckdb" | "polars" | "spark";

/** The numbers of the two Zstandards are levels. gzip is tried at level 6, and Brotli at 5. */
export type Compression = "none" | "snappy" | "lz4" | "zstd-1" | "zstd-3" | "gzip" | "brotli";

export interface AdviceParams extends QueryParams {
  /** The engine that runs the query. Without one, the plan relies on row-group statistics alone. */
  preset?: string;
  /** The writer that the plan is for: "pyarrow" by default. */
  writer?: WriterName;
  /** Leaves out the trials, and so the plan. Only the footer and a few page headers are read. */
  footer_only?: boolean;
}

export interface PlannedColumn {
  path: string[];
  /** As it is today. */
  physical_type: string;
  logical_type: string;
  encoding: string;
  codec: Compression;
  statistics: boolean;
  /** The distinct values to size its Bloom filters for; 0 for none. */
  filter_values: number;
}

export interface DeclaredOrder {
  column: number;
  descending: boolean;
  nulls_first: boolean;
}

export interface TriedLayout {
  row_group_rows: number;
  sorted: boolean;
  page_index: boolean;
  bloom: boolean;
  file_bytes: number;
  read_bytes: number;
}

/** Every setting for writing the file again with all the advice applied, in one writer. */
export interface RewritePlan {
  writer: WriterName;
  /** "file_bytes" and, with a condition, the simulated read. */
  estimates: Estimate[];
  model: string | null;
  /** For a writer that has one for all columns. */
  codec: Compression;
  row_group_rows: number;
  /** The index of a column. */
  sort_by: number | null;
  /** Whether DuckDB or Spark is to write its version 2, which has the delta encodings. */
  version2: boolean;
  dictionary_entries: number;
  dictionary_bytes: number;
  page_index: boolean;
  columns: PlannedColumn[];
  /** These four are as the file has them today. */
  declared_order: DeclaredOrder[];
  pages_v2: boolean;
  checksums: boolean;
  encrypted: boolean;
  /** The share of the rows that the trials drew on. */
  sampled: number;
  /** The smallest file that any trial of the present order gave. */
  smallest_bytes: number;
  layouts: TriedLayout[];
}

/** A narrower type that holds every sampled value, with the column's smallest size without and with it. */
export interface TypeChange {
  column: string;
  type: string;
  before: number;
  after: number;
}

export interface AdviceSummary {
  /** The large columns whose values could not be looked at. */
  unseen: string[];
  /** Null where no trial was run. */
  plan: RewritePlan | null;
  /** They would change the schema, so they are no part of the plan. */
  type_changes: TypeChange[];
  /** The most that trials read. */
  sample_bytes: number;
}

export interface WhatIfParams extends QueryParams {
  preset?: string;
  /** The present size by default. */
  row_group_rows?: number;
}

export interface TriedEncoding {
  /** Thrift's name. */
  encoding: string;
  /** Whether the dictionary stops at 1 MiB, and the rest is PLAIN. */
  falls_back: boolean;
  codec: Compression;
  bytes: number;
  /** By Underlay's decoders on this machine, for the whole column. */
  decode_us: number;
}

export interface TriedColumn {
  column: string;
  /** As it is stored today. */
  bytes: number;
  trials: TriedEncoding[];
}

/** The whole file under one codec and one choice of encodings, as pyarrow would write it. */
export interface WhatIf {
  sorted: boolean;
  codec: Compression;
  /** A column whose type lacks the encoding keeps its own. */
  encoding: "present" | "smallest" | "plain" | "dictionary" | "delta" | "split";
  file_bytes: number;
  read_bytes: number;
  requests: number;
  /** When the footer, the indexes and the data have arrived. */
  ends_us: number[];
  decode_us: number;
}

export interface WhatIfTable {
  row_group_rows: number;
  sort_by: string | null;
  model: string;
  /** The file as it is. */
  present: WhatIf;
  choices: WhatIf[];
  /** The largest, in the rows' own order. */
  columns: TriedColumn[];
}

export interface AdviceOperations {
  /** Weightiest first. It reads the footer and a bounded sample. */
  advise: Operation<AdviceParams, AdviceSummary, Advice>;
  /** Tries every encoding under every codec, on the same sample. */
  what_if: Operation<WhatIfParams, WhatIfTable>;
}

export type Severity = "error" | "warning" | "note";

export interface CheckParams {
  /** Read nothing more. */
  footer_only?: boolean;
  /** The findings of one code to give: 1,000 by default. */
  repeats?: number;
  /** A name for the file, which each finding repeats. */
  source?: string;
  /** Also look for what matters to other readers, and for the accident behind any damage. */
  properties?: boolean;
}

/** `start` and `end` are in the file. docs/findings.md lists the codes. */
export interface Finding extends Span, Discrepancy {
  source?: string;
  severity: Severity;
  code: string;
  message: string;
  path: string;
  /** The exact place, when it lies in decompressed or decrypted bytes. */
  inner: SpaceSpan | null;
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

/** How much of a file was checked. Every member is a count, so that those of several files add up. */
export interface Coverage {
  /** 1 if the footer could be read. */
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

/** Something that matters to other readers, or an accident, at its first place in a column. lib/readers words it. */
export interface Property extends Span {
  name: string;
  path: string;
  inner: SpaceSpan | null;
  row_group: number | null;
  column: string | null;
  /** How many later columns that have it were left out. */
  more: number;
}

/** The counts include the findings that were left out. */
export interface CheckSummary {
  errors: number;
  warnings: number;
  notes: number;
  /** Why some of the file could not be checked, such as a missing key: the first fault of each code. */
  unread: Fault[];
  coverage: Coverage;
  properties: Property[];
}

/** A range of the file that stands for `size` bytes of the original. */
export interface OriginalPiece extends Span {
  size: number;
}

export type Change = "none" | "carriage-returns" | "latin1" | "latin1-and-carriage-returns";

/** There are no pieces unless the file met with an accident that can be undone. */
export interface Original {
  accident: string;
  change: Change;
  pieces: OriginalPiece[];
}

export interface RestoreParams extends Span {
  change: Change;
}

export interface CheckOperations {
  original: Operation<Nothing, Original>;
  /** The original bytes of a piece, or of part of one that is unchanged, as bulk. */
  restore: Operation<RestoreParams, Nothing>;
  check: Operation<CheckParams, CheckSummary, Finding>;
}

/** Of a chunk, or merged over a column's chunks. */
export interface Totals {
  stored_bytes: number;
  uncompressed_bytes: number;
  num_values: number;
  codecs: string[];
  encodings: string[];
  nulls: number | null;
  /** For display. */
  min: string | null;
  max: string | null;
  /** Why the stored bounds, or the null count, may be false, as a clause. Empty when they can be trusted. */
  why_bounds_unreliable: string;
  why_nulls_unreliable: string;
  page_index: boolean;
  bloom_filter: boolean;
  encrypted: boolean;
}

export interface ColumnWithTotals extends Column, Totals {}

export interface ColumnsParams extends Window, SearchParams {}

export interface ColumnList {
  total: number;
  columns: ColumnWithTotals[];
}

export interface ColumnParams {
  column: number;
}

export interface ChunksParams extends Window {
  column: number;
}

export interface ChunkWithTotals extends Totals {
  row_group: number;
  first_row: number;
  rows: number;
  path: string | null;
}

export interface ChunkList {
  total: number;
  chunks: ChunkWithTotals[];
}

/** An xmin above xmax wraps around. */
export interface BoundingBox {
  row_group: number;
  xmin: number;
  xmax: number;
  ymin: number;
  ymax: number;
  path: string;
}

export interface BoundingBoxes {
  /** Null unless the column is a geometry or a geography. */
  crs: string | null;
  boxes: BoundingBox[];
}

export interface Places {
  spans: Span[];
}

export interface ColumnOperations {
  columns: Operation<ColumnsParams, ColumnList>;
  chunks: Operation<ChunksParams, ChunkList>;
  bounding_boxes: Operation<ColumnParams, BoundingBoxes>;
  /** The chunks of the leaves `from` to `from + count`. */
  column_places: Operation<Window, Places>;
}

/** A property of both files, or of a column of theirs. A side that lacks it is null. */
export interface Pairing {
  code: string;
  message: string;
  column: string | null;
  label: string;
  a: string | null;
  b: string | null;
}

/** Stored bytes. */
export interface Sides {
  a: number;
  b: number;
  /** `b - a`. */
  delta: number;
}

export interface PartChange extends Sides {
  part: PartCode;
  label: string;
}

/** Of a column, or of one part of the file itself. */
export interface SizeChange extends Sides {
  code: "size";
  message: string;
  column: string | null;
  /** In A. */
  column_index: number | null;
  /** Null unless a trial or arithmetic shows that it accounts for most of the difference. */
  cause: string | null;
  /** How much of the difference the cause accounts for. */
  cause_percent: number | null;
  /** Those that differ, largest difference first. */
  parts: PartChange[];
}

export interface FileSizeChange extends Sides {
  code: "file-size";
  message: string;
  column: string | null;
}

export type Difference = Pairing | SizeChange | FileSizeChange;

export interface Comparison {
  size: Sides;
  /** The files' properties and key-value entries, whether they differ or not. */
  file: Pairing[];
  /** Only what differs: columns added, removed, moved or retyped; and how the others are stored. */
  schema: Pairing[];
  storage: Pairing[];
  /** Largest difference first. Their deltas add up to that of `size`. */
  sizes: SizeChange[];
}

export interface DiffParams extends DepthParams {
  /** Only columns that were added, removed, moved or retyped. */
  schema_only?: boolean;
}

export interface DiffOperations {
  /** How the job's other file, B, differs from its own, A. */
  diff: Operation<DiffParams, Nothing, Difference>;
  /** The same side by side, for display. */
  diff_table: Operation<DiffParams, Comparison>;
}

export interface Keys {
  /** Key ids to hex keys. The id of a key without metadata is "footer", or the column's dotted path. */
  keys: Record<string, string>;
  aad_prefix?: string;
}

/** A byte to be read in place of the stored one. */
export interface Edit {
  offset: number;
  value: number;
}

export interface OpenParams {
  /** The size of the first read: 64 KiB by default. */
  tail?: number;
  keys?: Keys;
  edits?: Edit[];
}

export interface KeyUse {
  id: string;
  used_for: string;
  /** Whether it was given. */
  held: boolean;
  /** Why the given key does not work. */
  failure: string | null;
}

export interface Encryption {
  algorithm: string;
  footer: "encrypted" | "plaintext";
  aad_prefix: string | null;
  needs_aad_prefix: boolean;
  /** The keys that the readable part of the file asks for. */
  key_ids: KeyUse[];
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
  /** Equal for files whose schemas are stored in the same bytes. */
  schema_hash: string;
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

export interface SearchParams {
  /**
   * Only columns with this in their name. It ignores case, spaces and punctuation: "customer id" finds customerId.
   * The levels that wrap a list or a map may be left out. Whole names come first.
   */
  search?: string;
}

export interface Schema {
  num_rows: number;
  columns: Column[];
}

export interface MetadataParams {
  /** Cut no key and no value. */
  whole?: boolean;
}

export interface MetadataEntry {
  key: string;
  /** Cut when long; `bytes` is its whole length. */
  value: string | null;
  bytes: number;
  node: string;
}

export interface Metadata {
  created_by: string | null;
  version: number;
  entries: MetadataEntry[];
}

/** A number, or text such as "8KiB". */
export type Amount = number | string;

export interface SizeText {
  text: string;
  /** Whether it is a place in the file, such as "0x1f4" or "end-8". */
  offset?: boolean;
}

export interface ParsedSize {
  value: number;
}

export interface FileOperations {
  /** Comes first, and again to change the keys or the edits. */
  open: Operation<OpenParams, Overview>;
  schema: Operation<SearchParams, Schema>;
  metadata: Operation<MetadataParams, Metadata>;
  /** A byte count or an offset as people type it. The file need not be open. */
  parse_size: Operation<SizeText, ParsedSize>;
}

export interface SortKey {
  /** The dotted path; null if the schema has no such column. */
  column: string | null;
  descending: boolean;
  nulls_first: boolean;
}

export interface RowGroupFacts {
  num_rows: number;
  stored_bytes: number;
  uncompressed_bytes: number;
  /** As the writer states it. `check` verifies it. */
  sorted_by: SortKey[];
}

export interface RowGroupList {
  groups: RowGroupFacts[];
}

export interface ChunkLinesParams {
  /** The dotted path of a leaf or a group; all columns by default. */
  column?: string;
  row_group?: number;
}

/** What the footer says of a chunk. What it leaves out, or what needs a key, is null. */
export interface ChunkLine {
  row_group: number;
  /** The leaf's index. */
  column: number;
  name: string;
  codec: string | null;
  encodings: string[];
  num_values: number | null;
  null_count: number | null;
  /** Values as in `rows`. */
  min: unknown;
  max: unknown;
  stored_bytes: number | null;
  uncompressed_bytes: number | null;
  /** Why the stored bounds, or the null count, may be false. */
  why_bounds_unreliable: string | null;
  why_nulls_unreliable: string | null;
}

export interface DictionaryLine {
  row_group: number;
  column: number;
  /** What data pages call it. */
  index: number;
  value: unknown;
}

export interface MetaOperations {
  row_group_facts: Operation<Nothing, RowGroupList>;
  chunk_lines: Operation<ChunkLinesParams, Nothing, ChunkLine>;
  /** The entries of each of those chunks that has a dictionary. */
  dictionary: Operation<ChunkLinesParams, Nothing, DictionaryLine>;
}

export interface PagesParams {
  /** A dotted path; all columns by default. */
  column?: string;
}

export interface PageLine {
  /** Both are null for a page that was found in a file without a usable footer. */
  row_group: number | null;
  column: number | null;
  /** Thrift's name, or "DAMAGED", "ENCRYPTED" or "UNCLAIMED". */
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

/** From the page's decoded values. Rows count in the whole file. */
export interface PageDetail extends PageLine {
  first_row: number | null;
  rows: number | null;
  nulls: number | null;
  min: string | null;
  max: string | null;
  fault: Fault | null;
}

export interface PageTableParams extends Window {
  row_group: number;
  column: number;
}

export interface PageTable {
  /** While `complete` is false, only what is known so far: ask for a later window to learn more. */
  total: number;
  complete: boolean;
  pages: PageDetail[];
}

export interface PageOperations {
  pages: Operation<PagesParams, Nothing, PageLine>;
  page_table: Operation<PageTableParams, PageTable>;
}

export interface PredicateList {
  /** As they were typed. */
  predicates: string[];
}

/** One of a condition's predicates, by its place in `predicates`, under the mechanisms that `prune` names. */
export interface PruningParams extends QueryParams, Window {
  predicate: number;
  preset?: string;
  prune?: string;
}

/** A value, and its place on an axis from 0 to 1. */
export interface Mark {
  at: number;
  text: string;
}

/** A row group or a page. The bounds are those of one predicate's column; `read` is the whole condition's verdict. */
export interface Pruned {
  /** Null when absent or unreliable. */
  min: Mark | null;
  max: Mark | null;
  rows: number;
  read: boolean;
  /** "statistics", "bloom" or "page-index". */
  by: string | null;
  why: string;
  /** The path of the bytes that decided. */
  node: string;
}

export interface PrunedList {
  total: number;
  kept: number;
  /** Why there is nothing to list. */
  why_unreliable: string | null;
  /** False when values are placed by rank, as text is. */
  to_scale: boolean;
  accepts_lowest: boolean;
  /** Ascending. Each switches between values that pass and values that fail. */
  endpoints: Mark[];
  items: Pruned[];
}

export interface PrunedGroups extends PrunedList {
  kept_rows: number;
  first_kept?: number;
}

export interface PrunedPagesParams extends PruningParams {
  row_group: number;
}

export interface BloomParams extends PruningParams {
  /** Which of `keys` to probe for. */
  key: number;
}

/** A value that the predicate looks for. */
export interface BloomKey {
  value: string;
  bytes: string;
  hash: string;
}

export interface BloomBit {
  bit: number;
  set: boolean;
}

export interface BloomAnswer {
  blocks: number;
  block: number;
  span: Span;
  /** One for each of the block's eight words. */
  bits: BloomBit[];
  maybe: boolean;
  /** Shares from 0 to 1; estimated from 16 KiB of the filter when `sampled`. */
  fill: number;
  false_positive_rate: number;
  sampled: boolean;
}

export interface NoBloomAnswer {
  why_unreliable: string;
}

export interface BloomProbes {
  why_unreliable: string | null;
  keys: BloomKey[];
  total: number;
  /** One for each row group of the window. */
  items: (BloomAnswer | NoBloomAnswer)[];
}

export interface PruningOperations {
  /** Also checks the query. */
  predicates: Operation<QueryParams, PredicateList>;
  pruned_groups: Operation<PruningParams, PrunedGroups>;
  pruned_pages: Operation<PrunedPagesParams, PrunedList>;
  bloom_probes: Operation<BloomParams, BloomProbes>;
}

export interface AttributeParams extends QueryParams {
  /** The bytes that real requests brought, in order of starting. Each range is in the file, and not empty. */
  ranges: Span[];
}

/** Each byte is in one count. */
export interface ByteSplit {
  /** The footer, the indexes that prune the query, and the pages that those leave. */
  needed_bytes: number;
  /** Between two ranges of one request that are needed or not pruned. */
  gap_bytes: number;
  /** An earlier request had brought them. */
  repeated_bytes: number;
  /** The query's columns, in rows that the metadata rules out. */
  unpruned_bytes: number;
  unasked_bytes: number;
}

export interface AttributedRange {
  phase: Phase;
  label: string;
  why: string;
  split: ByteSplit;
  /** `unpruned_bytes`, by the first mechanism that rules them out. */
  by_statistics: number;
  by_bloom: number;
  by_page_index: number;
  gaps: number;
  /** Those of `repeated_bytes` that came with the footer. */
  repeated_from_tail: number;
  begins_footer: boolean;
  /** It stops where no reader of Parquet would, and past what was of use. */
  reads_ahead: boolean;
}

export interface RecordingOperations {
  /** What each range holds, and what a query makes of it. It reads only metadata. */
  attribute: Operation<AttributeParams, Nothing, AttributedRange>;
}

export interface RecoverParams {
  /** The rows in each row group, where the pages leave that open. */
  row_group_rows?: number;
  /** Of files joined end to end, only this one, counted from 1. */
  part?: number;
  /** Also keep rows that decode but are suspect. They may be wrong. */
  force?: boolean;
}

/** A range of the source that the new file does without. Its row group and rows are known if a footer lists them. */
export interface Dropped extends Span {
  reason: string;
  row_group: number | null;
  rows: Span | null;
  /** No damage was proved, and `force` would keep rows of it. */
  suspect: boolean;
}

export interface RecoveryReport {
  rows_recovered: number;
  row_groups_recovered: number;
  /** The sum of `dropped`. */
  bytes_dropped: number;
  /** Of the new file. */
  size: number;
  dropped: Dropped[];
  /** Sentences about the rows that were kept: what was checked, and what could not be. */
  verified: string[];
  unverified: string[];
  /** Of the pages that were kept. gzip's checksum counts too. */
  pages: number;
  pages_with_checksum: number;
  /** More than 1 where files were joined end to end, or other bytes follow the footer. */
  parts: number;
  notes: string[];
}

/** A span of the source, or of the new bytes, which come as bulk. */
export interface Piece extends Span {
  from: "source" | "new";
}

export interface Recipe extends RecoveryReport {
  /** In order, they are the new file. */
  pieces: Piece[];
}

export interface Candidate {
  row_group_rows: number;
  row_groups: number;
  rows: number;
  /** The sibling's first row group has as many rows. */
  as_in_sibling: boolean;
}

/** The user must give `row_group_rows`, or give another. */
export interface RecoveryChoice {
  problem: string;
  candidates: Candidate[];
}

export interface RecoverOperations {
  /**
   * The job's other file, if it has one, is the sibling. It fails with "needs-sibling", "sibling-does-not-fit" or
   * "nothing-to-recover", among others; and with "sibling-differs" or "only-suspect-rows" where `force` would write.
   */
  recover: Operation<RecoverParams, Recipe | RecoveryChoice>;
}

/** Dotted paths: an array of them, or one string with commas between. */
export type ColumnNames = string | string[];

/** A top-level field: a column of the table of rows. */
export interface Field {
  index: number;
  name: string;
  type: string;
  numeric: boolean;
  /** Its leaves are the columns `first_column` to `first_column + columns`. */
  first_column: number;
  columns: number;
  /** Whether its values are shown as JSON: it is a list, a map, a struct or a Variant. */
  nested: boolean;
  /** The keys that lead from a row to each of its 64-bit integers, passing through any arrays. */
  int64_paths: string[][];
  /** The same for its bytes that are not text, and have no other type. */
  binary_paths: string[][];
}

export interface FieldsParams {
  columns?: ColumnNames;
}

export interface FieldList {
  fields: Field[];
  /** A name that two of them, or two members of one struct, share. An object can then hold only one of the two. */
  repeated_name: string | null;
}

/** The code "unplaced-rows" means that the cell's bytes may be intact, but damage elsewhere hides which they are. */
export interface UnreadableCell {
  fault: Fault;
}

/** Text for display, cut when long; null for a null; or why the cell cannot be read. */
export type Cell = string | null | UnreadableCell;

export interface CellsParams extends Window {
  fields: number[];
}

export interface CellGrid {
  rows: Cell[][];
}

export interface RowParams {
  row: number;
}

export interface RowsParams {
  /** All by default. */
  columns?: ColumnNames;
  /** An SQL condition. */
  where?: string;
  /** As in `scan`. Without "page-index", pages are also found by walking and not by the OffsetIndex. */
  prune?: string;
  offset?: number;
  limit?: number;
  /** Records of CSV in place of JSON. "spreadsheet" puts an apostrophe before text that looks like a formula. */
  csv?: "plain" | "spreadsheet";
  /** Set by a Table for each of its files. */
  in_table?: InTable;
}

/** A value for each top-level field. */
export type Row = Record<string, unknown>;

export interface RowCells {
  row: number;
  cells: Cell[];
}

export interface CellParams {
  row: number;
  /** The dotted path of a leaf or a group. Give this or `field`. */
  column?: string;
  field?: number;
}

export interface LocateParams extends CellParams {
  /** They choose among the entries of a list: by default, the first 1,000. */
  offset?: number;
  limit?: number;
}

export interface ValueSpan extends Span {
  /** "value", "definition_level", "repetition_level", "dictionary_index", "length" or "prefix_length". */
  role: string;
  path: string;
  space: string;
  /** Counted from the first bit of `start`; null when the whole bytes belong to it. */
  bit_start: number | null;
  bit_end: number | null;
  /** A byte's first bit is its least significant, except in legacy BIT_PACKED levels. */
  msb_first: boolean;
  column: number;
  /** What these bits say, such as "run of 14 × definition level 1". */
  text: string;
  /** The stored bytes of the file that hold it: itself, or its compressed or encrypted body. */
  stored: Span;
}

/** The entries `start` to `end` of each column. The longest column has `entries`. */
export interface EntryWindow extends Span {
  entries: number;
}

export interface CellSpans {
  spans: ValueSpan[];
  /** Set when `spans` covers only some entries of a list. */
  window?: EntryWindow;
}

export interface LocatedValue extends CellSpans {
  value: unknown;
}

export interface LocatedCell extends CellSpans {
  /** For display, and cut when long. */
  text: string | null;
}

export interface CellText {
  text: string;
}

export interface RowOperations {
  fields: Operation<FieldsParams, FieldList>;
  /** Decodes only the pages that hold these rows of these fields. */
  cells: Operation<CellsParams, CellGrid>;
  /** Where a row lies in the file: the page that holds it in each column. */
  row_places: Operation<RowParams, Places>;
  /** A damaged cell's key is left out, and reported as a fault. */
  rows: Operation<RowsParams, Nothing, Row>;
  /** The same rows for display. */
  row_cells: Operation<RowsParams, Nothing, RowCells>;
}

export interface CellOperations {
  /** One line, with the whole value. */
  locate: Operation<LocateParams, Nothing, LocatedValue>;
  /** The same for display. */
  locate_cell: Operation<LocateParams, LocatedCell>;
  /** A cell's whole text. It fails with "over-limit" rather than cut it. */
  cell_text: Operation<CellParams, CellText>;
}

/** How the size is learnt: by a HEAD request, at no cost, or from the answer to a request for the last bytes. */
export type SizeDiscovery = "head" | "known" | "suffix";

export interface QueryParams {
  /** All by default. The condition's columns are read too. */
  columns?: ColumnNames;
  /** An SQL condition. */
  where?: string;
  /** Set by a Table for each of its files. */
  in_table?: InTable;
}

/** What is left out comes from the preset, or is as in `Strategy`'s comments. "best" searches only what is left out. */
export interface ScanParams extends QueryParams {
  footer_only?: boolean;
  preset?: string;
  size?: string;
  tail?: Amount;
  gap?: Amount;
  connections?: Amount;
  prune?: string;
  bloom_blocks?: boolean;
  /** Only with `run`. */
  condition_first?: boolean;
  /** 20,000 by default. */
  latency_us?: Amount;
  /** Bytes a second on each connection: 100,000,000 by default, and 0 for unlimited. */
  bandwidth?: Amount;
  /** What `effect` compares the plan with: the step before its preset, its preset alone, or itself without pruning. */
  explain?: "step" | "options" | "pruning";
  /** Also fetch the plan's bytes, and decode them. */
  run?: boolean;
  /** With `run`, a checksum of each column's values. */
  checksum?: boolean;
}

export interface ScanListParams extends ScanParams {
  /** Asks for the requests, in order of starting, as lines or as packed bulk bytes. */
  requests?: "lines" | "packed";
  from?: number;
  count?: number;
}

export interface Strategy {
  /** "head" by default. */
  size: SizeDiscovery;
  /** 8 by default. */
  tail: number;
  /** "none" by default. */
  gap: number | "none";
  /** 1 by default. */
  connections: number;
  /** "none", or some of "statistics,bloom,page-index", which is the default. */
  prune: string;
  bloom_blocks: boolean;
  condition_first: boolean;
}

export interface PlanSummary {
  request_count: number;
  bytes: number;
  /** Set where an engine's reads depend on the data. `bytes` is then the most, until a run settles it. */
  least_bytes?: number;
  elapsed_us: number;
  /** The requests that follow one another on the slowest path. The rest of the time is transfer. */
  waits: number;
  strategy: Strategy;
  latency_us: number;
  bandwidth: number;
  /** Why "best" chose it. */
  why: string | null;
  /** With `explain`: what the strategy's options achieve on this file, or why they do not. */
  effect?: string;
}

/** Over every decoded value but the nulls, in any order. Values count in their physical form. */
export interface ColumnChecksum {
  column: string;
  values: number;
  /** Their total length, without length prefixes. A boolean is one byte of 0 or 1. */
  bytes: number;
  /**
   * In decimal, modulo 2^64. For INT32, INT64, FLOAT and DOUBLE, the sum of the values' bits read as unsigned integers
   * of that width: numpy's `a.view("u4").sum(dtype="u8")`. For every other type, the sum of all their bytes.
   */
  sum: string;
}

export interface RowGroupMatches {
  row_group: number;
  matches: number;
  /** For each predicate, the decoded rows that pass it. */
  passing: number[];
}

/** What only a run knows. */
export interface RunResults {
  matches: number;
  /** Those in which the condition was evaluated. */
  row_groups: RowGroupMatches[];
  checksums?: ColumnChecksum[];
}

export interface ScanSummary extends PlanSummary, Partial<RunResults> {}

export interface GapCurve {
  points: PlanSummary[];
  /** Latency × bandwidth. */
  break_even: number;
}

export interface Preset {
  name: string;
  /** The sequence for reads without a condition, the sequence for those with one, a model of an engine, or the search. */
  family: "layout" | "query" | "engine" | "best";
  title: string;
  /** What the reader does with any file. */
  about: string;
}

export interface PresetList {
  presets: Preset[];
}

export interface FirstReadParams extends ScanParams {
  /** Some presets size the tail by it, once it is known. */
  file_size?: number;
}

export interface FirstRead {
  discovery: SizeDiscovery;
  tail: number;
  /** The option of that name, as a number. */
  bandwidth: number;
}

export interface ScanOperations {
  /** Plans from metadata alone, unless it is told to `run`. */
  scan: Operation<ScanListParams, ScanSummary, TracedRequest>;
  /** The same query at each of a range of gaps, for 1, 4 and 16 connections. */
  gap_curve: Operation<ScanParams, GapCurve>;
  presets: Operation<Nothing, PresetList>;
  /** How a strategy opens a file. The file need not be open. */
  first_read: Operation<FirstReadParams, FirstRead>;
}

export interface DepthParams {
  /** "auto", the default, looks inside the pages when that is quick (a small local file) or has been done already. */
  depth?: "auto" | "footer" | "pages";
}

export type PartCode = "dictionary" | "data_pages" | "page_headers" | "levels" | "values" | "levels_and_values" | "page_index" | "bloom_filter" | "metadata_copy" | "footer" | "key_value_metadata" | "magic" | "encrypted" | "damaged" | "unclaimed";

export interface UncompressedSplit {
  levels: number;
  values: number;
}

export interface PartSize {
  part: PartCode;
  bytes: number;
  /** Null where only the pages could tell. */
  uncompressed_bytes: number | null;
  /** The node of its first bytes. */
  path: string;
  /** Of "levels_and_values", which are compressed together: what they expand to. */
  uncompressed_split?: UncompressedSplit;
}

export interface SizePart extends PartSize {
  label: string;
}

export interface SizeLine extends PartSize {
  /** Both are null for a part of the file itself. */
  column: string | null;
  column_index: number | null;
  /** Nulls count as values. */
  bits_per_value: number | null;
}

export interface ColumnSizes {
  index: number;
  name: string;
  type: string;
  codecs: string;
  encodings: string;
  /** Nulls included. */
  num_values: number;
  bytes: number;
  uncompressed_bytes: number;
  parts: SizePart[];
}

/** The bytes of all parts, the file's own and the columns', add up to `size`. */
export interface Sizes {
  size: number;
  /** Whether the pages were looked into, which takes reading `page_bytes`. */
  split: boolean;
  page_bytes: number;
  file: SizePart[];
  columns: ColumnSizes[];
}

export interface SizeOperations {
  /** Their bytes add up to the file's size. */
  sizes: Operation<DepthParams, Nothing, SizeLine>;
  /** The same by column, for display. */
  size_table: Operation<DepthParams, Sizes>;
}

export type Nothing = Record<never, never>;

/** Part of a long list. */
export interface Window {
  from: number;
  count: number;
}

/** "internal" is a bug in Underlay, and says nothing about the file. */
export type FaultKind = "source" | "damaged" | "unsupported" | "misuse" | "internal";

/** A count, or a value's text. A count beyond 2^53 is a string of digits. */
export type ComparedValue = number | string;

/** The two things that disagree. docs/findings.md says what they are for each code. */
export interface Discrepancy {
  /** Such as "rows", "crc32" or "max". Null if nothing was compared. */
  measure: string | null;
  /** What the metadata or the format says. */
  expected: ComparedValue | null;
  /** What was found. */
  actual: ComparedValue | null;
}

/**
 * `start` and `end` count in `space`. For misuse they count the UTF-8 bytes of the text that was typed, and `space` is
 * "columns" if that was the list of columns.
 */
export interface Fault extends Discrepancy {
  kind: FaultKind;
  code: string;
  message: string;
  path: string | null;
  space: string;
  start: number | null;
  end: number | null;
}

/** "listing" is finding a table's files, from a listing or a log. */
export type Phase = "footer" | "index" | "data" | "listing";

export interface MissingRange extends Span {
  phase: Phase;
  why: string;
}

export interface FileRange extends MissingRange {
  file: number;
}

/** What a job expects to read in all, so that the user can be asked first. */
export interface Cost {
  what: string;
  bytes: number;
}

export interface Progress {
  what: string;
  done: number;
  total: number;
}

/** Some row groups of a job, for the host to run as a job of its own, in this engine or another. */
export interface Subjob {
  /** Only the core reads it. */
  assignment: string;
  /** Its share of the job's `Progress.total`. */
  weight: number;
}

/** What one step of a job answers. Any step may also leave bytes in `Engine.bulk()`. */
export interface Step {
  /** "need": supply `ranges`. "wait": deliver the result of the oldest subjob. Then, as after "progress", step again. */
  status: "need" | "wait" | "progress" | "done" | "failed";
  /** They were worked around, and spoil the output. */
  faults: Fault[];
  warnings: string[];
  ranges: FileRange[];
  /** Set when the ranges are a plan's requests, to be made as they are on this many connections. */
  connections?: number;
  cost?: Cost;
  /** The subjobs under way are no longer wanted. */
  drops_subjobs: boolean;
  /** To be started now. */
  subjobs: Subjob[];
  progress?: Progress;
  /** When done. That of a subjob is a string. */
  result?: unknown;
  fault?: Fault;
}

export interface StoredFields {
  fields: TableField[];
}

/** A schema, and how many files have it. */
export interface SchemaUse {
  fields: TableField[];
  files: number;
}

export interface MergeParams extends SearchParams {
  /** For a folder, only its partition columns. */
  table: TableDefinition;
  /** Commonest first. */
  schemas: SchemaUse[];
}

/** How one schema departs from the table's: the log's, or else the commonest. */
export interface SchemaDifference {
  /** Only a "conflict" breaks readers. */
  kind: "conflict" | "added" | "missing" | "widened" | "renamed" | "nullability" | "order" | "storage";
  column: string | null;
  message: string;
}

export interface ComparedSchema {
  differences: SchemaDifference[];
  /** The table's name for each of its leaves, or null for one that the table does not have. */
  column_names: (string | null)[];
}

export interface TableColumn extends Column {
  /** The files that have it. */
  files: number;
  partition: boolean;
}

export interface MergedSchema {
  /** For a folder, it has every field of any file. */
  table: TableDefinition;
  columns: TableColumn[];
  schemas: ComparedSchema[];
}

export interface RangeEnd {
  text: string;
  /** Its place on a linear scale, for numbers, dates and times. */
  number: number | null;
}

/** A null end is open, or unknown. */
export interface ValueRange {
  min: RangeEnd | null;
  max: RangeEnd | null;
}

export interface TableQueryParams {
  table: TableDefinition;
  columns?: ColumnNames;
  where?: string;
  /** A column whose ranges are wanted. */
  column?: string;
}

export interface TableQuery extends FieldList {
  /** The fields whose statistics matter: those of the condition, and `column`. */
  judged_fields: number[];
  /** The values of `column` that pass the condition's predicates on it. Null if it has none. */
  accepted: ValueRange[] | null;
}

/** What a log says of one column in one file. */
export interface LoggedStatistics {
  field: number;
  min: string | null;
  max: string | null;
  nulls: number | null;
  nans: number | null;
}

/** What is known of a file without reading it. */
export interface TableEntry {
  rows: number | null;
  partition: PartitionValue[];
  statistics: LoggedStatistics[];
}

export interface JudgeParams {
  table: TableDefinition;
  where?: string;
  /** As in `scan`. Without "statistics", only partitions rule files out. */
  prune?: string;
  column?: string;
  /** The table's other columns are not known yet, so a predicate that does not fit these may match anything. */
  partial?: boolean;
  entries: TableEntry[];
}

export interface JudgedEntry {
  /** A JSON object, as text so that no digit is lost. */
  partition: string;
  ruled_out_by: "partition" | "log" | null;
  why: string | null;
  range: ValueRange | null;
}

export interface JudgedEntries {
  entries: JudgedEntry[];
}

export interface FileFunnelParams extends ScanParams {
  column?: string;
}

export interface RowsLeft {
  row_groups: number;
  rows: number;
}

/** What each kind of metadata leaves of a file. Filters and indexes count only if a scan has just read them. */
export interface FileFunnel {
  /** Set if the footer rules out every row. */
  why: string | null;
  statistics: RowsLeft;
  bloom: RowsLeft;
  page_index: RowsLeft;
  /** In the chunks that are read by their page index. */
  pages_kept: number;
  pages_listed: number;
  range: ValueRange | null;
}

export interface EntryCheckParams {
  table: TableDefinition;
  entry: TableEntry;
  source: string;
  /** Whether to compare the file's schema with the table's, and its values with what the entry says of them. */
  schema?: boolean;
  values?: boolean;
}

/** A finding that takes no Parquet to find, such as a missing file. */
export interface PlainFinding {
  source: string;
  code: string;
  message: string;
  discrepancy?: Discrepancy;
}

export interface PlainFindings {
  findings: PlainFinding[];
}

export interface FindingList {
  findings: Finding[];
}

export interface TableOperations {
  stored_fields: Operation<Nothing, StoredFields>;
  file_funnel: Operation<FileFunnelParams, FileFunnel>;
  check_entry: Operation<EntryCheckParams, FindingList>;
  /** This and the rest need no open file. */
  merge_schemas: Operation<MergeParams, MergedSchema>;
  /** Fails on a mistake in the query. */
  table_query: Operation<TableQueryParams, TableQuery>;
  judge_entries: Operation<JudgeParams, JudgedEntries>;
  /** A scan's strategy and network, as a plan with no requests. */
  table_strategy: Operation<ScanParams, PlanSummary>;
  /** Gives each its severity and rule. */
  complete_findings: Operation<PlainFindings, FindingList>;
}

export type TableFormat = "folder" | "delta" | "iceberg";

/** A field as readers see it: a list has one child and a map two, without Parquet's wrapping groups. */
export interface TableField {
  name: string;
  /** "struct", "list", "map", "variant", "byte", "short", or one of Iceberg's primitive types. */
  type: string;
  /** How many children follow it, each with its own. */
  children: number;
  required?: boolean;
  /** Whether its values come from the files' partitions. */
  partition?: boolean;
  /** Where files have field ids, it is found by this. */
  id?: number;
  /** The names that files may store it under, if not its own. */
  stored_names?: string[];
  /** Its value in files that lack it, as text. */
  default_value?: string;
  /** For a field that was found in a file: its exact type there, which stands in for `type`. Only the core reads it. */
  stored_type?: number[];
  /** The name of a list's or a map's repeated group. */
  repeated_name?: string;
}

export interface TableDefinition {
  /** It decides how values are spelt: as text or, for Iceberg, as the hex of its binary form. */
  format: TableFormat;
  /** Depth first. */
  fields: TableField[];
  /** The length from which a string's stated maximum may have been cut, and not rounded up. */
  cut_strings_at?: number;
}

export interface PartitionValue {
  name: string;
  /** Into `TableDefinition.fields`. Null if the table no longer has that column. */
  field: number | null;
  /** "identity", or another of Iceberg's transforms. */
  transform: string;
  value: string | null;
}

/** Makes an operation see a file as a part of a table, with the table's columns, names and types. */
export interface InTable {
  table: TableDefinition;
  partition: PartitionValue[];
}

/** What became of a real request. */
export interface Transfer {
  /** Counts up from 0, in order of starting. */
  id: number;
  state: "pending" | "done" | "failed" | "cancelled";
  /** Body bytes received. */
  bytes: number;
  /** When the response's headers came; null for a local read. */
  headers_us: number | null;
  /** What went wrong, in a few words. */
  error: string | null;
}

/** One request of a trace, planned or real. Requests may overlap, in time and in their bytes. */
export interface TracedRequest extends Span, Partial<Transfer> {
  method: "GET" | "HEAD";
  phase: Phase;
  /** The requests of a round wait for all before them. */
  round: number;
  /** From 0. */
  connection: number;
  /** Counted from the start of the trace's first request. */
  start_us: number;
  end_us: number;
  /** The bytes that the query uses, where a plan says. The rest bridge a gap, or were a guess. */
  needed?: number;
  why: string;
  /** A word or two of `why`. */
  label?: string;
  /** Which of the trace's files it reads, from 0. */
  file: number;
}

export interface Trace {
  /** In order of starting. */
  requests: TracedRequest[];
  bytes: number;
  elapsed_us: number;
}

/** What sort of bytes these are, for the one palette. "frame" is the magic and the footer's length. */
export type ColourCategory = "frame" | "footer" | "index" | "bloom" | "header" | "dictionary" | "levels" | "data" | "encrypted" | "unclaimed" | "damaged";

export interface TreeNode extends Span {
  /** The root's is "". It does not always begin with its parent's: take ancestors from `reveal`. */
  path: string;
  kind: string;
  depth: number;
  /** "file", or the path of the node whose decompressed or decrypted bytes the offsets count in. */
  space: string;
  value?: unknown;
  label: string;
  /** The value or contents in a few words; may be empty. */
  summary: string;
  tone: ColourCategory;
  /** Its place among its parent's children. `at` and `tree` may leave it out for the footer and the trailer. */
  index?: number;
  fault?: Fault;
  leaf: boolean;
}

export interface ChildrenParams extends Window {
  path: string;
}

export interface ChildList {
  /** While `complete` is false, only what is known so far: ask for a later window to learn more. */
  total: number;
  complete: boolean;
  nodes: TreeNode[];
  fault: Fault | null;
}

/** A node by its path, or the innermost one that holds a byte of `space`. */
export interface RevealParams {
  path?: string;
  offset?: number;
  space?: string;
}

export interface Ancestry {
  /** From the root inwards. */
  nodes: TreeNode[];
}

export interface ExplainParams {
  path: string;
  /** With these, in the node's space, `cell` is that of those bytes alone. */
  start?: number;
  end?: number;
}

export interface BitField {
  bits: string;
  meaning: string;
}

/** One line of arithmetic about some of a node's bytes. */
export interface Reading extends Span {
  label: string;
  /** The first few bytes, as spaced hex. */
  hex: string;
  /** Most significant first. Often empty. */
  fields: BitField[];
  text: string;
}

export interface Fact {
  label: string;
  text: string;
}

export interface SpaceSpan extends Span {
  space: string;
}

export interface Link {
  label: string;
  path: string;
  /** Set when the link means these bytes and not the whole node. */
  span?: SpaceSpan;
}

/** The cells that some bytes belong to, from `row` to `last_row`. */
export interface CellRange {
  row: number;
  column: number;
  field: number;
  last_row: number;
  /** Each row that has bits in them. Empty when they hold more than eight values, as a long run does. */
  rows: number[];
}

export interface ChunkPlace {
  row_group: number;
  column: number;
}

export interface Explanation {
  /** What the node is for, in a sentence or two. */
  meaning: string;
  readings: Reading[];
  facts: Fact[];
  links: Link[];
  cell: CellRange | null;
  /** The chunk that the node lies in or describes. */
  chunk: ChunkPlace | null;
  /** Such as a checksum mismatch, found only on looking inside. */
  fault: Fault | null;
}

export interface BytesParams extends Span {
  /** "file" by default. */
  space?: string;
}

export interface SpaceSize {
  size: number;
}

export interface ColouredSpan extends Span {
  category: ColourCategory;
}

export interface Leaves {
  leaves: ColouredSpan[];
}

export interface MapParams extends Span {
  buckets: number;
}

/** What lies in a range of the file. Where many parts share a bucket, the largest stands for them. */
export interface MapSegment extends Span {
  category: ColourCategory;
  label: string;
  path: string;
  row_group: number | null;
  column: number | null;
}

export interface FileMap {
  segments: MapSegment[];
  /** What has really been fetched. */
  read: Span[];
}

export interface TreeParams {
  /** The root by default. */
  path?: string;
  /** The levels to list below it: 2 by default, which from the root reads no page. */
  depth?: number | "all";
  /** "file" stays out of decompressed and decrypted bytes. */
  space?: "all" | "file";
}

export interface AtParams {
  /** Numbers, or text such as "0x1f4" or "end-8". */
  offsets: Amount[];
}

export interface ByteLine {
  offset: number;
  /** From the root inwards. */
  nodes: TreeNode[];
}

export interface TreeOperations {
  children: Operation<ChildrenParams, ChildList>;
  reveal: Operation<RevealParams, Ancestry>;
  explain: Operation<ExplainParams, Explanation>;
  /** The bytes come as bulk, clipped to the space. At most 8 MiB a call. */
  bytes: Operation<BytesParams, SpaceSize>;
  /** The leaves that overlap a span of at most 64 KiB, for colouring. It may walk pages, so draw the bytes first. */
  paint: Operation<BytesParams, Leaves>;
  /** From the footer alone, plus the pages of chunks already walked. */
  map: Operation<MapParams, FileMap>;
  tree: Operation<TreeParams, Nothing, TreeNode>;
  at: Operation<AtParams, Nothing, ByteLine>;
}

/** Everything that the core answers. */
export interface Operations
  extends AdviceOperations,
    CheckOperations,
    ColumnOperations,
    DiffOperations,
    FileOperations,
    MetaOperations,
    PageOperations,
    PruningOperations,
    RecordingOperations,
    RecoverOperations,
    RowOperations,
    CellOperations,
    ScanOperations,
    SizeOperations,
    TableOperations,
    TreeOperations {}

export type OperationName = keyof Operations;
export type ParamsOf<Name extends OperationName> = Operations[Name]["params"];
export type ResultOf<Name extends OperationName> = Operations[Name]["result"];
export type LineOf<Name extends OperationName> = Operations[Name]["line"];
