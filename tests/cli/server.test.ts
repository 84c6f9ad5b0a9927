import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openSource } from "../../lib/http/open-source.ts";
import type { Source } from "../../lib/source.ts";
import { type Served, scratchFile, serve, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";

const bytes = padded(fixture("samples/tiny"), 200_000);

/** As the page does. */
const openRelayed = ({ url }: Served) => openSource("./source", { base: url });
const readStart = (source: Source) =>
  source.read({ start: 0, end: 99, phase: "data", why: "" }, { round: 1 }).then(Buffer.from);

describe("serving a local file", () => {
  let served: Served;
  let token: string;
  const path = scratchFile("räkning.parquet", bytes);
  beforeAll(async () => {
    served = await serve([path]);
    token = new URL(served.url).pathname.replaceAll("/", "");
  });
  afterAll(() => served[Symbol.asyncDispose]());

  /** Unlike fetch, sends the path and the Host header as given. */
  async function statusOf(options: RequestOptions): Promise<number | undefined> {
    const [response] = (await once(request(served.url, options).end(), "response")) as [IncomingMessage];
    return response.resume().statusCode;
  }

  test("prints a loopback address with a token of its own", async () => {
    await using other = await serve([]);
    expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/#src=\.\/source$/);
    expect(other.url).toMatch(/\/[0-9a-f]{32}\/$/);
    expect(other.url).not.toContain(token);
    expect((await fetch(other.sourceUrl)).status).toBe(404);
  });

  test("sends the page under a strict policy, and lets no other origin read", async () => {
    const { headers, status } = await fetch(served.url);
    expect([status, headers.get("content-type")]).toEqual([200, expect.stringContaining("text/html")]);
    expect(headers.get("content-security-policy")).toMatch(/default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
    expect(headers.get("content-security-policy")).not.toMatch(/'unsafe-/);
    expect(headers.get("referrer-policy")).toBe("no-referrer");
    expect((await fetch(served.sourceUrl, { method: "HEAD" })).headers.has("access-control-allow-origin")).toBe(false);
  });

  test("refuses another host name, a wrong token and other methods", async () => {
    expect(await statusOf({ headers: { host: "localhost:9" } })).toBe(200);
    expect(await statusOf({ headers: { host: "example.com" } })).toBe(403);
    expect(await statusOf({ headers: { host: "localhost.example.com" } })).toBe(403);
    for (const path of ["/", "/source", `/${"0".repeat(32)}/source`]) expect(await statusOf({ path })).toBe(404);
    expect(await statusOf({ method: "POST", path: `/${token}/source` })).toBe(405);
  });

  test.each(["../cli/underlay.js", "%2e%2e/cli/underlay.js", "..%2f..%2fpackage.json", "%", "%00"])(
    "has no %s",
    async (path) => {
      expect(await statusOf({ path: `/${token}/${path}` })).toBe(404);
    },
  );

  test.each([
    ["bytes=4-9", 206, bytes.subarray(4, 10)],
    ["bytes=-4", 206, Buffer.from("PAR1")],
    [`bytes=${bytes.length - 4}-99999999999`, 206, Buffer.from("PAR1")],
    [`bytes=${bytes.length}-`, 416, Buffer.alloc(0)],
    ["bytes=9-4", 416, Buffer.alloc(0)],
    ["bytes=0-1,4-5", 416, Buffer.alloc(0)],
  ])("answers %s with %i", async (range, status, body) => {
    const response = await fetch(served.sourceUrl, { headers: { range } });
    expect([response.status, Buffer.from(await response.arrayBuffer())]).toEqual([status, body]);
  });

  test("says when its port is taken", async () => {
    const outcome = await underlay(["open", "--no-browser", "--port", new URL(served.url).port]);
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("is in use") });
  });

  test("tells the page the name, never mixes versions, and serves a new one on reloading", async () => {
    const before = await openRelayed(served);
    expect(before).toMatchObject({ name: path, size: bytes.length, remote: false });
    const changed = Buffer.alloc(150_000, 7);
    writeFileSync(path, changed);
    await expect(readStart(before)).rejects.toThrow(`${path} changed`);
    expect(await readStart(await openRelayed(served))).toEqual(changed.subarray(0, 99));
    await expect(readStart(before)).rejects.toThrow(`${path} changed`);
  });
});

test("a remote object is relayed without its signature, and with the store's refusals", async () => {
  await using store = await RangeServer.start(bytes, { cors: "none" });
  await using served = await serve([`${store.url}?Signature=SECRET`]);
  const source = await openRelayed(served);
  expect(source).toMatchObject({ name: store.url, size: bytes.length, remote: true });
  expect(store.log).toHaveLength(1);
  expect(await readStart(source)).toEqual(bytes.subarray(0, 99));
  expect(JSON.stringify([served.url, ...(await fetch(served.sourceUrl, { method: "HEAD" })).headers])).not.toContain(
    "SECRET",
  );
  store.behaviour.refuse = () => ({ status: 404 });
  await expect(readStart(source)).rejects.toThrow(`${store.url} does not exist`);
});

test("--keys reach the page with the source, not in its address", async () => {
  const { path, keysPath } = fixture("cases/encrypted-uniform");
  await using served = await serve([path, "--keys", keysPath]);
  expect((await openRelayed(served)).keys).toEqual(JSON.parse(readFileSync(keysPath, "utf8")));
  expect(served.url).toMatch(/#src=\.\/source$/);
});

test("a source that cannot be read is reported before anything is served", async () => {
  expect(await underlay(["absent.parquet", "--no-browser"])).toMatchObject({ code: 3, stdout: "" });
});
