import { sourceFailure } from "../error.ts";
import type { Keys, MissingRange } from "../protocol.ts";
import { type RangeOptions, SIZE_REQUEST, type Source, type SourceOptions } from "../source.ts";
import { Traffic } from "../traffic.ts";
import { formatBytes } from "../units.ts";
import { Client } from "./client.ts";
import { discoverSize } from "./discover.ts";
import type { Endpoint } from "./endpoint.ts";
import { RemoteObject } from "./remote-object.ts";
import { retrying } from "./retry.ts";
import { Version } from "./version.ts";

/** Git LFS specifies that a pointer is shorter than this. */
const LONGEST_LFS_POINTER = 1024;

async function isLfsPointer(source: Source, signal?: AbortSignal): Promise<boolean> {
  if (source.size === 0 || source.size >= LONGEST_LFS_POINTER) return false;
  const need = { start: 0, end: source.size, phase: "footer", why: "look for a Git LFS pointer" } as const;
  const bytes = await source.read(need, { round: source.traffic.nextRound(), signal });
  return new TextDecoder().decode(bytes).startsWith("version https://git-lfs.github.com/spec/");
}

/** An object read by range requests. */
export class HttpSource implements Source {
  readonly name: string;
  readonly size: number;
  readonly remote: boolean;
  readonly notes: readonly string[];
  readonly keys: Keys | undefined;
  readonly traffic: Traffic;
  readonly #object: RemoteObject;

  static async open(endpoint: Endpoint, options: SourceOptions = {}): Promise<HttpSource> {
    const source = await HttpSource.#open(new Client(endpoint), new Version(endpoint.name), options);
    const { largeFile } = endpoint;
    return largeFile && (await isLfsPointer(source, options.signal)) ? HttpSource.open(largeFile, options) : source;
  }

  static async #open(client: Client, version: Version, options: SourceOptions): Promise<HttpSource> {
    const object = new RemoteObject(client, version, options.traffic ?? new Traffic());
    return new HttpSource(object, await discoverSize(object, options));
  }

  private constructor(object: RemoteObject, size: number) {
    const { relayed, endpoint } = object.client;
    const whole = `The server ignores range requests, so all ${formatBytes(size)} were downloaded.`;
    const note = object.sentWhole ? whole : object.version.caveat;
    this.#object = object;
    this.name = relayed?.name ?? endpoint.name;
    this.size = size;
    this.remote = relayed?.remote ?? true;
    this.notes = relayed?.notes ?? (note && size > 0 ? [note] : []);
    this.keys = relayed?.keys;
    this.traffic = object.traffic;
  }

  read(need: MissingRange, options: RangeOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#object.read(need, options);
  }

  reopen(options: SourceOptions = {}): Promise<Source> {
    return HttpSource.#open(this.#object.client, this.#object.version, options);
  }

  close(): void {}
}

export interface DownloadOptions extends Pick<SourceOptions, "signal" | "traffic"> {
  /** For the log. */
  purpose?: Pick<MissingRange, "phase" | "why">;
}

/** Fetches a whole object. `save` starts afresh on every attempt. */
export function download<Saved>(
  endpoint: Endpoint,
  { signal, traffic = new Traffic(), purpose }: DownloadOptions,
  save: (chunks: AsyncIterable<Uint8Array<ArrayBuffer>>, size: number | null, headers: Headers) => Promise<Saved>,
): Promise<Saved> {
  const client = new Client(endpoint);
  const need: MissingRange = { ...SIZE_REQUEST, phase: "data", why: "download the whole object", ...purpose };
  return retrying(signal, (failures) =>
    client.exchange({ method: "GET", need, traffic, round: traffic.nextRound(), signal, failures }, async (reply) => {
      if (reply.status === 206 && (reply.range.start !== 0 || reply.range.length !== reply.range.size))
        throw sourceFailure("bad-range", `The server of ${endpoint.name} sent a part of it when asked for the whole.`);
      const saved = await save(reply.chunks(), reply.length, reply.headers);
      reply.logged.end = reply.logged.bytes;
      return saved;
    }),
  );
}
