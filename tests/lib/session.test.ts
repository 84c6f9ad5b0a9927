import { expect, test, vi } from "vitest";
import type { CallOptions } from "../../lib/engine/messages.ts";
import { Session } from "../../lib/engine/session.ts";
import { openSource } from "../../lib/http/open-source.ts";
import type { Cost, Span } from "../../lib/protocol.ts";
import { subtract } from "../../lib/spans.ts";
import { Traffic } from "../../lib/traffic.ts";
import type { Core } from "../../wasm/load.ts";
import { RangeServer } from "../support/range-server.ts";

interface Script {
  rounds: [number, number][][];
  connections?: number;
  cost?: Cost;
}

/** Stands in for the core, to ask for exactly the ranges that a test is about. */
class ScriptedEngine implements Core {
  readonly #jobs: Script[] = [];
  readonly #cached: Span[] = [];
  #reserved = 0;
  add = () => 1;
  start = (_file: number, _other: number, _op: string, request: string) => this.#jobs.push(JSON.parse(request)) - 1;
  cancel = () => {};
  remove = () => {};
  deliver = () => {};
  lend = () => new Uint8Array();
  bulk = () => new Uint8Array();
  commit = (_job: number, _file: number, start: number) =>
    void this.#cached.push({ start, end: start + this.#reserved });

  reserve(length: number): Uint8Array {
    this.#reserved = length;
    return new Uint8Array(length > 6_000_000 ? 0 : length);
  }

  step(job: number): string {
    const { rounds, connections, cost } = this.#jobs[job]!;
    const missing = rounds.map((round) => round.flatMap(([start, end]) => subtract({ start, end }, this.#cached)));
    const ranges = missing
      .find((round) => round.length > 0)
      ?.map((span) => ({ ...span, file: 1, phase: "data", why: "a test" }));
    const step = ranges ? { status: "need", ranges, connections, cost } : { status: "done", result: "done" };
    return JSON.stringify({ ...step, faults: [], warnings: [], subjobs: [] });
  }
}

async function setUp() {
  const server = await RangeServer.start(Buffer.alloc(12_000_000), { delayMs: 100 });
  const session = new Session(new ScriptedEngine(), await openSource(server.url, { tail: 8 }));
  server.log.length = 0;
  const run = (script: Script, options?: CallOptions) => session.call("schema", script as never, options);
  const asked = () => server.log.map(({ headers }) => headers.range).sort();
  return { server, session, run, asked, [Symbol.asyncDispose]: () => server.close() };
}

test.each([1, 4, 16])("a round keeps to %i connections, and fills them", async (connections) => {
  await using it = await setUp();
  const ranges = Array.from({ length: connections + 2 }, (_, index): [number, number] => [index * 10, index * 10 + 5]);
  await it.run({ rounds: [ranges], connections });
  const logged = it.session.traffic.requests.slice(1);
  expect(it.server.maxAtOnce).toBeLessThanOrEqual(connections);
  expect(new Set(logged.map(({ connection }) => connection)).size).toBe(connections);
  expect(logged.map(({ round }) => round)).toEqual(ranges.map(() => 1));
});

test("two calls never fetch the same byte", async () => {
  await using it = await setUp();
  await Promise.all([it.run({ rounds: [[[100, 200]]] }), it.run({ rounds: [[[50, 250]]] })]);
  expect(it.asked()).toEqual(["bytes=100-199", "bytes=200-249", "bytes=50-99"]);
});

test("a call goes on when the call whose read it shares is cancelled", async () => {
  await using it = await setUp();
  const cancelled = it.run({ rounds: [[[0, 100]]] }, { signal: AbortSignal.timeout(20) });
  const other = it.run({ rounds: [[[0, 100]]] });
  await expect(cancelled).rejects.toMatchObject({ name: "TimeoutError" });
  expect(await other).toBe("done");
});

test("closing ends the calls under way", async () => {
  await using it = await setUp();
  const call = it.run({ rounds: [[[0, 100]]] });
  it.session.close();
  await expect(call).rejects.toMatchObject({ name: "AbortError" });
});

test("an announced cost that is declined reads nothing", async () => {
  await using it = await setUp();
  const cost = { what: "walk a chunk", bytes: 9_000_000 };
  const confirm = vi.fn(() => false);
  await expect(it.run({ rounds: [[[0, 10]]], cost }, { confirm })).rejects.toMatchObject({
    fault: { code: "declined" },
  });
  expect(confirm.mock.calls).toEqual([[cost, expect.any(AbortSignal)]]);
  expect(it.asked()).toEqual([]);
});

test("a cost that only adds up is asked about once, before it is passed", async () => {
  await using it = await setUp();
  const sentWhenAsked: number[] = [];
  const confirm = () => sentWhenAsked.push(it.server.bytesSent) > 0;
  await it.run({ rounds: [[[0, 3e6]], [[3e6, 6e6]], [[6e6, 9e6]]] }, { confirm });
  expect(sentWhenAsked).toEqual([3e6]);
});

test("running out of memory is a fault, not a crash", async () => {
  await using it = await setUp();
  await expect(it.run({ rounds: [[[0, 7e6]]] })).rejects.toMatchObject({ fault: { code: "out-of-memory" } });
});

test("the log keeps the latest requests and counts them all", () => {
  const traffic = new Traffic(3);
  for (let start = 0; start < 10; start++) {
    const request = traffic.begin("GET", { start, end: start + 1, phase: "data", why: "" }, 0);
    traffic.finish(Object.assign(request, { bytes: 1 }), "done");
  }
  expect(traffic.requests.map(({ start }) => start)).toEqual([7, 8, 9]);
  expect(traffic.totals).toMatchObject({ requests: 10, bytes: 10, pending: 0 });
});
