import { transfer } from "comlink";
import type { Core } from "../../wasm/load.ts";
import { BlobSource } from "../blob-source.ts";
import { failure, type HostFault, internalFailure, UnderlayError } from "../error.ts";
import type { FirstRead, ScanParams } from "../protocol.ts";
import { ReaderSource } from "../reader-source.ts";
import type { AddressOptions, SharedFile, Source, SourceOptions } from "../source.ts";
import { Traffic, watchTotals } from "../traffic.ts";
import type { StartThread } from "./connection.ts";
import type { FootersRequest, ReadFooter } from "./footers.ts";
import type { Attachment, CallEvent, CallOptions, Envelope, Listener, Origin, Outcome } from "./messages.ts";
import { outcomeOf, valueIn } from "./outcome.ts";
import { Session } from "./session.ts";
import { type TaskName, tasks } from "./tasks.ts";

/** What differs between Node and a browser. */
export interface Platform {
  loadCore(): Promise<Core>;
  openAddress(address: string | Uint8Array, options: AddressOptions): Promise<Source>;
  borrow?(shared: SharedFile, name: string, options: SourceOptions): Source;
  cores: number;
  startWorker: StartThread;
  /** Whether even one job gets a worker, so that this thread stays free to answer clicks. */
  alwaysUsesWorkers: boolean;
}

const PROGRESS_EVERY_MS = 80;
const MEASURED_LOG_CAPACITY = 2_000_000;

/** Holds open files, and answers calls about them. It runs in a worker, or on its caller's own thread. */
export class Server {
  readonly #platform: Promise<Platform>;
  readonly #core: Promise<Core>;
  readonly #listener: Listener;
  readonly #lastReports = new Map<number, () => void>();
  readonly #sessions = new Map<number, Session>();
  readonly #calls = new Map<number, AbortController>();

  constructor(platform: Promise<Platform>, listener: Listener) {
    this.#platform = platform;
    this.#listener = listener;
    this.#core = platform.then(({ loadCore }) => loadCore());
    // Each call that needs the module reports the failure.
    this.#core.catch(() => {});
  }

  attach(envelope: Envelope, { origin, strategy, tail, expectedSize, jobs, reportsTraffic }: Attachment) {
    return this.#serve(envelope, async ({ signal, onProgress }) => {
      const traffic = new Traffic(strategy && MEASURED_LOG_CAPACITY);
      if (reportsTraffic) {
        const stop = watchTotals(traffic, (totals) => this.#listener.onTraffic(envelope.file, totals));
        this.#lastReports.set(envelope.file, stop);
      }
      const tailFor = strategy && (async (size: number) => (await this.#firstRead(strategy, size)).tail);
      const first = strategy ? await this.#firstRead(strategy) : { tail };
      const onDownload = (done: number, size: number | null) =>
        onProgress?.({ what: "Downloading", done, total: size ?? 0 });
      const options = { ...first, tailFor, expectedSize, traffic, signal, onDownload };
      const stopTelling = traffic.subscribe(({ error }) => {
        if (!error || !/^(stalled|unreachable|cut|HTTP (408|429|5..))$/.test(error)) return;
        const problem = error === "stalled" ? "The server sends nothing" : `A request failed (${error})`;
        onProgress?.({ what: `${problem}. Trying again`, done: 0, total: 0 });
      });
      const source = await this.#open(envelope.file, origin, options).finally(stopTelling);
      const { cores, startWorker, alwaysUsesWorkers } = await this.#platform;
      const count = jobs ?? cores;
      const workers = count > 1 || alwaysUsesWorkers ? { count, start: startWorker } : undefined;
      const session = new Session(await this.#core, source, workers);
      if (signal?.aborted) session.close();
      else this.#sessions.set(envelope.file, session);
      const { name, size, remote, notes } = source;
      return { source: { name, size, remote, notes }, tail: (await tailFor?.(size)) ?? tail };
    });
  }

  run(envelope: Envelope, name: TaskName, params: unknown): Promise<Outcome<unknown>> {
    return this.#serve<unknown>(envelope, async (options) => {
      const other = envelope.other === undefined ? undefined : this.#session(envelope.other);
      return tasks[name](this.#session(envelope.file), params as never, { ...options, other });
    });
  }

  /** The footers of files that are not open. One that cannot be read does not stop the rest. */
  footers(envelope: Envelope, { origins, keys, known }: FootersRequest) {
    return this.#serve(envelope, async () => {
      const [core, hashes, { readFooter }] = [await this.#core, new Set(known), await import("./footers.ts")];
      const read = async (origin: Origin) =>
        readFooter(core, await this.#open(envelope.file, origin, {}), keys, hashes);
      const outcomes: (ReadFooter | { fault: HostFault })[] = [];
      for (const origin of origins) {
        const outcome = await read(origin).catch((error: unknown) => {
          if (error instanceof UnderlayError && error.kind !== "misuse") return { fault: error.fault };
          throw error;
        });
        outcomes.push(outcome);
      }
      return outcomes;
    });
  }

  async cancel(call: number): Promise<void> {
    this.#calls.get(call)?.abort();
  }

  close(file: number): Promise<Outcome<unknown>> {
    return outcomeOf(async () => {
      this.#sessions.get(file)?.close();
      this.#sessions.delete(file);
      this.#lastReports.get(file)?.();
      this.#lastReports.delete(file);
    });
  }

  #session(file: number): Session {
    const session = this.#sessions.get(file);
    if (!session) throw failure("misuse", "closed", "The file was closed.");
    return session;
  }

