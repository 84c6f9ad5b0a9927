import type { Operation } from "./steps.ts";

/** "auto" looks inside the pages when that is quick (a small local file), or has been done already. */
export type Depth = "footer" | "pages" | "auto";

export type PartCode =
  | "dictionary"
  | "data_pages"
  | "page_headers"
  | "levels"
  | "values"
  | "levels_and_values"
  | "page_index"
  | "bloom_filter"
  | "metadata_copy"
  | "footer"
  | "key_value_metadata"
  | "magic"
  | "encrypted"
  | "damaged"
  | "unclaimed";

export interface SizePart {
  part: PartCode;
  label: string;
  bytes: number;
  /** Null where only the pages could tell. */
  uncompressed_bytes: number | null;
  /** The node of its first bytes. */
  path: string;
  /** Of "levels_and_values", which are compressed together: what they expand to. */
  uncompressed_split?: { levels: number; values: number };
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
  sizes: Operation<{ depth?: Depth }, Sizes>;
}
