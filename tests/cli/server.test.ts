import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openSource } from "../../lib/http/open-source.ts";
import { readRelayHeader } from "../../lib/http/relay-headers.ts";
import type { Source } from "../../lib/source.ts";
import { type Served, scratch, scratchFile, serve, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import { writeDelta, writeFile } from "../support/tables.ts";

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

describe("serving a table", () => {
  const tiny = readFileSync(fixture("samples/tiny").path);
  const ask = ({ url }: Served, route: string, path: string) =>
    fetch(new URL(`table/${route}?${new URLSearchParams({ path })}`, url));
  const bodyOf = async (response: Response) => Buffer.from(await response.arrayBuffer());
  const listed = async (served: Served, folder: string) =>
    ((await (await ask(served, "list", folder)).json()) as { path: string }[]).map(({ path }) => path);

  async function expectRefused(served: Served, paths: string[]): Promise<void> {
    for (const path of paths) {
      for (const route of ["read", "ranges"]) {
        const { headers } = await ask(served, route, path);
        expect(readRelayHeader(headers, "underlay-fault")?.code, `${route} ${path}`).toBe("outside-table");
      }
    }
  }

  test("gives the files that were named, and nothing beside or above them", async () => {
    for (const path of ["day=1/a.parquet", "day=1/b.parquet", "day=1/notes.txt", "day=2/a.parquet", "metadata/own.txt"])
      writeFile(`lake/${path}`, tiny);
    const outside = scratchFile("outside.parquet", tiny);
    await using served = await serve(["lake/day=1/a*", "--sample", "1"]);
    expect(served.url).toMatch(/\/#table=relay&subset=1$/);
    expect(await bodyOf(await ask(served, "ranges", "day=1/a.parquet"))).toEqual(tiny);
    expect(await listed(served, "day=1/")).toEqual(["day=1/a.parquet"]);
    for (const folder of ["", "day=2/", "metadata/", "../", "/"]) expect(await listed(served, folder)).toEqual([]);
    const others = ["day=1/b.parquet", "day=1/notes.txt", "day=2/a.parquet", "metadata/own.txt"];
    await expectRefused(served, [...others, "../outside.parquet", "day=1/../day=2/a.parquet", outside, ""]);
    expect((await fetch(new URL("/table", served.url))).status).toBe(404);
  });

  test("gives a log, and only the files that are live at the chosen version", async () => {
    await using served = await serve([writeDelta("delta", (add) => [[add(0)], [add(1)]]), "--at-version", "0"]);
    const [first = ""] = await listed(served, "_delta_log/");
    expect(await bodyOf(await ask(served, "read", first))).toEqual(readFileSync(join(scratch, "delta", first)));
    expect((await ask(served, "ranges", "0.parquet")).status).toBe(200);
    await expectRefused(served, ["1.parquet", "2.parquet", "_delta_log/../1.parquet", "_delta_log/..\\1.parquet"]);
  });

  test("closes idle files, and still notices that one has changed", async () => {
    for (let number = 0; number < 100; number++) writeFile(`many/${number}.parquet`, tiny);
    await using served = await serve(["many"]);
    const open = (number: number) => openSource(`table/ranges?path=${number}.parquet`, { base: served.url, tail: 8 });
    const first = await open(0);
    for (let number = 1; number < 100; number++) await open(number);
    // Had it stayed open, the first file's descriptor would now have failed with "deleted or replaced".
    rmSync(join(scratch, "many/0.parquet"));
    writeFile("many/0.parquet", Buffer.alloc(tiny.length, 7));
    await expect(readStart(first)).rejects.toThrow("many/0.parquet changed");
    expect(await readStart(await open(0))).toEqual(Buffer.alloc(99, 7));
  });
});
