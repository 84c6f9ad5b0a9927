import { expose, type Remote, transfer } from "comlink";
import brotliDictionaryUrl from "#core/brotli-dictionary.bin?url";
import type { MeasuredRequest, Source } from "../../lib/index.ts";
import {
  BlobSource,
  type CallOptions,
  failure,
  faultOf,
  loadCore,
  openSource,
  Session,
  sourceFailure,
  Traffic,
} from "../../lib/index.ts";
import type { Attachment, CallEvent, Envelope, Listener, Outcome, SourceInfo } from "./messages.ts";
import { type TaskName, tasks } from "./tasks.ts";

const reportEveryMs = 80;
const measuredLogCapacity = 200_000;

const core = loadCore({
  brotliDictionary() {
    const request = new XMLHttpRequest();
    request.open("GET", brotliDictionaryUrl, false);
    request.responseType = "arraybuffer";
    request.send();
    return new Uint8Array(request.response);
  },
});
const sessions = new Map<number, Session>();
const calls = new Map<number, AbortController>();
let page: Remote<Listener>;

function sessionOf(id: number): Session {
  const session = sessions.get(id);
  if (!session) throw failure("misuse", "closed", "The file was closed.");
  return session;
}

function watchedTraffic(session: number, from: Attachment): Traffic {
  const traffic = new Traffic(from.kind === "fresh" ? measuredLogCapacity : undefined);
  const pending = new Set<MeasuredRequest>();
  let due = false;
  const reportSoon = () => {
    if (!due) setTimeout(report, reportEveryMs);
    due = true;
  };
  const report = () => {
    due = false;
    // The totals count a request's bytes when it ends, but a long download should show as it arrives.
    const bytes = [...pending].reduce((sum, request) => sum + request.bytes, traffic.totals.bytes);
    void page.onTraffic(session, from.kind === "fresh" ? from.of : session, { ...traffic.totals, bytes });
    if (pending.size > 0) reportSoon();
  };
  traffic.subscribe((request) => {
    if (request.state === "pending") pending.add(request);
    else pending.delete(request);
    reportSoon();
  });
  return traffic;
}

async function sourceFor(id: number, from: Attachment, { signal, onProgress }: CallOptions): Promise<Source> {
  const traffic = watchedTraffic(id, from);
  switch (from.kind) {
    case "file":
      return new BlobSource(from.file, from.file.name, { traffic });
    case "fresh":
      return sessionOf(from.of).source.reopen({ discovery: from.discovery, tail: from.tail, traffic, signal });
    case "sample": {
      const response = await fetch(from.url, { signal }).catch(() => null);
      if (!response?.ok) throw sourceFailure("unreachable", `The sample ${from.name} could not be fetched.`);
      return new BlobSource(await response.blob(), from.name, { traffic });
    }
    case "url": {
      const onDownload = (done: number) => onProgress?.({ what: "Downloading", done, total: 0 });
      return openSource(from.address, { base: from.base, download: from.download, onDownload, traffic, signal });
    }
  }
}

/** Runs `work` with options that forward its events, all of which arrive before its outcome does. */
async function serve<Value>(envelope: Envelope, work: (options: CallOptions) => Promise<Value>) {
  const controller = new AbortController();
  let delivered: Promise<unknown> | undefined;
  let reportedAt = 0;
  const send = (event: CallEvent, buffers: ArrayBuffer[] = []) => {
    delivered = page.onCall(envelope.call, transfer(event, buffers));
    return delivered;
  };
  const options: CallOptions = {
    signal: controller.signal,
    onProgress(progress) {
      if (performance.now() - reportedAt < reportEveryMs) return;
      reportedAt = performance.now();
      void send({ type: "progress", progress });
    },
    onLines: envelope.lines ? (lines) => send({ type: "lines", lines }) : undefined,
    onBulk: envelope.bulk ? (bytes) => send({ type: "bulk", bytes }, [bytes.buffer]) : undefined,
    onFault: (fault) => void send({ type: "fault", fault }),
    onWarning: (warning) => void send({ type: "warning", warning }),
    confirm: async (cost) => (await send({ type: "cost", cost })) === true,
  };
  calls.set(envelope.call, controller);
  const outcome: Outcome<Value> = await work(options).then((value) => ({ value }), outcomeOfError);
  calls.delete(envelope.call);
  await delivered;
  return outcome;
}

function outcomeOfError(error: unknown): Outcome<never> {
  const fault = faultOf(error);
  // A trap, or a stack that overflowed, leaves the module in no state to go on.
  const isCrash =
    error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && fault.kind === "internal");
  return isCrash ? { crash: error.message } : { fault };
}

const api = {
  /** Resolves once the worker holds the lock `name`, whose release tells the page that the worker is gone. */
  connect(listener: Listener, name: string): Promise<void> {
    page = listener as unknown as Remote<Listener>;
    return new Promise((held) => navigator.locks?.request(name, () => new Promise(() => held())));
  },

  attach: (envelope: Envelope, from: Attachment): Promise<Outcome<SourceInfo>> =>
    serve(envelope, async (options) => {
      const source = await sourceFor(envelope.session, from, options);
      const session = new Session(await core, source);
      if (options.signal?.aborted) session.close();
      else sessions.set(envelope.session, session);
      return { id: session.id, name: source.name, size: source.size, remote: source.remote, notes: source.notes };
    }),

  run: (envelope: Envelope, name: TaskName, params: unknown): Promise<Outcome<unknown>> =>
    serve<unknown>(envelope, async (options) =>
      tasks[name]({ session: sessionOf(envelope.session), options }, params as never),
    ),

  cancel(call: number): void {
    calls.get(call)?.abort();
  },

  close(session: number): void {
    sessions.get(session)?.close();
    sessions.delete(session);
  },
};

export type WorkerApi = typeof api;

expose(api);
