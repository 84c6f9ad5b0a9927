import { concatenate } from "../concatenate.ts";
import type { MeasuredRequest } from "../traffic.ts";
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
  readonly range: { start: number | null; size: number | null };
  readonly #received: Uint8Array[] = [];
  readonly #response: Response;
  readonly #name: string;
  readonly #onBytes: () => void;

  constructor(response: Response, name: string, logged: MeasuredRequest, onBytes: () => void) {
    const { status, headers } = response;
    const numberOr = (text?: string | null) => (text && /^\d{1,15}$/.test(text) ? Number(text) : null);
    const [, start, size] = /^bytes[ =]?(?:(\d+)-\d+|\*)\/(\d+|\*)$/i.exec(headers.get("content-range") ?? "") ?? [];
    this.status = status;
    this.headers = headers;
    this.logged = logged;
    this.encoded = /gzip|br|deflate|zstd|compress/i.test(headers.get("content-encoding") ?? "");
    this.length = this.encoded ? null : numberOr(headers.get("content-length"));
    this.range = { start: numberOr(start), size: numberOr(size) };
    this.#response = response;
    this.#name = name;
    this.#onBytes = onBytes;
  }

  async *chunks(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const reader = this.#response.body?.getReader();
    while (reader) {
      const { done, value } = await reader.read().catch(() => {
        throw new Interruption("cut", `The transfer of ${this.#name} broke off.`);
      });
      if (done) return;
      this.logged.bytes += value.length;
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
