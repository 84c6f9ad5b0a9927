import type { Fault, FaultKind } from "./protocol/index.ts";

/** What the user can do about a source that cannot be read. */
export interface Remedy {
  /** The server only sends the object whole: `openSource` with `download` takes it. Null when it names no size. */
  download?: { size: number | null };
  /** The CORS rule to add to the bucket, as JSON text. */
  cors_rule?: string;
  /** A command line that opens the object without CORS. */
  command?: string;
}

export type HostFault = Fault & Remedy;

/** Every expected failure, of the core or of a source. `fault` is plain data, so it can be posted from a worker. */
export class UnderlayError extends Error {
  override name = "UnderlayError";
  readonly fault: HostFault;

  constructor(fault: HostFault) {
    super(fault.message);
    this.fault = fault;
  }
}

export function failure(kind: FaultKind, code: string, message: string, remedy: Remedy = {}): UnderlayError {
  return new UnderlayError({ kind, code, message, path: null, space: "file", start: null, end: null, ...remedy });
}

export function sourceFailure(code: string, message: string, remedy: Remedy = {}): UnderlayError {
  return failure("source", code, message, remedy);
}

export function changedFailure(name: string): UnderlayError {
  return sourceFailure("changed", `${name} changed while it was being read. Open it again to see the new version.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
