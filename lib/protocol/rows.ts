import type { Fault, Nothing, Operation, Span, Window } from "./steps.ts";

/** A top-level field: a column of the table of rows. */
export interface Field {
  index: number;
  name: string;
  type: string;
  numeric: boolean;
  /** Its leaves are columns `first_column` to `first_column + columns`. */
  first_column: number;
  columns: number;
}

/**
 * Text for display, cut when long; null for a null; or why the cell cannot be read. A fault with the code
 * "unplaced-rows" means that its bytes may be intact, but damage elsewhere hides which they are.
 */
export type Cell = string | null | { fault: Fault };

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

export interface LocatedCell {
  /** For display, and cut when long. */
  text: string | null;
  spans: ValueSpan[];
  /** Set when `spans` covers only the entries `start` to `end` of each column. The longest column has `entries`. */
  window: (Span & { entries: number }) | null;
}

export interface RowsParams {
  /** COLUMN arguments, or one string of them separated by commas. */
  columns?: string;
  where?: string;
  /** As in `scan`. Without "page-index", pages are also found by walking and not by the OffsetIndex. */
  prune?: string;
  offset?: number;
  limit?: number;
}

export interface RowOperations {
  fields: Operation<{ columns?: string }, { fields: Field[] }>;
  /** Decodes only the pages that hold these rows of these fields. */
  cells: Operation<Window & { fields: number[] }, { rows: Cell[][] }>;
  /**
   * The result is `{ value, spans }` as one bulk line, since JSON.parse would round the value; the parsed result has its
   * display text. Name a COLUMN (a leaf or a group), or a top-level field by index. `line: false` leaves the line
   * out. `offset` and `limit` choose among the entries of a list: by default, the first 1,000.
   */
  locate: Operation<
    { row: number; offset?: number; limit?: number; line?: boolean } & ({ column: string } | { field: number }),
    LocatedCell
  >;
  /** A cell's whole text. It fails with "over-limit" rather than cut it. */
  cell_text: Operation<{ row: number; field: number }, { text: string }>;
  /** Where a row lies in the file: the page that holds it in each column. */
  row_places: Operation<{ row: number }, { spans: Span[] }>;
  /** The chunks of the leaves `from` to `from + count`. */
  column_places: Operation<Window, { spans: Span[] }>;
  /** Lines in the command's JSON forms, to be passed on unparsed. A damaged cell's key is left out, and reported. */
  rows: Operation<RowsParams, Nothing, Record<string, unknown>>;
  /** The same rows for display. */
  row_cells: Operation<RowsParams, Nothing, { row: number; cells: Cell[] }>;
}
