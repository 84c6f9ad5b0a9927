import type { QueryParams } from "./scan.ts";
import type { Operation, Span, Window } from "./steps.ts";

/** One of a condition's tests, by its place in `predicates`, under the mechanisms that `prune` names. */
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
  /** Null when absent or not to be trusted. */
  min: Mark | null;
  max: Mark | null;
  rows: number;
  read: boolean;
  by: "statistics" | "bloom" | "page-index" | null;
  why: string;
  /** The path of the bytes that decided. */
  node: string;
}

export interface PrunedList {
  total: number;
  kept: number;
  items: Pruned[];
  /** Why there is nothing to list. */
  why_unreliable: string | null;
  /** False when values are placed by rank, as text is. */
  to_scale: boolean;
  /** Ascending. Each switches between values that pass and values that fail. */
  endpoints: Mark[];
  accepts_lowest: boolean;
}

export interface BloomAnswer {
  why_unreliable: null;
  blocks: number;
  block: number;
  span: Span;
  /** One for each of the block's eight words. */
  bits: { bit: number; set: boolean }[];
  maybe: boolean;
  /** Shares from 0 to 1; estimated from 16 KiB of the filter when `sampled`. */
  fill: number;
  false_positive_rate: number;
  sampled: boolean;
}

export interface PruningOperations {
  /** Checks a query, and lists its condition's tests as they were typed. */
  predicates: Operation<QueryParams, { predicates: string[] }>;
  pruned_groups: Operation<PruningParams, PrunedList & { kept_rows: number; first_kept?: number }>;
  pruned_pages: Operation<PruningParams & { row_group: number }, PrunedList>;
  /** Probes each row group's filter for one of `keys`, the values that the predicate looks for. */
  bloom_probes: Operation<
    PruningParams & { key: number },
    {
      why_unreliable: string | null;
      keys: { value: string; bytes: string; hash: string }[];
      total: number;
      items: (BloomAnswer | { why_unreliable: string })[];
    }
  >;
}