  async #firstRead(strategy: ScanParams, file_size?: number): Promise<FirstRead> {
    const blank = new Session(await this.#core, new BlobSource(new Blob(), "no file"));
    return blank.call("first_read", { ...strategy, file_size }).finally(() => blank.close());
  }

  async #open(file: number, origin: Origin, options: SourceOptions & AddressOptions): Promise<Source> {
    switch (origin.kind) {
      case "blob":
        return new BlobSource(origin.blob, origin.name, options);
      case "reader":
        return new ReaderSource(origin, async (range) => valueIn(await this.#listener.read(file, range)), options);
      case "shared": {
        const source = (await this.#platform).borrow?.(origin.shared, origin.name, options);
        if (!source) throw internalFailure("this platform has no file descriptors");
        source.traffic.subscribe((request) => request.state === "pending" || this.#listener.onRead(file, request));
        return source;
      }
      case "fresh":
        return this.#session(origin.of).source.reopen(options);
      case "address": {
        const { address, base, download } = origin;
        return (await this.#platform).openAddress(address, { ...options, base, download });
      }
    }
  }

  /** Runs `work` with options that forward its events, all of which arrive before its outcome does. */
  async #serve<Value>({ call }: Envelope, work: (options: CallOptions) => Promise<Value>): Promise<Outcome<Value>> {
    const controller = new AbortController();
    let delivered: Promise<unknown> | undefined;
    let reportedAt = -Infinity;
    const send = (event: CallEvent, buffers: ArrayBuffer[] = []) => {
      delivered = this.#listener.onCall(call, transfer(event, buffers));
      return delivered;
    };
    const options: CallOptions = {
      signal: controller.signal,
      onProgress(progress) {
        if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = performance.now();
        void send({ type: "progress", progress });
      },
      onBulk: (bytes) => send({ type: "bulk", bytes }, [bytes.buffer]),
      onFault: (fault) => send({ type: "fault", fault }),
      onWarning: (warning) => send({ type: "warning", warning }),
      confirm: async (cost) => (await send({ type: "cost", cost })) === true,
    };
    this.#calls.set(call, controller);
    const outcome = await outcomeOf(() => work(options));
    this.#calls.delete(call);
    await delivered;
    return outcome;
  }
}
