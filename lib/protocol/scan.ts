import type { Nothing, Operation, Phase, Span, Window } from "./steps.ts";

/** How the size is learnt: by a HEAD request, at no cost, or from the answer to a request for the last bytes. */
export type SizeDiscovery = "head" | "known" | "suffix";

/** A number, or text such as "8KiB". */
export type Amount = number | string;

export interface QueryParams {
  /** COLUMN arguments with commas between; all when blank. The condition's columns are read too. */
  columns?: string;
  where?: string;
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
  explain?: Baseline;
}

/**
 * What a plan is compared with for its `effect`: the step before its preset, its preset without the other options, or
 * itself without pruning.
 */
export type Baseline = "step" | "options" | "pruning";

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

export interface PlannedRequest extends Span {
  method: "GET" | "HEAD";
  phase: Phase;
  round: number;
  /** From 0. */
  connection: number;
  start_us: number;
  end_us: number;
  /** The bytes that the query uses. The rest bridge a gap, or were a guess. */
  needed: number;
  why: string;
  /** A word or two of `why`. */
  label: string;
}

/** The order of the doubles of one packed request. `phase` is an index into PHASES; HEAD has no bytes. */
export const PACKED = ["start", "end", "start_us", "end_us", "needed", "phase", "round", "connection"] as const;
export const PHASES = ["footer", "index", "data"] as const satisfies Phase[];

export interface PlanSummary {
  request_count: number;
  bytes: number;
  elapsed_us: number;
  /** The requests that follow one another on the slowest path. The rest of the time is transfer. */
  waits: number;
  strategy: Strategy;
  latency_us: number;
  bandwidth: number;
  /** Why "best" chose it. */
  why: string | null;
  /** With `explain`: what the strategy's options achieve on this file, or why they do not. Absent if there is nothing to say. */
  effect?: string;
}

/**
 * Over every value that was decoded, nulls left out, so it does not depend on their order. Values count in their
 * physical form: a timestamp as its integer, a string as its UTF-8, a boolean as one byte of 0 or 1.
 */
export interface ColumnChecksum {
  column: string;
  values: number;
  /** Their total length, without length prefixes. */
  bytes: number;
  /**
   * In decimal, modulo 2^64. For INT32, INT64, FLOAT and DOUBLE, the sum of the values' bits read as unsigned integers
   * of that width: numpy's `a.view("u4").sum(dtype="u8")`. For every other type, the sum of all their bytes.
   */
  sum: string;
}

/** What only a run knows. */
export interface RunResults {
  matches: number;
  /** Those in which the condition was evaluated. `passing` counts, for each predicate, the decoded rows that pass it. */
  row_groups: { row_group: number; matches: number; passing: number[] }[];
  checksums?: ColumnChecksum[];
}

export interface Preset {
  name: string;
  /** The sequence for reads without a condition, the sequence for those with one, a model of an engine, or the search. */
  family: "layout" | "query" | "engine" | "best";
  title: string;
  /** What the reader does with any file. */
  about: string;
}

export interface ScanOperations {
  /**
   * Plans from metadata alone; with `run` it also fetches the plan's bytes and decodes them. `requests` asks for the
   * requests, in order of starting, as lines or as packed bulk bytes, and a window narrows them.
   */
  scan: Operation<
    ScanParams & Partial<Window> & { requests?: "lines" | "packed"; run?: boolean; checksum?: boolean },
    PlanSummary & Partial<RunResults>,
    PlannedRequest
  >;
  /** The same query at each of a range of gaps, for 1, 4 and 16 connections. `break_even` is latency × bandwidth. */
  gap_curve: Operation<ScanParams, { points: PlanSummary[]; break_even: number }>;
  presets: Operation<Nothing, { presets: Preset[] }>;
  /** How to open a file for a run; it needs none open. Some presets size the tail by `file_size`, once that is known. */
  first_read: Operation<ScanParams & { file_size?: number }, { discovery: SizeDiscovery; tail: number }>;
}
