import type { IncomingMessage, ServerResponse } from "node:http";
import type { Input, Keys, SharedTable } from "../../lib/node/index.ts";
import { internalFailure, openSource, RELAY_ROUTES } from "../../lib/node/index.ts";
import { Relay, sendFault } from "./relay.ts";

/** A table may have more files than a process has descriptors. */
const MAX_IDLE_FILES = 64;

interface OpenFile {
  relay: Promise<Relay>;
  requests: number;
}

function argumentOf(input: Input): string | Uint8Array {
  if (typeof input === "string") return input;
  if ("path" in input) return input.path;
  throw internalFailure("a table's file has neither a path nor an address");
}

function send(response: ServerResponse, type: string, body: string | Uint8Array): void {
  response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);
}

/** Serves one table to the page: its listings, its log, and ranges of its files. */
export class TableRelay {
  readonly #table: SharedTable;
  readonly #keys: Keys | undefined;
  /** The one that was used longest ago comes first. */
  readonly #open = new Map<string, OpenFile>();

  constructor(table: SharedTable, keys?: Keys) {
    this.#table = table;
    this.#keys = keys;
  }

  answers(route: string): boolean {
    return Object.values<string>(RELAY_ROUTES).includes(route);
  }

  async serve(request: IncomingMessage, response: ServerResponse, route: string): Promise<void> {
    const path = new URLSearchParams(/\?.*/s.exec(request.url ?? "")?.[0]).get("path") ?? "";
    const gone = new AbortController();
    const options = { signal: gone.signal };
    const sendJson = (value: object) => send(response, "application/json", JSON.stringify(value));
    try {
      if (route === RELAY_ROUTES.ranges) return await this.#serveRanges(request, response, path);
      response.once("close", () => gone.abort());
      if (route === RELAY_ROUTES.table) sendJson(this.#table.description);
      else if (route === RELAY_ROUTES.list) sendJson(await this.#table.list(path, options));
      else send(response, "application/octet-stream", await this.#table.read(path, options));
    } catch (error) {
      sendFault(response, error);
    }
  }

  async #serveRanges(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
    const argument = argumentOf(this.#table.inputOf(path));
    const file = this.#open.get(path) ?? { relay: Relay.open(() => openSource(argument), this.#keys), requests: 0 };
    this.#open.delete(path);
    this.#open.set(path, file);
    file.requests++;
    try {
      await (await file.relay).serve(request, response);
    } catch (error) {
      // It could not be opened, and the next request tries again.
      if (this.#open.get(path) === file) this.#open.delete(path);
      throw error;
    } finally {
      file.requests--;
      this.#closeIdle();
    }
  }

  #closeIdle(): void {
    for (const [path, { relay, requests }] of this.#open) {
      if (this.#open.size <= MAX_IDLE_FILES) return;
      if (requests > 0) continue;
      this.#open.delete(path);
      void relay.then((idle) => idle.close());
    }
  }
}
