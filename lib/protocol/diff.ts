import type { Depth, PartCode } from "./sizes.ts";
import type { Operation } from "./steps.ts";

/** A property of both files, or of a column of theirs. A side that lacks it is null. */
export interface Pairing {
  code: string;
  message: string;
  column: string | null;
  label: string;
  a: string | null;
  b: string | null;
}

/** Stored bytes; `delta` is `b - a`. */
export interface Sides {
  a: number;
  b: number;
  delta: number;
}

/** Of a column, or of one part of the file itself. */
export interface SizeChange extends Sides {
  code: "size";
  message: string;
  column: string | null;
  /** In A. */
  column_index: number | null;
  cause: string | null;
  /** Those that differ, largest difference first. */
  parts: (Sides & { part: PartCode; label: string })[];
}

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

export interface DiffOperations {
  /** `other` is the id of the second file's Session. */
  diff: Operation<{ other: number; depth?: Depth }, Comparison>;
}
