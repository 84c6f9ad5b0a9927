import type { Keys, MissingRange, SizeDiscovery } from "./protocol.ts";
import type { Traffic } from "./traffic.ts";

/** The size of the core's first read, unless `open` is told otherwise. */
export const DEFAULT_TAIL = 64 * 1024;

export interface SourceOptions {
  /** Left out: whatever is cheapest here. */
  discovery?: SizeDiscovery;
  /** What a suffix request asks for. Give the `open` operation the same. */
  tail?: number;
  /** Replaces `tail` where the size is learnt first. */
  tailFor?(size: number): Promise<number>;
  /** Saves asking for the size where there are no suffix ranges. It may be wrong. */
  expectedSize?: number;
  /** The log to write to, for a caller that wants to watch the opening too. */
  traffic?: Traffic;
  signal?: AbortSignal;
}

export interface AddressOptions extends SourceOptions {
  /** What a relative address counts from: the page's own address, which a worker cannot know. */
  base?: string;
  /** Take the whole object, as offered by a fault's `download`. */
  download?: boolean;
  onDownload?(bytes: number, size: number | null): void;
}

export interface RangeOptions {
  round: number;
  signal?: AbortSignal;
}

/** An open file, and its state when it was opened. Any thread of the process can read it. */
export interface SharedFile {
  descriptor: number;
  opened: { size: number; mtimeMs: number; nlink: number };
}

/** One version of a file's bytes. A source writes every real request to `traffic`, and throws UnderlayError. */
export interface Source {
  /** Safe to show and to share: it holds no signature or password. */
  readonly name: string;
  readonly size: number;
  readonly remote: boolean;
  readonly traffic: Traffic;
  /** What the user should know, such as that a change to the object might go unnoticed. */
  readonly notes: readonly string[];
  /** Keys that came with the source, from the command. "open" uses them unless it is given others. */
  readonly keys?: Keys;
  /** Where present, workers read it themselves: passing bytes between threads can cost more than decoding them. */
  readonly shared?: SharedFile;
  /** Exactly the bytes asked for, in a buffer that the caller may give away. */
  read(need: MissingRange, options: RangeOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Where present, the session prefers it: the bytes go straight into the core's memory. */
  readInto?(target: Uint8Array, need: MissingRange, round: number): void;
  /** The same version with nothing cached and an empty log, its size learnt again as `options` say. */
  reopen(options?: SourceOptions): Promise<Source>;
  close(): void;
}

export const SIZE_REQUEST: MissingRange = { start: 0, end: 0, phase: "footer", why: "learn the size" };

/** A local file's size costs nothing to learn, but a strategy that starts with HEAD still shows the step. */
export function logLocalDiscovery(traffic: Traffic, discovery: SizeDiscovery | undefined): void {
  if (discovery === "head") traffic.finish(traffic.begin("HEAD", SIZE_REQUEST, traffic.nextRound()), "done");
}
