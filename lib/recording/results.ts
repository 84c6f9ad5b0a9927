import type { ByteSplit, QueryParams, Trace, TracedRequest } from "../protocol.ts";

export interface TraceParams extends Omit<QueryParams, "in_table"> {
  /** Whose model and settings to give. By default it is told from the recorded User-Agent. */
  engine?: string;
}

export type DiagnosisCode =
  | "read-ahead"
  | "whole-file"
  | "footer-repeated"
  | "read-again"
  | "serial"
  | "statistics-unused"
  | "bloom-unused"
  | "page-index-unused"
  | "other-columns"
  | "wide-gaps"
  | "failed-requests";

export interface Diagnosis {
  code: DiagnosisCode;
  message: string;
  /** What changes it in this engine, or that nothing does. Null if that is not known. */
  remedy: string | null;
  /** The part of `remedy` to type. */
  setting: string | null;
  /** The bytes and the waits in a row that it cost, and their time on one connection of the trace's network. */
  bytes: number;
  waits: number;
  cost_us: number;
}

export interface ExplainedRequest extends TracedRequest {
  /** The bytes that were sent, from `start`. They are fewer than the span's if the engine hung up. */
  bytes: number;
  repeated: number;
  /** In a table, the file's path. */
  source?: string;
}

export interface ComparedPlan {
  preset: string;
  request_count: number;
  bytes: number;
  /** Where the bytes depend on the data, `bytes` is the most and this is the fewest. */
  least_bytes?: number;
  elapsed_us: number;
}

/** All of the split but `repeated_bytes` needs a query, and so do the plans. */
export interface RecordedTrace extends Trace, Partial<ByteSplit> {
  requests: ExplainedRequest[];
  repeated_bytes: number;
  /** The most requests that followed one another with no overlap. */
  waits: number;
  engine: string | null;
  /** The network that plans and costs are worked out for: the recorder's, or else an object store's. */
  latency_us: number;
  bandwidth: number;
  model?: ComparedPlan;
  best?: ComparedPlan;
  /** The costliest first. */
  diagnoses: Diagnosis[];
  /** What the trace leaves out, or could not check. */
  notes: string[];
}
