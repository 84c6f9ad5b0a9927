import { transfer } from "comlink";
import { sourceFailure } from "../error.ts";
import { parseLines } from "../json-lines.ts";
import type { MissingRange } from "../protocol.ts";
import type { MeasuredRequest, TrafficTotals } from "../traffic.ts";
import type { FootersRequest } from "./footers.ts";
import type { Attachment, CallEvent, CallOptions, Envelope, Listener, Outcome } from "./messages.ts";
import { outcomeOf, valueIn } from "./outcome.ts";
import type { Server } from "./server.ts";
import type { TaskName, TaskParams, TaskResult } from "./tasks.ts";

/** A server, in a worker or on this thread. */
export interface Thread {
  server: Server;
  stop(): void;
}

export type StartThread = (listener: Listener, onDeath: (reason: string) => void) => Thread;

/** What a file's handle hears from its thread, outside any one call. */
export interface FileListener {
  /** The bytes become the thread's own. */
  read?(range: MissingRange): Promise<Uint8Array<ArrayBuffer>>;
  onTraffic?(totals: TrafficTotals): void;
  onRead?(request: MeasuredRequest): void;
  onDeath?(reason: string): void;
}

interface PendingCall {
  options: CallOptions<never>;
  ending: AbortController;
}

export async function deliver(event: CallEvent, options: CallOptions<never>, ended: AbortSignal): Promise<unknown> {
  switch (event.type) {
    case "progress":
      return options.onProgress?.(event.progress);
    case "bulk":
      await options.onLines?.(parseLines(event.bytes));
      return void (await options.onBulk?.(event.bytes));
    case "fault":
      return options.onFault?.(event.fault);
    case "warning":
      return options.onWarning?.(event.warning);
    case "cost":
      return options.confirm?.(event.cost, ended) ?? true;
  }
}

/** One thread's life, and the files and calls in it. */
export class Connection {
  alive = true;
  readonly #thread: Thread;
  readonly #files = new Map<number, FileListener>();
  readonly #calls = new Map<number, PendingCall>();
  #nextCall = 0;

  constructor(start: StartThread) {
    const listener: Listener = {
      onCall: async (id, event) => {
        const call = this.#calls.get(id);
        if (!call || call.ending.signal.aborted) return;
        return deliver(event, call.options, call.ending.signal).catch((error: unknown) => call.ending.abort(error));
      },
      onTraffic: (file, totals) => this.#files.get(file)?.onTraffic?.(totals),
      onRead: (file, request) => this.#files.get(file)?.onRead?.(request),
      read: async (file, range) => {
        const outcome = await outcomeOf(async () => {
          const read = this.#files.get(file)?.read;
          if (!read) throw sourceFailure("closed", "The file was closed.");
          return read(range);
        });
        return transfer(outcome, "value" in outcome ? [outcome.value.buffer] : []);
      },
    };
    this.#thread = start(listener, (reason) => this.stop(reason));
  }

  attach(file: number, attachment: Attachment, listener: FileListener, options: CallOptions) {
    this.#files.set(file, listener);
    return this.#send({ file }, options, (envelope) => this.#thread.server.attach(envelope, attachment));
  }

  /** Runs a function of tasks.ts. */
  run<Name extends TaskName>(
    files: Omit<Envelope, "call">,
    name: Name,
    params: TaskParams<Name>,
    options: CallOptions,
  ) {
    const post = (envelope: Envelope) => this.#thread.server.run(envelope, name, params);
    return this.#send(files, options, post) as Promise<TaskResult<Name>>;
  }

  footers(request: FootersRequest, options: CallOptions) {
    return this.#send({ file: -1 }, options, (envelope) => this.#thread.server.footers(envelope, request));
  }

  async close(file: number): Promise<void> {
    if (this.alive) await this.#send({ file }, {}, () => this.#thread.server.close(file)).catch(() => {});
    this.#files.delete(file);
  }

  /** Ends the thread, and with the code "worker-stopped" every call in it. */
  stop(reason: string): void {
    if (!this.alive) return;
    this.alive = false;
    this.#thread.stop();
    const stopped = sourceFailure("worker-stopped", `The reader stopped before it had finished this (${reason}).`);
    for (const { ending } of this.#calls.values()) ending.abort(stopped);
    for (const file of this.#files.values()) file.onDeath?.(reason);
  }

  async #send<Value>(
    files: Omit<Envelope, "call">,
    options: CallOptions,
    post: (envelope: Envelope) => Promise<Outcome<Value>>,
  ): Promise<Value> {
    options.signal?.throwIfAborted();
    if (!this.alive) throw sourceFailure("worker-stopped", "The reader has stopped.");
    const call = this.#nextCall++;
    const ending = new AbortController();
    const abort = () => ending.abort(options.signal?.reason);
    const aborted = new Promise<never>((_, reject) => {
      ending.signal.onabort = () => reject(ending.signal.reason);
    });
    options.signal?.addEventListener("abort", abort);
    this.#calls.set(call, { options, ending });
    try {
      const outcome = await Promise.race([aborted, post({ ...files, call })]);
      if ("fault" in outcome && outcome.crash) this.stop(outcome.crash);
      return valueIn(outcome);
    } finally {
      if (ending.signal.aborted && this.alive) void this.#thread.server.cancel(call);
      this.#calls.delete(call);
      options.signal?.removeEventListener("abort", abort);
      ending.abort(null);
    }
  }
}
