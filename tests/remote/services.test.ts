// What particular services do, on loopback stand-ins written from their documentation and clients.
import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openSource } from "../../lib/http/open-source.ts";
import { type Environment, parseLines, scratchFile, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import { type Answer, startStandIn } from "./stand-ins.ts";

const sorted = fixture("samples/sorted");
const body = readFileSync(sorted.path);

async function expectRows(address: string, env: Environment): Promise<void> {
  const { code, stdout, stderr } = await underlay(["rows", address, "--json"], env);
  expect(code, stderr).toBe(0);
  expect(parseLines(stdout)).toEqual(sorted.manifest.rows);
}

afterEach(() => vi.unstubAllGlobals());

test("a GitHub link to a file in LFS is read from the media host", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize ${body.length}\n`;
  await using raw = await RangeServer.start(Buffer.from(pointer));
  await using media = await RangeServer.start(body);
  const origins: Record<string, string> = {
    "raw.githubusercontent.com": raw.origin,
    "media.githubusercontent.com": media.origin,
  };
  const real = fetch;
  vi.stubGlobal("fetch", (address: string, init: RequestInit) => {
    const { host, pathname } = new URL(address);
    return real(new URL(pathname, origins[host]), init);
  });
  expect((await openSource("https://github.com/owner/name/blob/main/a.parquet")).size).toBe(body.length);
  expect(media.log[0]?.url).toBe("/media/owner/name/main/a.parquet");
});

describe("Hugging Face", () => {
  test("a redirect that is signed for one range is replaced once, and each range then takes one request", async () => {
    const object = padded(sorted, 1_000_000);
    await using store = await RangeServer.start(object, {
      refuse({ url, headers }) {
        const policy = new URLSearchParams(url?.split("?")[1]).get("Policy")!.replaceAll("_", "=");
        const expected = JSON.parse(atob(policy)).Statement[0].Condition.ByteRange?.ExpectedHeader;
        return expected && expected !== headers.range ? { status: 403, body: "Auth failed: invalid range" } : null;
      },
    });
    using hub = await startStandIn((_, { range }) => {
      const policy = JSON.stringify({
        Statement: [{ Condition: range ? { ByteRange: { ExpectedHeader: range } } : {} }],
      });
      return { status: 302, headers: { location: `${store.url}?Policy=${btoa(policy).replaceAll("=", "_")}` } };
    });
    const source = await openSource(`${hub.origin}/datasets/owner/name/resolve/main/a.parquet`);
    const read = (start: number) => source.read({ start, end: start + 9, phase: "data", why: "test" }, { round: 1 });
    const starts = [0, 100, 200, 300];
    expect((await Promise.all(starts.map(read))).map(Buffer.from)).toEqual(
      starts.map((at) => object.subarray(at, at + 9)),
    );
    await read(400);
    expect(hub.log).toHaveLength(2);
    expect(store.log.map(({ status }) => status)).toEqual([206, 200, 206, 206, 206, 206, 206]);
  });

  test("a bucket is read and listed", async () => {
    const answers: Record<string, Answer> = {
      "/buckets/owner/name/resolve/t%2Fa.parquet": { body },
      "/api/buckets/owner/name/tree/t%2F": { body: [{ type: "file", path: "t/a.parquet", size: body.length }] },
    };
    using hub = await startStandIn(
      ({ pathname }) => answers[pathname] ?? (pathname.startsWith("/api/buckets/") ? { body: [] } : { status: 404 }),
    );
    for (const key of ["t/a.parquet", "t/"])
      await expectRows(`hf://buckets/owner/name/${key}`, { HF_ENDPOINT: hub.origin });
  });

  test.for<[number, Record<string, string>, RegExp]>([
    [401, { "x-error-code": "GatedRepo" }, /is gated.*Accept its terms.*HF_TOKEN/],
    [401, { "x-error-code": "RepoNotFound" }, /repository of .* does not exist, or is private/],
    [404, { "x-error-code": "RevisionNotFound" }, /no such branch/],
    [429, { ratelimit: '"resolvers";r=0;t=125' }, /pause of 2 min 5 s/],
  ])("HTTP %i with %j is explained", async ([status, headers, message]) => {
    using hub = await startStandIn(() => ({ status, headers }));
    const outcome = await underlay(["schema", "hf://datasets/owner/name/a.parquet"], { HF_ENDPOINT: hub.origin });
    expect(outcome).toMatchObject({ code: 3, stderr: expect.stringMatching(message) });
  });
});

describe("S3", () => {
  const address = "s3://bucket/a.parquet";
  const keys = { AWS_ACCESS_KEY_ID: "dummy", AWS_SECRET_ACCESS_KEY: "dummy" };

  test.for<[string, string, (query: URLSearchParams) => boolean]>([
    ["AWS_REQUEST_PAYER", "requester", (query) => query.get("x-amz-request-payer") === "requester"],
    ["AWS_NO_SIGN_REQUEST", "yes", (query) => !query.has("X-Amz-Signature")],
  ])("a refusal names %s, which then gets in", async ([name, value, isAllowed]) => {
    using store = await startStandIn(({ searchParams }) => (isAllowed(searchParams) ? { body } : { status: 403 }));
    const env = { ...keys, AWS_ENDPOINT_URL: store.origin };
    expect((await underlay(["schema", address], env)).stderr).toContain(`${name}=${value}`);
    await expectRows(address, { ...env, [name]: value });
  });

  test("addressing_style = virtual puts the bucket in the host", async () => {
    // The stand-in is the proxy, so the host's name is never looked up.
    await using proxy = await RangeServer.start(body);
    const AWS_CONFIG_FILE = scratchFile("config", "[default]\ns3 =\n  addressing_style = virtual\n");
    await expectRows(address, {
      ...keys,
      AWS_CONFIG_FILE,
      AWS_ENDPOINT_URL: proxy.origin.replace("127.0.0.1", "localhost"),
      HTTP_PROXY: proxy.origin,
    });
    expect(proxy.log[0]?.url).toMatch(/^http:\/\/bucket\.localhost:\d+\/a\.parquet\?/);
  });
});

test.for(["az://account.blob.core.windows.net", "abfss://account.dfs.core.windows.net"])(
  "%s/CONTAINER is read and listed",
  async (start) => {
    const blob = `<Blob><Name>t/a.parquet</Name><Properties><Content-Length>${body.length}</Content-Length></Properties></Blob>`;
    using service = await startStandIn(({ pathname, searchParams }) => {
      if (decodeURIComponent(pathname) === "/account/box/t/a.parquet") return { body };
      if (pathname !== "/account/box") return { status: 404 };
      const blobs = "t/a.parquet".startsWith(searchParams.get("prefix") ?? "") ? blob : "";
      return { body: `<EnumerationResults><Blobs>${blobs}</Blobs><NextMarker/></EnumerationResults>` };
    });
    const env = { AZURE_STORAGE_SERVICE_ENDPOINT: `${service.origin}/account` };
    for (const key of ["/t/a.parquet", "/t/", ""]) await expectRows(`${start}/box${key}`, env);
  },
);
