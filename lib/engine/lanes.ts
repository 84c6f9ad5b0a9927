import { UnderlayError } from "../error.ts";
import type { OpenParams, OperationName } from "../protocol.ts";
import { DEFAULT_TAIL, type Source } from "../source.ts";
import { Connection, type FileListener, type StartThread } from "./connection.ts";
import type { CallOptions, Origin } from "./messages.ts";

export interface Workers {
  count: number;
  start: StartThread;
}

/** The job whose subjobs are to be run. */
interface Job {
  op: OperationName;
  params: object;
  opening: OpenParams;
  read: NonNullable<FileListener["read"]>;
  runHere(subjob: string, options: CallOptions): Promise<unknown>;
}

/** A remote file gets several lanes on each thread, so that one subjob is decoded while others wait for their bytes. */
export function lanesFor(workers: Workers | undefined, { remote }: Source): number {
  return (workers?.count ?? 1) * (remote ? 3 : 1);
}

const FILE = 0;
const isDeath = (error: unknown) =>
  error instanceof UnderlayError && ["worker-stopped", "crashed"].includes(error.code);

/** Where the subjobs of one job run. A worker starts when it is first needed, and ends with the job. */
export class Lanes {
  readonly #workers: Workers | undefined;
  readonly #source: Source;
  readonly #job: Job;
  readonly #started = new Map<number, { connection: Connection; opened: Promise<unknown> }>();
  readonly #free: number[];
  readonly #waiting: ((lane: number) => void)[] = [];

  constructor(workers: Workers | undefined, source: Source, job: Job) {
    this.#workers = workers;
    this.#source = source;
    this.#job = job;
    this.#free = Array.from({ length: lanesFor(workers, source) }, (_, lane) => lane);
  }

  /** Subjobs get lanes in the order in which they ask. */
  async run(subjob: string, options: CallOptions): Promise<unknown> {
    const lane = this.#free.shift() ?? (await new Promise<number>((resolve) => this.#waiting.push(resolve)));
    try {
      options.signal?.throwIfAborted();
      if (!this.#workers) return await this.#job.runHere(subjob, options);
      return await this.#runInWorker(this.#workers, lane, subjob, options);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(lane);
      else this.#free.push(lane);
    }
  }

  stop(): void {
    for (const { connection } of this.#started.values()) connection.stop("its job has ended");
  }

  /** If the worker dies, this thread does the subjob again. It gives the same bytes, so those that came are left out. */
  async #runInWorker({ count, start }: Workers, lane: number, subjob: string, options: CallOptions): Promise<unknown> {
    const { op, params, runHere } = this.#job;
    const worker = this.#started.get(lane % count) ?? this.#startWorker(start);
    this.#started.set(lane % count, worker);
    let received = 0;
    try {
      await worker.opened;
      const onBulk = (bytes: Uint8Array<ArrayBuffer>) => {
        received += bytes.length;
        return options.onBulk?.(bytes);
      };
      return await worker.connection.run({ file: FILE }, "core", { op, params, subjob }, { ...options, onBulk });
    } catch (error) {
      if (!isDeath(error)) throw error;
      const onBulk = (bytes: Uint8Array<ArrayBuffer>) => {
        const repeated = Math.min(received, bytes.length);
        received -= repeated;
        return repeated < bytes.length && options.onBulk?.(bytes.slice(repeated));
      };
      return runHere(subjob, { ...options, onBulk });
    }
  }

  #startWorker(start: StartThread) {
    const { name, size, remote, shared, traffic } = this.#source;
    const { op, opening, read } = this.#job;
    const origin: Origin = shared ? { kind: "shared", shared, name } : { kind: "reader", name, size, remote };
    // A scan has made and logged its plan's requests itself. Its workers only take those bytes from the system's cache.
    const onRead: FileListener["onRead"] = op === "scan" ? undefined : (request) => traffic.add(request);
    const connection = new Connection(start);
    const params = { ...opening, tail: Math.min(opening.tail ?? DEFAULT_TAIL, DEFAULT_TAIL) };
    const opened = connection
      .attach(FILE, { origin, jobs: 1 }, { read, onRead }, {})
      .then(() => connection.run({ file: FILE }, "core", { op: "open", params }, {}));
    return { connection, opened };
  }
}
