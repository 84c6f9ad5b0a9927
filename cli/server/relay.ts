import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Keys, Source, Span } from "../../lib/node/index.ts";
import { changedFailure, faultOf, relayHeader, UnderlayError } from "../../lib/node/index.ts";

/** A long range is passed on in pieces, to bound memory. */
const PIECE_BYTES = 16 * 1024 * 1024;

/** One range of bytes; null when it is anything else, or lies outside the file. */
function parseRange(header: string, size: number): Span | null {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header) ?? [];
  if (!first && !last) return null;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  const end = first && last ? Math.min(size, Number(last) + 1) : size;
  return start < end ? { start, end } : null;
}

function isChange(error: unknown): boolean {
  return error instanceof UnderlayError && error.fault.code === "changed";
}

export function sendFault(response: ServerResponse, error: unknown): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(502, relayHeader("underlay-fault", faultOf(error))).end();
}

/** Serves ranges of one source to the page. The ETag counts the versions that it has seen. */
export class Relay {
  readonly #open: () => Promise<Source>;
  readonly #keys: Keys | undefined;
  #source: Source;
  #version = 1;
  #stale = false;

  static async open(open: () => Promise<Source>, keys?: Keys): Promise<Relay> {
    return new Relay(await open(), open, keys);
  }

  private constructor(source: Source, open: () => Promise<Source>, keys?: Keys) {
    this.#source = source;
    this.#open = open;
    this.#keys = keys;
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // The page names the version in every request but its first, so reloading it picks up a changed file.
    const opening = request.headers["if-match"] === undefined;
    try {
      await this.#send(request, response, opening).catch((error: unknown) => {
        if (!opening || !isChange(error) || response.headersSent) throw error;
        return this.#send(request, response, opening);
      });
    } catch (error) {
      sendFault(response, error);
    }
  }

  answers(route: string): boolean {
    return route === "source";
  }

  get size(): number {
    return this.#source.size;
  }

  close(): void {
    this.#source.close();
  }

  async #send(request: IncomingMessage, response: ServerResponse, opening: boolean): Promise<void> {
    if (opening && this.#stale) await this.#renew();
    const source = this.#source;
    const { name, remote, notes, size } = source;
    // A table's file may be closed and opened again between two requests, which starts the count afresh.
    const etag = `"${this.#version}-${size}-${source.shared?.opened.mtimeMs ?? 0}"`;
    if (!opening && request.headers["if-match"] !== etag) throw changedFailure(name);
    response.setHeader("etag", etag).setHeader("accept-ranges", "bytes").setHeader("cache-control", "no-store");
    if (opening) response.setHeader(...relayHeader("underlay-source", { name, remote, notes, keys: this.#keys }));
    if (request.method === "HEAD") return void response.writeHead(200, { "content-length": size }).end();

    const { range } = request.headers;
    const span = range === undefined ? { start: 0, end: size } : parseRange(range, size);
    if (!span) return void response.writeHead(416, { "content-range": `bytes */${size}` }).end();

    const gone = new AbortController();
    const { signal } = gone;
    response.once("close", () => gone.abort());
    for (let start = span.start; start < span.end; start += PIECE_BYTES) {
      const end = Math.min(span.end, start + PIECE_BYTES);
      const bytes = await source
        .read({ start, end, phase: "data", why: "the page asked" }, { round: 0, signal })
        .catch((error: unknown) => {
          if (isChange(error) && source === this.#source) this.#stale = true;
          throw error;
        });
      // Only now, so that a failure of the first read can still be explained.
      if (!response.headersSent) {
        response.writeHead(range === undefined ? 200 : 206, {
          "content-type": "application/octet-stream",
          "content-length": span.end - span.start,
          ...(range === undefined ? {} : { "content-range": `bytes ${span.start}-${span.end - 1}/${size}` }),
        });
      }
      if (!response.write(bytes)) await once(response, "drain", { signal });
    }
    response.end();
  }

  async #renew(): Promise<void> {
    const source = await this.#open();
    this.#source.close();
    this.#source = source;
    this.#version++;
    this.#stale = false;
  }
}
