import type { Fault, Nothing, Operation, Span, Window } from "./steps.ts";

/** What sort of bytes these are, for the one palette. */
export type ColourCategory =
  | "frame" // magic, footer length
  | "footer"
  | "index"
  | "bloom"
  | "header" // page headers
  | "dictionary"
  | "levels"
  | "data"
  | "encrypted"
  | "unclaimed"
  | "damaged";

export interface TreeNode extends Span {
  /** The root's path is "". A path does not always begin with its parent's: take ancestors from `reveal`. */
  path: string;
  kind: string;
  depth: number;
  /** "file", or the path of the node whose decompressed or decrypted bytes the offsets count in. */
  space: string;
  /** For programs. JSON.parse rounds large integers, so show `summary` instead. */
  value?: unknown;
  label: string;
  /** The value or contents in a few words; may be empty. */
  summary: string;
  /** The colour category. `tree --json` has released it under this key. */
  tone: ColourCategory;
  /** Its place among its parent's children. `at` and `tree` may leave it out for the footer and the trailer. */
  index: number;
  leaf: boolean;
  fault?: Fault;
}

/** One line of arithmetic about some of a node's bytes. */
export interface Reading extends Span {
  label: string;
  /** The first few bytes, as spaced hex. */
  hex: string;
  /** Bit fields, most significant first: [{ bits: "0001", meaning: "id delta 1" }, ...]. Often empty. */
  fields: { bits: string; meaning: string }[];
  text: string;
}

export interface Explanation {
  /** What the node is for, in a sentence or two. */
  meaning: string;
  readings: Reading[];
  facts: { label: string; text: string }[];
  /** With `span`, a link means those bytes of that space rather than the whole node. */
  links: { label: string; path: string; span?: Span & { space: string } }[];
  /**
   * The cells that these bytes belong to, from `row` to `last_row`. Packed values share bytes, and `rows` then lists each
   * row that has bits in them. It is empty when they hold more than eight values, as a long run does.
   */
  cell: { row: number; last_row: number; rows: number[]; column: number; field: number } | null;
  /** The chunk that the node lies in or describes. */
  chunk: { row_group: number; column: number } | null;
  /** Such as a checksum mismatch, found only on looking inside. */
  fault: Fault | null;
}

/** What lies in a range of the file. Where many parts share a bucket, the largest stands for them. */
export interface MapSegment extends Span {
  category: ColourCategory;
  label: string;
  path: string;
  row_group: number | null;
  column: number | null;
}

export interface TreeOperations {
  /** While `complete` is false, `total` is only what is known so far: ask for a later window to learn more. */
  children: Operation<
    Window & { path: string },
    { total: number; complete: boolean; nodes: TreeNode[]; fault: Fault | null }
  >;
  /** The chain from the root to a node, or to the innermost node that holds a byte of `space`. */
  reveal: Operation<{ path: string } | { offset: number; space?: string }, { nodes: TreeNode[] }>;
  /** With `start` and `end`, in the node's space, `cell` is that of those bytes alone. */
  explain: Operation<{ path: string } & Partial<Span>, Explanation>;
  /** The bytes come as bulk, clipped to the space. At most 1 MiB a call. */
  bytes: Operation<Span & { space: string }, { size: number }>;
  /** The leaves that overlap a span of at most 64 KiB, for colouring. It may walk pages, so draw the bytes first. */
  paint: Operation<Span & { space: string }, { leaves: (Span & { category: ColourCategory })[] }>;
  /** From the footer alone, plus the pages of chunks already walked. `read` is what has really been fetched. */
  map: Operation<Span & { buckets: number }, { segments: MapSegment[]; read: Span[] }>;
  /** `depth` counts levels below `path`; null is all. */
  tree: Operation<{ path: string; depth: number | null; file_space: boolean }, Nothing, TreeNode>;
  at: Operation<{ offsets: number[] }, Nothing, { offset: number; nodes: TreeNode[] }>;
  /** A byte count ("8KiB") or, with `offset`, a place ("0x1f4", "end-8") as people type them. Needs no open file. */
  parse_size: Operation<{ text: string; offset?: boolean }, { value: number }>;
}
