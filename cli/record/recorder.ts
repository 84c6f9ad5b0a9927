// The log of one run, and the files that it keeps open.
import type { IncomingMessage } from "node:http";
import type { RecordedFile, RecordedRequest, Recording, RecordingTools, Source } from "../../lib/node/index.ts";
import { changedFailure } from "../../lib/node/index.ts";
import type { Objects, ServedObject } from "./objects.ts";

/** A table may have more files than a process has descriptors. */
const MAX_IDLE_FILES = 64;

export type Imitated = Pick<Recording, "latency_us" | "bandwidth">;

export class Recorder {
  readonly objects: Objects;
  readonly network: Imitated;
  readonly #tools: RecordingTools;
  readonly #requests: RecordedRequest[] = [];
  readonly #clients = new Set<string>();
  readonly #files = new Map<ServedObject, { index: number; file: RecordedFile }>();
  readonly #connections = new WeakMap<object, number>();
  /** The one that was used longest ago comes first. */
  readonly #open = new Map<ServedObject, { source: Promise<Source>; users: number }>();
  readonly #fingerprints: Promise<unknown>[] = [];
  #connectionCount = 0;
  #origin: number | undefined;

  constructor(objects: Objects, network: Imitated, tools: RecordingTools) {
    this.objects = objects;
    this.network = network;
    this.#tools = tools;
    if (!objects.table) for (const object of objects.byKey.values()) this.#indexOf(object);
  }

  now(): number {
    const now = performance.now();
    this.#origin ??= now;
    return Math.round((now - this.#origin) * 1000);
  }

  /** The caller keeps the entry up to date. */
  begin({ socket, headers }: IncomingMessage, method: RecordedRequest["method"], object?: ServedObject) {
    const connection = this.#connections.get(socket) ?? this.#connectionCount++;
    this.#connections.set(socket, connection);
    const client = this.#tools.clientOf(headers["user-agent"]);
    if (client) this.#clients.add(client);
    const now = this.now();
    const entry: RecordedRequest = {
      ...{ method, file: object ? this.#indexOf(object) : null, start: 0, end: 0, status: 0, bytes: 0 },
      ...{ connection, start_us: now, headers_us: now, end_us: now },
    };
    this.#requests.push(entry);
    return entry;
  }

  async use<Result>(object: ServedObject, read: (source: Source) => Promise<Result>): Promise<Result> {
    const open = this.#open.get(object) ?? { source: object.open(), users: 0 };
    this.#open.delete(object);
    this.#open.set(object, open);
    open.users++;
    try {
      const source = await open.source.catch((error: unknown) => {
        this.#open.delete(object);
        throw error;
      });
      if (source.size !== object.size) throw changedFailure(source.name);
      return await read(source);
    } finally {
      open.users--;
      this.#closeIdle();
    }
  }

  /** Resolves once every file so far has its fingerprint. */
  async settle(): Promise<void> {
    await Promise.all(this.#fingerprints);
  }

  get recording(): Recording {
    return {
      format: this.#tools.RECORDING_FORMAT,
      version: this.#tools.RECORDING_VERSION,
      table: this.objects.table,
      ...this.network,
      clients: [...this.#clients],
      files: [...this.#files.values()].map(({ file }) => file),
      requests: this.#requests,
    };
  }

  #indexOf(object: ServedObject): number {
    const known = this.#files.get(object);
    if (known) return known.index;
    const file: RecordedFile = { path: object.path, size: object.size, tail_sha256: null };
    this.#files.set(object, { index: this.#files.size, file });
    const { fingerprintOf, fingerprintSpan } = this.#tools;
    const range = { ...fingerprintSpan(object.size), phase: "footer", why: "identify the file" } as const;
    const identify = async (source: Source) => {
      file.tail_sha256 = await fingerprintOf(range.end > 0 ? await source.read(range, { round: 0 }) : new Uint8Array());
    };
    // The engine's own request meets the same failure, and reports it.
    this.#fingerprints.push(this.use(object, identify).catch(() => {}));
    return this.#files.size - 1;
  }

  #closeIdle(): void {
    for (const [object, { source, users }] of this.#open) {
      if (this.#open.size <= MAX_IDLE_FILES) return;
      if (users > 0) continue;
      this.#open.delete(object);
      void source.then((idle) => idle.close());
    }
  }
}
