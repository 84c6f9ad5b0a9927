import { Connection, type FileListener, type StartThread } from "./engine/connection.ts";
import { checkedKeys } from "./engine/handle.ts";
import type { Origin, ReadOptions } from "./engine/messages.ts";
import { messageOf, sourceFailure } from "./error.ts";
import { ParquetFile } from "./file.ts";
import { badRequest, requireCount, requireType, split } from "./options.ts";
import type { Keys, ScanParams, Span } from "./protocol.ts";
import type { TrafficTotals } from "./traffic.ts";

/** @internal */
export const MAX_JOBS = 64;

/** The caller's own way to a file's bytes. */
export interface RangeReader {
  size: number;
  /** Exactly the bytes from `start` up to but not including `end`. Several calls may be under way at once. */
  read(start: number, end: number): Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;
  /** For messages. */
  name?: string;
  /** True by default, which makes for fewer and larger reads. */
  remote?: boolean;
}

/** A path (in Node) or a URL; a Blob or a File; or a reader. A path that is not UTF-8 is given as `{ path: bytes }`. */
export type Input = string | URL | Blob | RangeReader | { path: Uint8Array };

/** The handlers also serve each later call that has none of its own. The signal cancels only the opening. */
export interface OpenOptions extends ReadOptions {
  /** To decrypt with, as in a key file. */
  keys?: Keys;
  /** The workers that a large job may use. By default, one for each core. */
  jobs?: number;
  /** Fetch a remote object whole, for a server that does not serve ranges. */
  download?: boolean;
  /** The bytes of the first read, from the file's end: 65,536 by default. */
  tail?: number;
  /** @internal Learn the size and make the first read as this strategy of `scan` does. */
  strategy?: ScanParams;
  /** @internal The size that a listing or a table's log gives, which can save a request. It may be wrong. */
  expectedSize?: number;
  /** Told how much has been read, a dozen times a second at most. */
  onTraffic?(totals: TrafficTotals): void;
  /** Told when the engine's thread has died. The next call opens the file again in a new one. */
  onRestart?(reason: string): void;
}

async function readFrom(reader: RangeReader, name: string, { start, end }: Span): Promise<Uint8Array<ArrayBuffer>> {
  const which = `bytes ${start} to ${end} of ${name}`;
  let given: unknown;
  try {
    given = await reader.read(start, end);
  } catch (error) {
    throw sourceFailure("unreadable", `The reader failed on ${which}: ${messageOf(error)}`);
  }
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  // A copy, since the engine takes what it is given.
  if (bytes instanceof Uint8Array && bytes.length === end - start) return new Uint8Array(bytes);
  const what = bytes instanceof Uint8Array ? `${bytes.length} bytes` : "no Uint8Array or ArrayBuffer";
  throw sourceFailure("short", `The reader gave ${what} for ${which}, which are ${end - start}.`);
}

function originOf(input: Input, download: boolean | undefined): [Origin, FileListener["read"]?] {
  if (typeof input === "string" || input instanceof URL)
    return [{ kind: "address", address: String(input), base: globalThis.location?.href, download }];
  if (input instanceof Blob)
    return [{ kind: "blob", blob: input, name: "name" in input ? String(input.name) : "the blob" }];
  if (typeof input === "object" && input !== null) {
    if ("read" in input && typeof input.read === "function") {
      const { size, name = "the source", remote = true } = input;
      requireCount("The reader's size", size ?? -1, 0);
      requireType("string", { "The reader's name": name });
      requireType("boolean", { "The reader's remote": remote });
      return [{ kind: "reader", name, size, remote }, (range) => readFrom(input, name, range)];
    }
    if ("path" in input && input.path instanceof Uint8Array) return [{ kind: "address", address: input.path }];
  }
  throw badRequest(
    "open() takes a path, a URL, a Blob, or an object with size and read(start, end). Put bytes in a Blob.",
  );
}

/** @internal The `open` of one platform. All files share one engine, and so one budget of memory. */
export function openerFor(start: StartThread) {
  let current: Connection | undefined;
  function connect(): Connection {
    if (!current?.alive) current = new Connection(start);
    return current;
  }

  async function open(input: Input, options: OpenOptions = {}): Promise<ParquetFile> {
    const [own, { signal, ...handlers }] = split<Omit<OpenOptions, keyof ReadOptions>>(options);
    const { keys, jobs, download, tail, strategy, expectedSize, onTraffic, onRestart, ...unknown } = own;
    for (const name of Object.keys(unknown)) throw badRequest(`open() has no option '${name}'.`);
    requireType("boolean", { download });
    requireType("function", { onTraffic, onRestart });
    requireCount("jobs", jobs, 1, MAX_JOBS);
    requireCount("tail", tail, 8);
    const [origin, read] = originOf(input, download);
    const file = new ParquetFile({
      connect,
      attachment: { origin, strategy, tail, expectedSize, jobs, reportsTraffic: onTraffic !== undefined },
      listener: { read, onTraffic, onDeath: onRestart },
      handlers,
      keys: keys === undefined ? undefined : checkedKeys(keys),
    });
    return file.open(signal);
  }

  /** For paths, addresses and Blobs. A reader gives its bytes only through a file's handle. */
  function footers(inputs: Input[], keys: Keys | undefined, known: string[], signal?: AbortSignal) {
    return connect().footers({ origins: inputs.map((input) => originOf(input, false)[0]), keys, known }, { signal });
  }

  return { open, footers, connect, stop: () => current?.stop("its work is done") };
}

/** @internal */
export type Opener = ReturnType<typeof openerFor>;
