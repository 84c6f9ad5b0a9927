import type { Fault, FaultKind, Span } from "./protocol.ts";

/** What the user can do about a source that cannot be read. */
export interface Remedy {
  /** The server only sends the object whole: `open` with `download` takes it. Null when it names no size. */
  download?: { size: number | null };
  /** The CORS rule to add to the bucket, as JSON text. */
  cors_rule?: string;
  /** A command line that opens the object without CORS. */
  command?: string;
}

/** In a table, `source` is the file that it concerns. */
export type HostFault = Fault & Remedy & { source?: string };

/** Every failure but a cancellation. */
export class UnderlayError extends Error {
  override name = "UnderlayError";
  readonly kind: FaultKind;
  /** The same in every release, unlike the message. */
  readonly code: string;
  /** The node that holds the fault. */
  readonly path: string | null;
  /** Its bytes, counted in `fault.space`; for a mistake in a condition, the UTF-8 bytes of that text. */
  readonly span: Span | null;
  /** All of the above as plain data that can be logged or posted, with the `expected` and `actual` values. */
  readonly fault: HostFault;

  constructor(fault: HostFault) {
    super(fault.message);
    this.kind = fault.kind;
    this.code = fault.code;
    this.path = fault.path;
    this.span = fault.start === null || fault.end === null ? null : { start: fault.start, end: fault.end };
    this.fault = fault;
  }
}

export function failure(kind: FaultKind, code: string, message: string, remedy: Remedy = {}): UnderlayError {
  const nowhere = { path: null, space: "file", start: null, end: null };
  return new UnderlayError({ kind, code, message, ...nowhere, measure: null, expected: null, actual: null, ...remedy });
}

export function sourceFailure(code: string, message: string, remedy: Remedy = {}): UnderlayError {
  return failure("source", code, message, remedy);
}

export function changedFailure(name: string): UnderlayError {
  return sourceFailure("changed", `${name} changed while it was being read. Open it again to see the new version.`);
}

/** Why the calls on a file end when it is closed. Making one for each file would slow a table of thousands. */
export const CLOSED = new DOMException("This operation was aborted", "AbortError");

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A bug in Underlay. The message clears the file, since any other error from a reader is taken to be about it. */
export function internalFailure(detail: string, code = "internal"): UnderlayError {
  return failure(
    "internal",
    code,
    `Underlay itself failed (${detail}). This is a bug, and says nothing about the file.`,
  );
}

/** JavaScript engines report a refused allocation as an ordinary error, which only its words tell from a bug. */
const OUT_OF_MEMORY =
  /out of memory|allocation failed|could not allocate|cannot allocate|invalid string length|string longer than/i;

/** How browsers and Emscripten say that a script or the module did not arrive. */
const NOT_LOADED = /dynamically imported module|importing a module script|unable to preload|later module could not/i;

/** Whatever was thrown, as a fault. Anything that is not recognised is a bug. */
export function faultOf(error: unknown): HostFault {
  if (error instanceof UnderlayError) return error.fault;
  const message = messageOf(error);
  if (NOT_LOADED.test(message))
    return sourceFailure("not-loaded", `A part of Underlay could not be loaded (${message}). Reload the page.`).fault;
  if (!OUT_OF_MEMORY.test(message)) return internalFailure(message).fault;
  return failure("unsupported", "out-of-memory", `There is not enough memory for this (${message}).`).fault;
}
