import { concatenate } from "../concatenate.ts";
import { sourceFailure } from "../error.ts";
import type { MeasuredRequest } from "../traffic.ts";
import { formatCount } from "../units.ts";
import { Interruption } from "./failures.ts";

/** A response whose body is counted, and watched for stalls, as it is read. */
export class Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly logged: MeasuredRequest;
  /** Content-Length, unless it counts compressed bytes. */
  readonly length: number | null;
  /** Compressed in transit, so that ranges do not count in the file's bytes. */
  readonly encoded: boolean;
  /** From Content-Range, which a browser hides unless the server exposes it. */
  readonly range: { start: number | null; length: number | null; size: number | null };
  readonly #received: Uint8Array[] = [];
  readonly #response: Response;
  readonly #name: string;
  readonly #onBytes: () => void;

  constructor(response: Response, name: string, logged: MeasuredRequest, onBytes: () => void) {
    const { status, headers } = response;
    const numberOr = (text?: string | null) => (text && /^\d{1,15}$/.test(text) ? Number(text) : null);
    const [, first, last, total] =
      /^bytes[ =]?(?:(\d+)-(\d+)|\*)\/(\d+|\*)$/i.exec(headers.get("content-range") ?? "") ?? [];
    this.status = status;
    this.headers = headers;
    this.logged = logged;
    this.encoded = /gzip|br|deflate|zstd|compress/i.test(headers.get("content-encoding") ?? "");
    this.length = this.encoded ? null : numberOr(headers.get("content-length"));
    const [start, size] = [numberOr(first), numberOr(total)];
    // Some servers repeat the range that was asked for, although the object ends before it does.
    const length = start === null ? null : Math.min(Number(last) + 1, size ?? Infinity) - start;
    this.range = { start, length, size };
    this.#response = response;
    this.#name = name;
    this.#onBytes = onBytes;
  }

  /** Fails if the body is not as long as Content-Range says, since its bytes could then belong anywhere. */
  async *chunks(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const stated = this.#response.ok && !this.encoded ? this.range.length : null;
    const disagreement = (sent: string) =>
      sourceFailure(
        "bad-range",
        `The server of ${this.#name} sent ${sent} bytes under "Content-Range: ${this.headers.get("content-range")}". The fault is the server's or a proxy's, not the file's.`,
      );
    if (stated !== null && this.length !== null && this.length !== stated) throw disagreement(formatCount(this.length));
    const reader = this.#response.body?.getReader();
    while (reader) {
      const { done, value } = await reader.read().catch(() => {
        throw new Interruption("cut", `The transfer of ${this.#name} broke off.`);
      });
      if (done && stated !== null && this.logged.bytes < stated) {
        // Without a Content-Length, a connection that broke can look like this, so another attempt is worth making.
        throw new Interruption("bad-range", disagreement(formatCount(this.logged.bytes)).message);
      }
      if (done) return;
      this.logged.bytes += value.length;
      if (this.logged.bytes > (stated ?? Infinity)) throw disagreement(`${formatCount(this.logged.bytes)} or more`);
      this.#onBytes();
      yield value;
    }
  }

  /** The body, or its beginning once that is longer than `limit`. */
  async body(limit: number): Promise<Uint8Array> {
    for await (const chunk of this.chunks()) {
      this.#received.push(chunk);
      if (this.logged.bytes > limit) break;
    }
    return this.received();
  }

  /** What `body` has read, also after it failed. */
  received(): Uint8Array {
    return concatenate(this.#received);
  }
}
