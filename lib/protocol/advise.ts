import type { Operation } from "./steps.ts";

export type Writer = "pyarrow" | "duckdb" | "polars" | "spark";

/** What one figure would become if the advice were followed. */
export interface Estimate {
  measure: "file_bytes" | "footer_bytes" | "page_header_bytes" | "read_bytes" | "requests" | "elapsed_us";
  before: number;
  after: number;
}

export interface Advice {
  code: string;
  message: string;
  /** The first of `columns`; null when it concerns the whole file. */
  column: string | null;
  columns: string[];
  title: string;
  /** Facts, each with the node whose bytes show it. */
  evidence: { text: string; path: string }[];
  /** Empty where the gain cannot be computed. */
  estimates: Estimate[];
  /** The engine and network that estimates of reads are simulated for. */
  model: string | null;
  /** Where a writer has no option, the note says so. */
  writers: Record<Writer, { option: string | null; note: string | null }>;
}

export interface AdviceOperations {
  /**
   * Weightiest first. It reads the footer and a bounded sample; `unseen` names the large columns whose values it could not
   * look at. `columns` are those that the query with the condition reads.
   */
  advise: Operation<{ where?: string; columns?: string }, { advice: Advice[]; unseen: string[] }>;
}
