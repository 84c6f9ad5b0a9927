// The file that `underlay record` writes. docs/recording.md describes it.
import type { Span } from "../protocol.ts";

export const RECORDING_FORMAT = "underlay-recording";
export const RECORDING_VERSION = 1;

export interface RecordedFile {
  /** From the table's folder, or the one file's name. */
  path: string;
  size: number;
  /** Of the bytes that `fingerprintSpan` names. Null where they could not be read. */
  tail_sha256: string | null;
}

/** The span is what was asked for, and is empty unless the method is GET and the range was in the file. */
export interface RecordedRequest extends Span {
  /** LIST is a GET of a listing. */
  method: "GET" | "HEAD" | "LIST";
  /** Into `files`. Null for a listing, and for a name that the source does not have. */
  file: number | null;
  /** 0 if there was no answer. */
  status: number;
  /** The file's bytes that were sent, from `start`. They are fewer than the span's if the client hung up. */
  bytes: number;
  /** From 0, in order of first use. */
  connection: number;
  /** These three count from the start of the first request. */
  start_us: number;
  headers_us: number;
  end_us: number;
}

export interface Recording {
  format: typeof RECORDING_FORMAT;
  version: typeof RECORDING_VERSION;
  /** Whether the source was a table. */
  table: boolean;
  /** Set, in memory alone, on one that was made from a HAR file. Its files are then all the addresses in that. */
  har?: boolean;
  /** What the server imitated. 0 is no delay, and no limit. */
  latency_us: number;
  bandwidth: number;
  /** The first product of each User-Agent, such as "duckdb/v1.5.1". */
  clients: string[];
  /** The one file, or those of a table that were asked for. */
  files: RecordedFile[];
  /** In order of starting. */
  requests: RecordedRequest[];
}

/** A file's end holds its footer, which any rewrite changes. */
export const fingerprintSpan = (size: number): Span => ({ start: Math.max(0, size - 64 * 1024), end: size });

export async function fingerprintOf(tail: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", tail));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The rest of a User-Agent can name a machine or a user. */
export const clientOf = (userAgent = "") => /^[\w.-]{1,40}(\/[\w.+-]{1,40})?/.exec(userAgent)?.[0];
