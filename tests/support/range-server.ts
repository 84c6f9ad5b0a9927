import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

/** A status to answer with, or a body that breaks off or falls silent half way, or no answer at all. */
export type Mishap = number | "cut" | "stall" | "silence";

/** How real servers differ. With nothing set, this one is perfect and allows every origin. */
export interface Behaviour {
  delayMs?: number;
  /** Bytes a second on each connection. */
  bandwidth?: number;
  cors?: "none" | "no-preflight";
  /** "hidden" from a page's scripts only, or "absent" for every client. */
  contentRange?: "hidden" | "absent";
  etag?: "absent";
  /** "gzipped" gives the length of the compressed object. */
  head?: "refused" | "gzipped";
  /** A 200 with the whole object or with just the range, or a 200 with the whole object compressed. */
  ranges?: "ignored" | "unmarked" | "gzipped";
  /** What a suffix range gets: a status, where 200 sends the whole object. */
  suffix?: 200 | 400 | 416;
  /** A 416 when a range ends past the object. */
  strict?: boolean;
  /** The most bytes in one 206. */
  longestPart?: number;
  /** A 206 has this many bytes more or, if negative, fewer at its start than its Content-Range says. */
  surplus?: number;
  /** No Content-Length. */
  chunked?: boolean;
  ignoresIfMatch?: boolean;
  /** Redirects to a signed address on another origin, which works this many times. */
  redirectUses?: number;
  /** One is used up by each GET; null lets a request through. */
  mishaps?: (Mishap | null)[];
  retryAfter?: string;
  /** A status and body to refuse a request with, or null to let it in. */
  refuse?(request: IncomingMessage): { status: number; body?: string; headers?: Record<string, string> } | null;
}

export interface ServedRequest {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  status: number;
  /** Body bytes handed to the socket. */
  bytes: number;
  startMs: number;
}

const PIECE_BYTES = 64 * 1024;

/** Serves one object, from memory or a path, at every path on loopback. */
export class RangeServer implements AsyncDisposable {
  readonly log: ServedRequest[] = [];
  behaviour: Behaviour;
  /** The most requests that were ever under way at once. */
  maxAtOnce = 0;
  #object: Uint8Array | string;
  #version = 1;
  #atOnce = 0;
  #signatureUses: number[] = [];
  readonly #front = createServer((request, response) => this.#answer(request, response, true));
  readonly #behindRedirect = createServer((request, response) => this.#answer(request, response, false));

