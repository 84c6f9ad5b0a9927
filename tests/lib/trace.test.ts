import { expect, test } from "vitest";
import { chromeTrace, type TracedRequest } from "../../lib/trace.ts";

const request = (connection: number, start_us: number, end_us: number): TracedRequest => ({
  ...{ method: "GET", start: 100, end: 200, phase: "data", round: 1, why: "page 0" },
  ...{ connection, start_us, end_us },
});

const { traceEvents } = JSON.parse(
  JSON.stringify(
    chromeTrace([
      { title: "plan", requests: [request(0, 0, 500), request(1023, 200, 900), request(0, 500, 700)] },
      { title: "measured", requests: [request(0, 10, 650)] },
    ]),
  ),
) as { traceEvents: { ph: string; name: string; pid: number; tid?: number; args: { name?: string } }[] };

const nameOf = (kind: string, key: "pid" | "tid", id?: number) =>
  traceEvents
    .filter((event) => event.ph === "M" && event.name === kind && event[key] === id)
    .map(({ args }) => args.name);

test("a request is a complete event in microseconds, on a named thread whose id no other process uses", () => {
  const slices = traceEvents
    .filter(({ ph }) => ph === "X")
    .map((event) => ({
      ...event,
      names: [...nameOf("process_name", "pid", event.pid), ...nameOf("thread_name", "tid", event.tid)],
    }));
  expect(slices).toMatchObject([
    { names: ["plan", "connection 1"], ts: 0, dur: 500, name: "page 0", cat: "data", args: { range: "bytes=100-199" } },
    { names: ["plan", "connection 1024"], ts: 200, dur: 700 },
    { names: ["plan", "connection 1"], ts: 500, dur: 200 },
    { names: ["measured", "connection 1"], ts: 10, dur: 640 },
  ]);
  expect(slices.flatMap(({ pid, tid }) => [pid, tid])).not.toContain(0);
});

test("a failed request says so in its arguments", () => {
  const requests = [{ ...request(0, 0, 5), state: "failed", error: "HTTP 503" } as const];
  expect(chromeTrace([{ title: "measured", requests }]).traceEvents.at(-1)?.args).toMatchObject({
    state: "failed",
    error: "HTTP 503",
  });
});
