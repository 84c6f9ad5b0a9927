import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { calibrate } from "../../lib/calibrate.ts";
import { openSource } from "../../lib/http/open-source.ts";
import type { Source } from "../../lib/source.ts";
import { Traffic } from "../../lib/traffic.ts";
import { fixture, padded } from "../support/manifests.ts";
import { type Behaviour, RangeServer, WORKABLE_BEHAVIOURS } from "../support/range-server.ts";

const large = padded(fixture("samples/sorted"), 1_000_000);
const objects = {
  large,
  tiny: readFileSync(fixture("samples/tiny").path),
  "cut-off": large.subarray(0, 700_001),
  empty: Buffer.alloc(0),
};

async function read(source: Source, start: number, end: number, signal?: AbortSignal): Promise<Buffer> {
  return Buffer.from(await source.read({ start, end, phase: "data", why: "test" }, { round: 9, signal }));
}

const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => expect.unreachable(),
    (error) => error.fault,
  );

describe.each(Object.entries(WORKABLE_BEHAVIOURS))("with %s", (_, behaviour) => {
  test.concurrent.for(Object.entries(objects))(
    "the %s object has its size and bytes",
    async ([, object], { expect }) => {
      for (const discovery of [undefined, "head"] as const) {
        await using server = await RangeServer.start(object, behaviour);
        const source = await openSource(server.url, { discovery });
        const { size } = source;
        expect(size).toBe(object.length);
        for (const [start, end] of [
          [0, 100],
          [300, 30_000],
          [size - 70_000, size],
          [size - 1, size],
        ] as const) {
          const span = [Math.max(0, start), Math.min(size, end)] as const;
          if (span[0] < span[1]) expect((await read(source, ...span)).equals(object.subarray(...span))).toBe(true);
        }
      }
    },
  );
});

describe("the opening", () => {
  test.each([
    [{}, ["GET bytes=-65536"]],
    [{ discovery: "suffix", tail: 8 }, ["GET bytes=-8"]],
    [{ discovery: "head", tail: 8 }, ["HEAD undefined", `GET bytes=${large.length - 8}-${large.length - 1}`]],
  ] as const)("with %j asks only %j, which also serves the tail", async (options, requests) => {
    await using server = await RangeServer.start(large);
    const source = await openSource(server.url, options);
    expect((await read(source, large.length - 4, large.length)).toString()).toBe("PAR1");
    expect(server.log.map(({ method, headers }) => `${method} ${headers.range}`)).toEqual(requests);
    expect(source.traffic.totals).toMatchObject({ requests: requests.length, bytes: server.bytesSent });
    expect(source.traffic.requests.at(-1)).toMatchObject({ end: large.length, round: requests.length - 1 });
  });

  test("of a reopened source with a known size asks nothing", async () => {
    await using server = await RangeServer.start(large);
    const again = await (await openSource(server.url)).reopen({ discovery: "known" });
    expect([again.size, again.traffic.totals.requests, server.log.length]).toEqual([large.length, 0, 1]);
  });

  test("sends a password as a header, not past a redirect, and keeps it out of the name", async () => {
    await using server = await RangeServer.start(large, { redirectUses: 9 });
    const source = await openSource(server.url.replace("//", "//me:p%40ss@"));
    await read(source, 0, 10);
    expect(source.name).toBe(server.url);
    expect(server.log.map(({ headers }) => headers.authorization)).toEqual([
      `Basic ${btoa("me:p@ss")}`,
      undefined,
      undefined,
    ]);
  });
});

describe("a server that sends only whole objects", () => {
  const huge = padded(fixture("samples/tiny"), 64_000_000);

  test("is stopped, and the download offered with its size", async () => {
    await using server = await RangeServer.start(huge, { ranges: "ignored" });
    expect(await failureOf(openSource(server.url))).toMatchObject({
      code: "no-ranges",
      download: { size: huge.length },
    });
    expect(server.bytesSent).toBeLessThan(huge.length / 2);
  });

  test.each(["ignored", "gzipped"] as const)("(%s) is downloaded on request", async (ranges) => {
    await using server = await RangeServer.start(large, { ranges });
    expect(await failureOf(openSource(server.url))).toMatchObject({ code: "no-ranges" });
    const source = await openSource(server.url, { download: true });
    expect((await read(source, 0, source.size)).equals(large)).toBe(true);
  });

  test("has a small object kept, and says so", async () => {
    const small = padded(fixture("samples/tiny"), 100_000);
    await using server = await RangeServer.start(small, { ranges: "ignored" });
    const source = await openSource(server.url);
    expect(await read(source, 4, 99)).toEqual(small.subarray(4, 99));
    expect(source.notes).toEqual([expect.stringContaining("all 101 KB were downloaded")]);
    expect(server.log).toHaveLength(1);
  });
});

test.concurrent.for<Behaviour>([
  { surplus: 3 },
  { surplus: -3 },
  { surplus: 3, chunked: true },
  { surplus: -3, chunked: true },
])("a 206 that disagrees with its Content-Range (%j) is the server's fault", async (behaviour, { expect }) => {
  await using server = await RangeServer.start(large);
  const source = await openSource(server.url);
  server.behaviour = behaviour;
  const fault = { kind: "source", code: "bad-range", message: expect.stringContaining("bytes 100-199/") };
  expect(await failureOf(read(source, 100, 200))).toMatchObject(fault);
  const readTail = (opened: Source) => read(opened, opened.size - 8, opened.size);
  expect(await failureOf(openSource(server.url).then(readTail))).toMatchObject({ kind: "source", code: "bad-range" });
});