  static async start(object: Uint8Array | string, behaviour: Behaviour = {}): Promise<RangeServer> {
    const server = new RangeServer(object, behaviour);
    await Promise.all(
      [server.#front, server.#behindRedirect].map((each) => once(each.listen(0, "127.0.0.1"), "listening")),
    );
    return server;
  }

  private constructor(object: Uint8Array | string, behaviour: Behaviour) {
    this.#object = object;
    this.behaviour = { ...behaviour, mishaps: behaviour.mishaps?.slice() };
  }

  get origin(): string {
    return originOf(this.#front);
  }

  get url(): string {
    return `${this.origin}/data.parquet`;
  }

  get bytesSent(): number {
    return this.log.reduce((sum, request) => sum + request.bytes, 0);
  }

  replace(object: Uint8Array | string): void {
    this.#object = object;
    this.#version++;
  }

  async close(): Promise<void> {
    for (const server of [this.#front, this.#behindRedirect]) server.close().closeAllConnections();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #answer(request: IncomingMessage, response: ServerResponse, front: boolean): Promise<void> {
    const { method = "", url = "", headers } = request;
    const served: ServedRequest = { method, url, headers, status: 0, bytes: 0, startMs: performance.now() };
    this.log.push(served);
    this.maxAtOnce = Math.max(this.maxAtOnce, ++this.#atOnce);
    response.once("close", () => this.#atOnce--);
    if (this.behaviour.delayMs) await sleep(this.behaviour.delayMs);

    this.#allowOrigins(response);
    const mishap = method === "GET" ? this.behaviour.mishaps?.shift() : null;
    if (mishap === "silence") return;
    const refusal = this.#refusal(request, front, mishap);
    if (refusal) {
      served.status = refusal.status;
      response.writeHead(refusal.status, refusal.headers).end(refusal.body);
      return;
    }
    const { status, length, pieces } = this.#content(request, response);
    served.status = status;
    response.writeHead(status, this.behaviour.chunked ? {} : { "content-length": length });
    if (method === "HEAD") return void response.end();
    await this.#send(response, served, pieces(), mishap ? Math.floor(length / 2) : length);
    if (mishap === "cut") response.socket?.end();
    else if (!mishap) response.end();
  }

  #allowOrigins(response: ServerResponse): void {
    const { cors, contentRange } = this.behaviour;
    if (cors === "none") return;
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-expose-headers", contentRange ? "ETag" : "ETag, Content-Range, Retry-After");
  }

  #refusal(
    request: IncomingMessage,
    front: boolean,
    mishap?: Mishap | null,
  ): ReturnType<Required<Behaviour>["refuse"]> {
    const { cors, head, redirectUses, retryAfter, refuse, suffix, ignoresIfMatch } = this.behaviour;
    const { method, headers, url = "" } = request;
    if (method === "OPTIONS")
      return cors ? { status: 403 } : { status: 204, headers: { "access-control-allow-headers": "*" } };
    if (typeof mishap === "number") return { status: mishap, headers: retryAfter ? { "retry-after": retryAfter } : {} };
    const refusal = front ? refuse?.(request) : null;
    if (refusal) return refusal;
    if (method === "HEAD" && head === "refused") return { status: 403 };
    if (redirectUses !== undefined && front) {
      const signature = this.#signatureUses.push(redirectUses) - 1;
      return { status: 302, headers: { location: `${originOf(this.#behindRedirect)}/signed?signature=${signature}` } };
    }
    if (!front && this.#signatureUses[Number(url.split("=")[1])]!-- <= 0)
      return { status: 403, body: "Request has expired" };
    if (headers["if-match"] && !ignoresIfMatch && headers["if-match"] !== `"v${this.#version}"`) return { status: 412 };
    if (suffix && suffix !== 200 && headers.range?.startsWith("bytes=-")) return { status: suffix };
    return null;
  }

  #content({ method, headers }: IncomingMessage, response: ServerResponse) {
    const { etag, head, ranges, suffix, strict, longestPart = Infinity, contentRange } = this.behaviour;
    const gzipped = ranges === "gzipped" || (head === "gzipped" && method === "HEAD");
    const object = gzipped && typeof this.#object !== "string" ? gzipSync(this.#object) : this.#object;
    const size = typeof object === "string" ? statSync(object).size : object.length;
    const content = (status: number, start: number, end: number) => ({
      status,
      length: end - start,
      pieces: () => piecesOf(object, start, end),
    });
    if (!etag) response.setHeader("etag", `"v${this.#version}"`);
    if (ranges === "gzipped") response.setHeader("content-encoding", "gzip");
    response.setHeader("last-modified", new Date(this.#version * 86_400_000).toUTCString());

    const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(headers.range ?? "") ?? [];
    const ignored = method === "HEAD" || gzipped || ranges === "ignored" || (!first && (!last || suffix === 200));
    if (ignored) return content(200, 0, size);
    const start = first ? Number(first) : Math.max(0, size - Number(last));
    const wanted = first && last ? Number(last) + 1 : size;
    const end = Math.min(wanted, size, start + longestPart);
    const satisfiable = start < size && !(strict && wanted > size);
    if (satisfiable && ranges === "unmarked") return content(200, start, end);
    if (contentRange !== "absent")
      response.setHeader("content-range", `bytes ${satisfiable ? `${start}-${end - 1}` : "*"}/${size}`);
    return satisfiable ? content(206, Math.max(0, start - (this.behaviour.surplus ?? 0)), end) : content(416, 0, 0);
  }

  async #send(
    response: ServerResponse,
    served: ServedRequest,
    pieces: AsyncIterable<Uint8Array>,
    limit: number,
  ): Promise<void> {
    const { bandwidth } = this.behaviour;
    const began = performance.now();
    const closed = once(response, "close");
    response.flushHeaders();
    for await (const whole of pieces) {
      const piece = whole.subarray(0, limit - served.bytes);
      const early = bandwidth ? began + ((served.bytes + piece.length) / bandwidth) * 1000 - performance.now() : 0;
      if (early >= 1) await sleep(early);
      if (response.destroyed || piece.length === 0) return;
      served.bytes += piece.length;
      await Promise.race([new Promise((resolve) => response.write(piece, resolve)), closed]);
    }
  }
}

function originOf(server: Server): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function* piecesOf(object: Uint8Array | string, start: number, end: number): AsyncGenerator<Uint8Array> {
  if (typeof object !== "string") {
    for (let at = start; at < end; at += PIECE_BYTES) yield object.subarray(at, Math.min(end, at + PIECE_BYTES));
  } else if (start < end) yield* createReadStream(object, { start, end: end - 1, highWaterMark: PIECE_BYTES });
}

/** Servers that differ in every known way, and from which every byte can still be read. */
export const WORKABLE_BEHAVIOURS: Record<string, Behaviour> = {
  "a perfect server": {},
  "no preflight": { cors: "no-preflight" },
  "hidden Content-Range": { contentRange: "hidden" },
  "no Content-Range and no suffix ranges": { contentRange: "absent", suffix: 400 },
  "HEAD refused": { head: "refused", suffix: 400 },
  "HEAD refused and no Content-Range": { head: "refused", contentRange: "absent", cors: "no-preflight" },
  "a gzipped HEAD length": { head: "gzipped", suffix: 400 },
  "a gzipped HEAD length and no Content-Range": { head: "gzipped", contentRange: "absent" },
  "200 with the slice": { ranges: "unmarked" },
  "no Content-Length": { chunked: true },
  "short 206": { longestPart: 5000 },
  "short 206, no Content-Range and HEAD refused": { longestPart: 5000, contentRange: "absent", head: "refused" },
  "a suffix range answered with 200": { suffix: 200 },
  "a suffix range answered with 416": { suffix: 416 },
  "strict 416": { strict: true, suffix: 416, head: "refused" },
  "strict 416 and no Content-Range": { strict: true, contentRange: "absent" },
  "an expiring redirect": { redirectUses: 1 },
  "408, 429 and 503": { mishaps: [429, 503, null, 408] },
  "cut bodies": { mishaps: ["cut", null, "cut"] },
  "cut bodies and no ETag": { mishaps: ["cut", null, "cut"], etag: "absent" },
};
