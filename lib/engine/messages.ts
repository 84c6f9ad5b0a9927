// What passes between a file's handle and the thread that holds the file. All of it can be cloned, except the options.
import type { HostFault } from "../error.ts";
import type { Cost, Fault, MissingRange, Progress, ScanParams } from "../protocol.ts";
import type { SharedFile } from "../source.ts";
import type { MeasuredRequest, TrafficTotals } from "../traffic.ts";

/** With `atMost`, its bytes are an upper bound. Otherwise a call may take more. */
export type ReadCost = Cost & { atMost?: boolean };

/** What every call takes beside its own parameters. Those given to `open` apply to each call that leaves them out. */
export interface Handlers {
  onProgress?(progress: Progress): void;
  /** Damage that was worked around and spoils the output, such as a page of rows. Left out, the call fails instead. */
  onFault?(fault: Fault): void;
  /** A remark that leaves the output right, such as that an index was ignored. */
  onWarning?(warning: string): void;
  /**
   * Asked at most once a call, before more than 4 MB of a remote file are fetched. On false the call fails with the
   * code "declined". Left out, the answer is yes. `ended` aborts when the answer no longer matters.
   */
  confirm?(cost: ReadCost, ended: AbortSignal): boolean | Promise<boolean>;
}

export interface ReadOptions extends Handlers {
  /** The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface CallOptions<Line = never> extends ReadOptions {
  /** A step's bulk bytes, to keep. The job waits for a returned promise. */
  onBulk?(bytes: Uint8Array<ArrayBuffer>): unknown;
  /** The same bytes, parsed as JSON Lines. The job waits for a returned promise. */
  onLines?(lines: Line[]): unknown;
}

/** Where a file's bytes come from. */
export type Origin =
  | { kind: "blob"; blob: Blob; name: string }
  | { kind: "address"; address: string | Uint8Array; base?: string; download?: boolean }
  /** Each read goes back to the handle, by `Listener.read`. */
  | { kind: "reader"; name: string; size: number; remote: boolean }
  /** Each read is told to the file's owner, by `Listener.onRead`. */
  | { kind: "shared"; shared: SharedFile; name: string }
  /** The source of another open file, with nothing cached and an empty log. */
  | { kind: "fresh"; of: number };

export interface Attachment {
  origin: Origin;
  /** Learn the size and make the first read as this strategy does, and keep a longer log, for a measured run. */
  strategy?: ScanParams;
  /** The size of the first read, where there is no strategy. */
  tail?: number;
  expectedSize?: number;
  jobs?: number;
  reportsTraffic?: boolean;
}

export interface SourceInfo {
  /** Safe to show and to share: it holds no signature or password. */
  name: string;
  size: number;
  remote: boolean;
  /** What the user should know, such as that a change to the object might go unnoticed. */
  notes: readonly string[];
}

/** Names a call, and the files that it is about. */
export interface Envelope {
  call: number;
  file: number;
  other?: number;
}

export type CallEvent =
  | { type: "progress"; progress: Progress }
  | { type: "bulk"; bytes: Uint8Array<ArrayBuffer> }
  | { type: "fault"; fault: Fault }
  | { type: "warning"; warning: string }
  | { type: "cost"; cost: Cost };

/** With `crash`, which is its message, the WebAssembly instance trapped, and nothing in it can be trusted any more. */
export type Outcome<Value> = { value: Value } | { fault: HostFault; crash?: string; stack?: string };

/** How the thread that holds the files reaches their handles. */
export interface Listener {
  /** A cost is answered with whether to go on. */
  onCall(call: number, event: CallEvent): Promise<unknown>;
  onTraffic(file: number, totals: TrafficTotals): unknown;
  onRead(file: number, request: MeasuredRequest): unknown;
  read(file: number, range: MissingRange): Promise<Outcome<Uint8Array<ArrayBuffer>>>;
}
