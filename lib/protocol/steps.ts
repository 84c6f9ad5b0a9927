/** Half-open. Offsets are exact as numbers up to 2^53; never apply a bitwise operator to one. */
export interface Span {
  start: number;
  end: number;
}

/** "internal" is a bug in Underlay, and says nothing about the file. */
export type FaultKind = "source" | "damaged" | "unsupported" | "misuse" | "internal";

/** `start` and `end` count in `space`; for misuse they count the UTF-8 bytes of the text that was typed. */
export interface Fault {
  kind: FaultKind;
  code: string;
  message: string;
  path: string | null;
  space: string;
  start: number | null;
  end: number | null;
}

export type Phase = "footer" | "index" | "data";

export interface MissingRange extends Span {
  phase: Phase;
  why: string;
}

/** `file` is the id of a Session. */
export interface FileRange extends MissingRange {
  file: number;
}

/** What a piece of work expects to read in all, so that the user can be asked first. */
export interface Cost {
  what: string;
  bytes: number;
}

export interface Progress {
  what: string;
  done: number;
  total: number;
}

/**
 * What `Engine.step` answers. Any step may also leave bytes in `Engine.bulk()`, to be copied before the next call.
 * `faults` were worked around, and spoil the output; `warnings` do not.
 */
export type Step<Result> = { faults: Fault[]; warnings: string[] } & (
  | { status: "need"; ranges: FileRange[]; connections: number | null; cost: Cost | null }
  | { status: "progress"; progress: Progress }
  | { status: "done"; result: Result }
  | { status: "failed"; fault: Fault }
);

/** `Line` is the type of the JSON Lines that a streaming operation leaves in the bulk bytes, whole lines a step. */
export interface Operation<Params, Result, Line = never> {
  params: Params;
  result: Result;
  line: Line;
}

/** Part of a long list. */
export interface Window {
  from: number;
  count: number;
}

export type Nothing = Record<string, never>;
