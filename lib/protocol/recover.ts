import type { Operation, Span } from "./steps.ts";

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

/** The new file is its pieces in order: spans of the source, or of the new bytes, which come as bulk. */
export interface Recipe extends RecoveryReport {
  pieces: (Span & { from: "source" | "new" })[];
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
   * Fails with "needs-sibling", "sibling-does-not-fit" or "nothing-to-recover", among others; and with "sibling-differs"
   * or "only-suspect-rows" where `force` would write a file. `like` is the id of the sibling's Session, and `part`
   * counts from 1.
   */
  recover: Operation<
    { like?: number; row_group_rows?: number; part?: number; force?: boolean },
    Recipe | RecoveryChoice
  >;
}