describe("a replaced object", () => {
  test.each<Behaviour>([{}, { ignoresIfMatch: true }, { etag: "absent" }, { etag: "absent", contentRange: "absent" }])(
    "of the same size is noticed with %j",
    async (behaviour) => {
      await using server = await RangeServer.start(large, behaviour);
      const source = await openSource(server.url);
      server.replace(Buffer.alloc(large.length));
      expect(await failureOf(read(source, 0, 100))).toMatchObject({ kind: "source", code: "changed" });
      expect(source.notes).toHaveLength(behaviour.etag ? 1 : 0);
    },
  );

  test("is not spliced onto the first half of a cut body", async () => {
    await using server = await RangeServer.start(large, { mishaps: [null, "cut"], ignoresIfMatch: true });
    const source = await openSource(server.url);
    source.traffic.subscribe(({ state }) => state === "failed" && server.replace(Buffer.alloc(large.length)));
    expect(await failureOf(read(source, 0, 100_000))).toMatchObject({ code: "changed" });
  });
});

describe("retries", () => {
  test.concurrent.for(["stall", "silence"] as const)("follow a %s", async (mishap, { expect }) => {
    await using server = await RangeServer.start(large, { mishaps: [null, mishap] });
    const source = await openSource(server.url);
    expect(await read(source, 0, 1000)).toEqual(large.subarray(0, 1000));
    expect(source.traffic.requests.slice(1)).toMatchObject([
      { state: "failed", error: "stalled" },
      { why: "retry 1: test" },
    ]);
  });

  test("never take a cut error page for the range", async () => {
    await using server = await RangeServer.start(large);
    const source = await openSource(server.url);
    const cutPage = { status: 503, body: "<html>", headers: { "content-length": "99", connection: "close" } };
    server.behaviour.refuse = () => (server.log.length === 2 ? cutPage : null);
    expect(await read(source, 0, 1000)).toEqual(large.subarray(0, 1000));
  });

  test("are bounded, and all logged", async () => {
    await using server = await RangeServer.start(large, { mishaps: Array(99).fill(503) });
    const traffic = new Traffic();
    expect((await failureOf(openSource(server.url, { traffic }))).message).toMatch(/HTTP 503.*after 5 attempts/);
    expect(traffic.requests.map(({ error }) => error)).toEqual(Array(5).fill("HTTP 503"));
    expect(server.log).toHaveLength(5);
  });

  test("wait as long as Retry-After says, unless that is too long", async () => {
    await using server = await RangeServer.start(large, { mishaps: [429], retryAfter: "1" });
    await openSource(server.url);
    expect(server.log[1]!.startMs - server.log[0]!.startMs).toBeGreaterThan(990);
    server.behaviour = { mishaps: [429], retryAfter: "300" };
    expect((await failureOf(openSource(server.url))).message).toContain("a pause of 5 min");
  });

  test("can be cancelled", async () => {
    await using server = await RangeServer.start(large, { mishaps: [null, "silence"] });
    const source = await openSource(server.url);
    await expect(read(source, 0, 1000, AbortSignal.timeout(50))).rejects.toMatchObject({ name: "TimeoutError" });
    expect(source.traffic.requests.map(({ state }) => state)).toEqual(["done", "cancelled"]);
  });
});

test.each([
  [403, "", "X-Amz-Signature=SECRET", "refused"],
  [404, "", "token=SECRET", "missing"],
  [401, "", "token=SECRET", "no-credentials"],
  [403, "<Message>Request has expired SECRET</Message>", "sig=SECRET", "expired"],
  [403, "", "X-Amz-Date=20200101T000000Z&X-Amz-Expires=60&X-Amz-Signature=SECRET", "expired"],
  [403, "", "sv=1&se=2020-01-01T00%3A00%3A00Z&sig=SECRET", "expired"],
  [403, "", "Expires=99999999999&Signature=SECRET", "refused"],
])("HTTP %i %s for ?%s is '%s', without the signature", async (status, body, query, code) => {
  await using server = await RangeServer.start(large, { refuse: () => ({ status, body }) });
  const fault = await failureOf(openSource(`${server.url}?${query}`));
  expect(fault).toMatchObject({ kind: "source", code, message: expect.stringContaining(server.url) });
  expect(JSON.stringify(fault)).not.toContain("SECRET");
});

test("calibration finds no better a network than there is, within its budget", async () => {
  await using server = await RangeServer.start(padded(fixture("samples/tiny"), 9_000_000), { delayMs: 30 });
  const source = await openSource(server.url);
  const before = server.bytesSent;
  const found = await calibrate(source);
  expect(found.latency_us).toBeGreaterThan(29_000);
  expect(found.bandwidth).toBeGreaterThan(0);
  expect(found).toMatchObject({ requests: server.log.length - 1, bytes: server.bytesSent - before });
  expect(found.bytes).toBeLessThan(3_300_000);
});
