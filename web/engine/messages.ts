import type { Cost, Fault, HostFault, Progress, SizeDiscovery, TrafficTotals } from "../../lib/index.ts";

/** Where a file's bytes come from. A sample is fetched whole, so that it needs no server that knows ranges. */
export type Origin =
  | { kind: "file"; file: File }
  | { kind: "sample"; name: string; url: string }
  | { kind: "url"; address: string; base: string; download?: boolean };

export interface FreshOptions {
  discovery?: SizeDiscovery;
  tail?: number;
}

/** What a session is made from: an origin, or another session's source with nothing cached. */
export type Attachment = Origin | ({ kind: "fresh"; of: number } & FreshOptions);

export interface SourceInfo {
  /** Names this file in the parameters of a call on another. */
  id: number;
  name: string;
  size: number;
  remote: boolean;
  notes: readonly string[];
}

/** Says which session a call is for, and which of its events anybody is listening to. */
export interface Envelope {
  call: number;
  session: number;
  lines: boolean;
  bulk: boolean;
}

export type CallEvent =
  | { type: "progress"; progress: Progress }
  | { type: "lines"; lines: unknown[] }
  | { type: "bulk"; bytes: Uint8Array<ArrayBuffer> }
  | { type: "fault"; fault: Fault }
  | { type: "warning"; warning: string }
  | { type: "cost"; cost: Cost };

/** How the worker reaches the page. */
export interface Listener {
  /** A cost is answered with whether to go on. */
  onCall(call: number, event: CallEvent): Promise<unknown>;
  /** `file` is the session itself, or the one that it is a fresh copy of. */
  onTraffic(session: number, file: number, totals: TrafficTotals): void;
}

/** `crash` means that the WebAssembly instance trapped, and that nothing in it can be trusted any more. */
export type Outcome<Value> = { value: Value } | { fault: HostFault } | { crash: string };
