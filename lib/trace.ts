import type { TracedRequest } from "./protocol.ts";

/** What goes over the wire: the last byte is included. */
export function rangeHeader({ method, start, end }: Pick<TracedRequest, "method" | "start" | "end">, suffix = false) {
  if (method === "HEAD") return "HEAD";
  return suffix ? `bytes=-${end - start}` : `bytes=${start}-${end - 1}`;
}

/** Chrome's trace event format, which Perfetto opens: a process for each timeline, a thread for each connection. */
export function chromeTrace(timelines: { title: string; requests: TracedRequest[] }[]) {
  const traceEvents = timelines.flatMap(({ title, requests }, index) => {
    const pid = index + 1;
    // Perfetto takes thread 0 for the system's idle thread, and a thread's id for unique.
    const tid = (connection: number) => pid * 10_000 + connection + 1;
    return [
      { ph: "M", pid, name: "process_name", args: { name: title } },
      ...[...new Set(requests.map(({ connection }) => connection))].map((connection) => ({
        ph: "M",
        pid,
        tid: tid(connection),
        name: "thread_name",
        args: { name: `connection ${connection + 1}` },
      })),
      ...requests.map((request) => ({
        ph: "X",
        pid,
        tid: tid(request.connection),
        name: request.why,
        cat: request.phase,
        ts: request.start_us,
        dur: request.end_us - request.start_us,
        args: {
          range: rangeHeader(request),
          bytes: request.end - request.start,
          round: request.round,
          state: request.state,
          error: request.error ?? undefined,
        },
      })),
    ];
  });
  return { displayTimeUnit: "ms", traceEvents };
}
