import { concatenate } from "../concatenate.ts";
import { changedFailure, sourceFailure } from "../error.ts";
import type { MissingRange, Span } from "../protocol.ts";
import type { RangeOptions } from "../source.ts";
import { lengthOf, overlaps, subtract } from "../spans.ts";
import type { Traffic } from "../traffic.ts";
import type { Client } from "./client.ts";
import { Interruption, wholeOnlyFailure } from "./failures.ts";
import type { Reply } from "./reply.ts";
import { retrying } from "./retry.ts";
import type { Version } from "./version.ts";

/** A whole object up to this size is kept when it comes in place of a range. */
const SMALL_OBJECT = 256 * 1024;
/** A server may send less than was asked, but not in pieces so small that a read never ends. */
const SHORT_PIECES = { free: 256, smallest: 1024 };

interface Piece extends Span {
  bytes: Uint8Array;
}

function pieceAt(start: number, bytes: Uint8Array): Piece {
  return { start, end: start + bytes.length, bytes };
}

function bytesWithin({ start, bytes }: Piece, span: Span): Uint8Array {
  return bytes.subarray(Math.max(0, span.start - start), Math.max(0, span.end - start));
}

/** Reads ranges of one version of an object, from servers that honour Range in all their different ways. */
export class RemoteObject {
  readonly client: Client;
  readonly version: Version;
  readonly traffic: Traffic;
  /** The server sent the whole of a small object in place of a range. */
  sentWhole = false;
  /** The few pieces that came while the size was being learnt. The core caches all the rest. */
  readonly #cached: Piece[] = [];
  readonly #name: string;

  constructor(client: Client, version: Version, traffic: Traffic) {
    this.client = client;
    this.version = version;
    this.traffic = traffic;
    this.#name = client.endpoint.name;
  }

  /** Exactly the bytes asked for, or, while the size is unknown, fewer if the object ends before them. */
  async read(need: MissingRange, options: RangeOptions): Promise<Uint8Array<ArrayBuffer>> {
    const pieces = [...this.#cached];
    await retrying(options.signal, async (failures) => {
      for (let [gap] = subtract(need, pieces); gap; [gap] = subtract(need, pieces)) {
        if (gap.start >= (this.version.size ?? gap.end)) return;
        if (pieces.length > SHORT_PIECES.free + (gap.start - need.start) / SHORT_PIECES.smallest) {
          throw sourceFailure("short", `The server of ${this.#name} sends only a few bytes of each range.`);
        }
        const { start, end } = gap;
        const piece = await this.#get({ ...need, start, end }, `bytes=${start}-${end - 1}`, {
          ...options,
          failures,
        }).catch((error: unknown) => {
          // Only an ETag proves that the rest will belong to the same version.
          const resumable = error instanceof Interruption && error.received.length > 0 && this.version.etag;
          if (resumable) pieces.push(pieceAt(start, error.received));
          throw error;
        });
        if (!piece) return;
        pieces.push(piece);
      }
    });
    const parts: Uint8Array[] = [];
    let start = need.start;
    for (const piece of pieces.sort((a, b) => a.start - b.start)) {
      const part = piece.start <= start ? bytesWithin(piece, { start, end: need.end }) : null;
      if (part?.length) parts.push(part);
      start += part?.length ?? 0;
    }
    // A single part is not copied, and may be one that is kept here.
    return concatenate(
      this.#cached.some((piece) => overlaps(piece, need)) ? [...parts, new Uint8Array()] : parts,
    ) as Uint8Array<ArrayBuffer>;
  }

  /** One request for the first or last bytes, which are kept. Its reply may tell the size. */
  async probe(side: "first" | "last", length: number, why: string, signal?: AbortSignal): Promise<void> {
    const need: MissingRange = { start: 0, end: length, phase: "footer", why };
    const range = side === "first" ? `bytes=0-${length - 1}` : `bytes=-${length}`;
    const round = this.traffic.nextRound();
    const piece = await retrying(signal, (failures) => this.#get(need, range, { round, signal, failures }));
    if (piece) this.cache(piece.start, piece.bytes);
  }

  cache(start: number, bytes: Uint8Array): void {
    this.#cached.push(pieceAt(start, bytes));
  }

  /** Null when the range is past the end, or when it is not known where the bytes that came belong. */
  #get(need: MissingRange, range: string, options: RangeOptions & { failures: number }): Promise<Piece | null> {
    const ask = { ...options, method: "GET" as const, range, need, traffic: this.traffic, etag: this.version.etag };
    return this.client.exchange(ask, async (reply) => {
      if (reply.status === 416) return this.#unsatisfiable(reply, range);
      if (reply.encoded) throw wholeOnlyFailure(this.#name, null, true);
      this.version.checkHeaders(reply.headers);
      this.version.checkSize(reply.range.size);
      const start = range.startsWith("bytes=-") ? null : need.start;
      const partial = reply.status === 206 || reply.range.start !== null;
      const piece = await (partial
        ? this.#part(reply, start, lengthOf(need))
        : this.#unmarked(reply, start, lengthOf(need)));
      if (piece) Object.assign(reply.logged, { start: piece.start, end: piece.end });
      return piece;
    });
  }

  #unsatisfiable(reply: Reply, range: string): null {
    if (this.version.size !== null && !range.startsWith("bytes=-")) throw changedFailure(this.#name);
    this.version.checkSize(reply.range.size);
    return null;
  }

  async #part(reply: Reply, asked: number | null, length: number): Promise<Piece | null> {
    const start = reply.range.start ?? asked;
    const wrong = () => sourceFailure("bad-range", `The server of ${this.#name} sent other bytes than were asked for.`);
    if (asked !== null && start !== asked) throw wrong();
    if (reply.range.start === null && (reply.length ?? 0) > length) throw wrong();
    const bytes = await reply.body(length).catch((error: unknown) => {
      if (error instanceof Interruption && error.fault.code !== "bad-range") error.received = reply.received();
      throw error;
    });
    if (reply.range.start === null && bytes.length > length) throw wrong();
    if (bytes.length === 0 && this.version.size !== 0)
      throw new Interruption("cut", `The server of ${this.#name} sent an empty range.`);
    return start === null ? null : pieceAt(start, bytes.subarray(0, length));
  }

  /** A plain 200 holds the whole object or, from some caches, just the range. Only its length tells which. */
  async #unmarked(reply: Reply, start: number | null, length: number): Promise<Piece | null> {
    const limit = Math.max(length, SMALL_OBJECT);
    if ((reply.length ?? 0) > limit) throw wholeOnlyFailure(this.#name, reply.length, false);
    const bytes = await reply.body(limit);
    if (bytes.length > limit) throw wholeOnlyFailure(this.#name, this.version.size, false);
    if (bytes.length === length && length !== this.version.size) return start === null ? null : pieceAt(start, bytes);
    // Fewer bytes than asked, from a guessed size: this may be the object or the end of it.
    if (this.version.size === null && bytes.length < length && start) return null;
    this.version.checkSize(bytes.length);
    this.sentWhole ||= bytes.length > length;
    if (bytes.length <= SMALL_OBJECT) this.cache(0, bytes);
    return pieceAt(0, bytes);
  }
}
