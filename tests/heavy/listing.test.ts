// The remote stores run in this process, with a sealed environment and no way past loopback.

import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import { PutObjectCommand } from "@aws-sdk/client-s3";
import { ContainerSASPermissions } from "@azure/storage-blob";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openSource } from "../../lib/http/open-source.ts";
import type * as Library from "../../lib/node/index.ts";
import { remoteStore } from "../../lib/node/remote.ts";
import type { StoredEntry } from "../../lib/table/store.ts";
import { Traffic } from "../../lib/traffic.ts";
import { type Answer, googleStorage, huggingFaceHub, startStandIn } from "../remote/stand-ins.ts";
import { type Environment, SEALED_ENVIRONMENT, scratchFile } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { projectRoot } from "../support/paths.ts";
import { RangeServer, WORKABLE_BEHAVIOURS } from "../support/range-server.ts";
import { startAzure, startS3 } from "../support/stores.ts";

// An import would be rewritten by Vitest.
const { open }: typeof Library = createRequire(import.meta.url)(join(projectRoot, "dist/cli/index.js"));

function setEnvironment(env: Environment): void {
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ ...SEALED_ENVIRONMENT, ...env })) vi.stubEnv(name, value);
  vi.stubEnv("AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED", "true");
}

const realFetch = fetch;
beforeEach(() => {
  vi.stubGlobal("fetch", (url: string, init: RequestInit) => {
    expect(new URL(url).hostname).toBe("127.0.0.1");
    return realFetch(url, init);
  });
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const sorted = fixture("samples/sorted");
const parquet = padded(sorted, 300_000);
const ODD_FOLDER = "a b+c=%2F&d/";
const ODD_NAMES = [
  "plain.parquet",
  " two  spaces .parquet",
  "100% %41 %zz.parquet",
  "1+1=2&amp;<x>'\".parquet",
  "what?#part.parquet",
  "räkning/日本語/👩\u200d🔬.parquet",
  "tab\tand\nline.parquet",
  "007",
  `${ODD_FOLDER}inner.parquet`,
];
/** Each has a size of its own. */
const oddFiles = (names: string[]) => Object.fromEntries(names.map((name, index) => [name, padded(sorted, index)]));
const under = (prefix: string, files: Record<string, Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [prefix + name, bytes]));
const neighbours = { "odd-not/a.parquet": parquet, "large.parquet": parquet };
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `part +${index}%.parquet`);
const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);

async function listed(root: string, folder = "", traffic?: Traffic): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for await (const page of (await remoteStore(root)).list(folder, { traffic })) entries.push(...page);
  return entries.sort(byPath);
}

async function expectFailure(work: Promise<unknown>, code: string, message: RegExp): Promise<void> {
  await expect(work).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  await expect(work).rejects.not.toMatchObject({ message: expect.stringMatching(/Signature=|sig=|dummy-secret/) });
}

/** `bucket` holds `files` in "odd/". */
async function expectExactFiles(bucket: string, files: Record<string, Uint8Array>): Promise<void> {
  const expected = Object.entries(files).map(([path, { length }]) => ({ path, size: length }));
  expect(await listed(`${bucket}odd/`)).toEqual(expected.sort(byPath));
  const inner = `odd/${ODD_FOLDER}inner.parquet`;
  expect((await listed(bucket, `odd/${ODD_FOLDER}`)).map(({ path }) => path)).toEqual([inner]);
  expect(await listed(bucket, "absent/")).toEqual([]);

  const store = await remoteStore(`${bucket}odd/`);
  for (const [path, bytes] of Object.entries(files)) {
    const traffic = new Traffic();
    expect(Buffer.from(await store.read(path, { traffic })).equals(bytes), path).toBe(true);
    expect(traffic.requests).toMatchObject([{ phase: "listing", why: `read ${path}`, bytes: bytes.length }]);
    const file = await open(store.inputOf(path), { jobs: 1 });
    expect(file.source).toMatchObject({ name: `${bucket}odd/${path}`, size: bytes.length });
    await file.close();
  }
  await expectFailure(store.read("absent", {}), "missing", /odd\/absent does not exist/);
}

async function expectTwoPages(root: string, names: string[]): Promise<void> {
  const traffic = new Traffic();
  expect((await listed(root, "", traffic)).map(({ path }) => path)).toEqual(names.toSorted());
  // On a busy machine, a store may be so slow to begin a long page that it is asked again.
  expect(traffic.requests.filter(({ error }) => error !== "stalled")).toMatchObject(
    [1, 2].map((page) => ({
      phase: "listing",
      why: expect.stringContaining(`list ${root}, page ${page}`),
      state: "done",
    })),
  );
}

async function inBatches(names: string[], put: (name: string) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < names.length; at += 20) await Promise.all(names.slice(at, at + 20).map(put));
}

describe("SeaweedFS", () => {
  const files = oddFiles([...ODD_NAMES, "bell\u0007 and return\r.parquet"]);
  const many = numbered(1003);
  let s3: Awaited<ReturnType<typeof startS3>>;
  const signIn = ({ accessKeyId, secretAccessKey } = s3.credentials) =>
    setEnvironment({
      AWS_ENDPOINT_URL: s3.endpoint,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
    });
  beforeAll(async () => {
    s3 = await startS3({ ...under("odd/", files), ...neighbours, "odd/marker/": Buffer.alloc(0) });
    await inBatches(many, (name) =>
      s3.client.send(new PutObjectCommand({ Bucket: "public", Key: `many/${name}`, Body: Buffer.alloc(0) })),
    );
  });
  afterAll(() => s3?.stop());

  test("lists, reads and opens odd keys exactly", () => {
    signIn();
    return expectExactFiles("s3://private/", files);
  });

  test("lists more than a page", () => {
    signIn();
    return expectTwoPages("s3a://public/many/", many);
  });

  test("lists a public bucket with no credentials, and says when they are needed", async () => {
    setEnvironment({ AWS_ENDPOINT_URL: s3.endpoint });
    await expectTwoPages("s3://public/many/", many);
    await expectExactFiles("s3://public/", files);
    await expectFailure(listed("s3://private/"), "no-credentials", /s3:ListBucket.*AWS_PROFILE/);
  });

  test("names a missing bucket and a missing permission", async () => {
    signIn();
    await expectFailure(listed("s3://absent/a/"), "missing", /^The bucket of s3:\/\/absent\/a\/ does not exist/);
    signIn(s3.reader);
    await expectFailure(listed("s3://private/"), "refused", /AccessDenied.*list permission \(s3:ListBucket\)/);
    expect(await (await remoteStore("s3://private/")).read("large.parquet", {})).toHaveLength(parquet.length);
  });
});

describe("Azurite", () => {
  const files = oddFiles(ODD_NAMES);
  const many = numbered(5003);
  let azure: Awaited<ReturnType<typeof startAzure>>;
  const signIn = (env: Environment) =>
    setEnvironment({ AZURE_STORAGE_ACCOUNT: azure.account, AZURE_STORAGE_SERVICE_ENDPOINT: azure.endpoint, ...env });
  const sas = async (permissions: string) => {
    const terms = {
      permissions: ContainerSASPermissions.parse(permissions),
      expiresOn: new Date(Date.now() + 3_600_000),
    };
    return {
      AZURE_STORAGE_SAS_TOKEN: new URL(await azure.client.getContainerClient("private").generateSasUrl(terms)).search,
    };
  };
  beforeAll(async () => {
    azure = await startAzure({ ...under("odd/", files), ...neighbours, "odd/marker/": Buffer.alloc(0) });
    await azure.client
      .getContainerClient("private")
      .uploadBlockBlob("odd/folder", "", 0, { metadata: { hdi_isfolder: "true" } });
  });
  afterAll(() => azure?.stop());

  test("lists, reads and opens odd names exactly, with a key, a SAS token or nothing", async () => {
    setEnvironment({ AZURE_STORAGE_CONNECTION_STRING: azure.connection });
    await expectExactFiles("az://private/", files);
    signIn(await sas("rl"));
    await expectExactFiles(`abfss://private@${azure.account}.dfs.core.windows.net/`, files);
    signIn({});
    await expectExactFiles("az://public/", files);
  });

  // Azurite takes about a minute to make this many blobs.
  test("lists more than a page", { timeout: 600_000 }, async () => {
    const container = azure.client.getContainerClient("many");
    await container.create();
    await inBatches(many, (name) => container.getAppendBlobClient(name).create());
    signIn({ AZURE_STORAGE_KEY: azure.key });
    await expectTwoPages("az://many/", many);
    await container.delete();
  });

  test("names a missing container and a missing permission", async () => {
    signIn({ AZURE_STORAGE_KEY: azure.key });
    await expectFailure(listed("az://absent/"), "missing", /^The container of az:\/\/absent\/ does not exist/);
    signIn(await sas("r"));
    await expectFailure(listed("az://private/"), "refused", /list permission \('l' in a SAS token/);
    signIn({});
    await expectFailure(listed("az://private/"), "no-credentials", /list permission.*az login/);
  });

  async function methodsToOpen(expectedSize: number | undefined): Promise<string[]> {
    signIn({ AZURE_STORAGE_KEY: azure.key });
    const sent = vi.spyOn(globalThis, "fetch");
    const file = await open("az://private/large.parquet", { expectedSize, jobs: 1 });
    onTestFinished(() => file.close());
    expect([file.source.size, file.overview.fault]).toEqual([parquet.length, null]);
    return sent.mock.calls.map(([, init]) => init!.method!);
  }

  test("a blob takes two requests to open", async () =>
    expect(await methodsToOpen(undefined)).toEqual(["HEAD", "GET"]));
  test("and one with its size", async () => expect(await methodsToOpen(parquet.length)).toEqual(["GET"]));
  test.for([0, 4, parquet.length - 1, parquet.length + 1, parquet.length + 65_536, 2 ** 52, -1, Number.NaN])(
    "an expected size of %d does no harm",
    async (size) => expect((await methodsToOpen(size)).length).toBeLessThanOrEqual(3),
  );
});

test.for(Object.entries(WORKABLE_BEHAVIOURS))("a wrong expected size does no harm with %s", async ([, behaviour]) => {
  // The first half ends in Parquet's magic too.
  const object = Buffer.concat([parquet, parquet]);
  for (const expectedSize of [4, parquet.length, object.length, object.length + 10, 10 * object.length]) {
    await using server = await RangeServer.start(object, behaviour);
    // These parameters mark a URL as Azure's, which is sent no suffix range.
    const source = await openSource(`${server.url}?sv=1&sig=dummy`, { expectedSize });
    expect(source.size).toBe(object.length);
    const tail = await source.read(
      { start: object.length - 70_000, end: object.length, phase: "data", why: "test" },
      { round: 9 },
    );
    expect(object.subarray(-70_000).equals(tail)).toBe(true);
  }
});

describe("a stand-in for Google Cloud Storage", () => {
  const files = oddFiles([...ODD_NAMES, "bell\u0007 and return\r.parquet"]);
  const objects = { ...under("odd/", files), ...neighbours, "odd/marker/": Buffer.alloc(0) };

  test("lists, reads and opens odd keys exactly, over several pages", async () => {
    using google = await startStandIn(googleStorage(objects));
    setEnvironment({ STORAGE_EMULATOR_HOST: google.origin });
    await expectExactFiles("gs://bucket/", files);
    await expectFailure(listed("gs://absent/"), "missing", /^The bucket of gs:\/\/absent\/ does not exist/);
  });

  test("retries a page, and goes on past an empty one", async () => {
    const answers: Answer[] = [
      { body: { nextPageToken: "2" } },
      { status: 503 },
      { body: { items: [{ name: "a", size: "5000000000" }] } },
    ];
    using google = await startStandIn(() => answers.shift()!);
    setEnvironment({ STORAGE_EMULATOR_HOST: google.origin });
    const traffic = new Traffic();
    expect(await listed("gs://bucket/", "", traffic)).toEqual([{ path: "a", size: 5_000_000_000 }]);
    expect(traffic.requests.at(-1)!.why).toBe("retry 1: list gs://bucket/, page 2");
  });

  test("tokens that go round in a circle end the listing", async () => {
    using google = await startStandIn(({ searchParams }) => ({
      body: { nextPageToken: searchParams.get("pageToken") === "a" ? "b" : "a" },
    }));
    setEnvironment({ STORAGE_EMULATOR_HOST: google.origin });
    await expectFailure(listed("gs://bucket/"), "bad-listing", /repeats a page/);
    expect(google.log).toHaveLength(3);
  });

  test("a cancelled listing asks for no more pages", async () => {
    using google = await startStandIn(googleStorage(objects));
    setEnvironment({ STORAGE_EMULATOR_HOST: google.origin });
    const cancel = new AbortController();
    const pages = (await remoteStore("gs://bucket/")).list("", { signal: cancel.signal })[Symbol.asyncIterator]();
    await pages.next();
    cancel.abort(new Error("enough"));
    await expect(pages.next()).rejects.toThrow("enough");
    expect(google.log).toHaveLength(1);
  });

  test("a key that no address can name is marked", async () => {
    using google = await startStandIn(googleStorage({ "a/../b": parquet, "b ": parquet }));
    setEnvironment({ STORAGE_EMULATOR_HOST: google.origin });
    const problem = { kind: "not-a-file" };
    expect(await listed("gs://bucket/")).toMatchObject([
      { path: "a/../b", problem },
      { path: "b ", problem },
    ]);
  });
});

describe("a stand-in for Hugging Face", () => {
  const files = oddFiles(ODD_NAMES);
  const objects = { ...under("odd/", files), ...neighbours };
  const root = "hf://datasets/owner/name/";

  test.for([
    ["", "main"],
    ["@v1.0", "v1.0"],
    ["@~parquet", "refs/convert/parquet"],
    ["@refs/pr/3", "refs/pr/3"],
  ])("lists, reads and opens odd paths exactly at '%s', over several pages", async ([given, revision]) => {
    using hub = await startStandIn(huggingFaceHub(objects, revision));
    setEnvironment({ HF_ENDPOINT: hub.origin });
    const repository = `hf://datasets/owner/name${given}/`;
    await expectExactFiles(repository, files);
    expect((await listed(repository)).map(({ path }) => path)).toEqual(Object.keys(objects).sort());
  });

  test("names a missing repository or revision", async () => {
    using hub = await startStandIn(huggingFaceHub(objects));
    setEnvironment({ HF_ENDPOINT: hub.origin });
    for (const absent of ["hf://datasets/owner/absent/", "hf://datasets/owner/name@absent/"])
      await expectFailure(listed(absent), "missing", /^The repository or revision of .* does not exist.*HF_TOKEN/);
  });

  test("the token follows a link on the hub, and not one to another origin", async () => {
    using other = await startStandIn(() => ({ body: [{ type: "file", path: "a", size: 1 }] }));
    using hub = await startStandIn(({ origin, pathname }) => ({
      body: [],
      headers: {
        link: `<${origin}/first>; rel="prev", <${pathname === "/more" ? other.origin : ""}/more>; rel="next"`,
      },
    }));
    setEnvironment({ HF_ENDPOINT: hub.origin, HF_TOKEN: "hf_dummy" });
    expect(await listed(root)).toEqual([{ path: "a", size: 1 }]);
    const sent = [...hub.log, ...other.log].map(({ headers }) => headers.authorization);
    expect(sent).toEqual(["Bearer hf_dummy", "Bearer hf_dummy", undefined]);
  });

  test("a refusal is not remembered once the user has logged in", async () => {
    using hub = await startStandIn((url, headers) =>
      headers.authorization ? huggingFaceHub(objects)(url, headers) : { status: 401 },
    );
    setEnvironment({ HF_ENDPOINT: hub.origin, HF_TOKEN_PATH: scratchFile("token", "") });
    await expectFailure(listed(root), "no-credentials", /or does not exist.*hf auth login/);
    scratchFile("token", "hf_dummy");
    expect(await listed(root, "odd-not/")).toEqual([{ path: "odd-not/a.parquet", size: parquet.length }]);
  });
});

describe("replies that the emulators never send", () => {
  const s3Page = (inner: string) =>
    `<?xml version="1.0"?>\n<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">${inner}</ListBucketResult>`;
  const contents = (key: string) => `<Contents><Key>${key}</Key><Size>1</Size></Contents>`;

  async function pathsFrom(root: string, body: string): Promise<string[]> {
    using server = await startStandIn(() => ({ body }));
    const azure = { AZURE_STORAGE_ACCOUNT: "dummy", AZURE_STORAGE_SERVICE_ENDPOINT: `${server.origin}/dummy` };
    setEnvironment({
      ...azure,
      AWS_ENDPOINT_URL: server.origin,
      STORAGE_EMULATOR_HOST: server.origin,
      HF_ENDPOINT: server.origin,
    });
    return (await listed(root)).map(({ path }) => path);
  }

  test("Amazon writes a space as a plus", async () => {
    const page = s3Page(`<EncodingType>url</EncodingType>${contents("a+b%2B%01")}`);
    expect(await pathsFrom("s3://bucket/", page)).toEqual(["a b+\u0001"]);
  });

  test("an S3 server that does not encode is taken literally", async () => {
    expect(await pathsFrom("s3://bucket/", s3Page(contents("a+%41&#x1;&#13;&amp;lt;")))).toEqual(["a+%41\u0001\r&lt;"]);
  });

  test("Azure's encoded names and directories", async () => {
    const blob = (name: string, type: string) =>
      `<Blob>${name}<Properties><Content-Length>0</Content-Length><ResourceType>${type}</ResourceType></Properties><Metadata><constructor>x</constructor></Metadata></Blob>`;
    const blobs = [
      blob("<Name>d</Name>", "directory"),
      blob('<Name Encoded="true">d%2F%EF%BF%BF%25</Name>', "file"),
      blob("<Name>e%25</Name>", "file"),
    ];
    const page = `\ufeff<?xml version="1.0"?><EnumerationResults ContainerName="c"><Blobs>${blobs.join("")}</Blobs><NextMarker /></EnumerationResults>`;
    expect(await pathsFrom("az://c/", page)).toEqual(["d/\uffff%", "e%25"]);
  });

  test.for([
    ...["s3://bucket/", "az://c/", "gs://bucket/", "hf://datasets/owner/name/"].map((root) => [
      root,
      "<html>Sign in</html>",
    ]),
    ["s3://bucket/", `<ListBucketResult>${contents("a")}`],
    ["s3://bucket/", s3Page(`<IsTruncated>true</IsTruncated>${contents("a")}`)],
    ["gs://bucket/", '{"items": [{"name": "a"}]}'],
  ])("%s does not take %s for a listing", ([root, body]) =>
    expectFailure(pathsFrom(root!, body!), "bad-listing", /cannot be listed/),
  );
});

describe("the objects of one bucket", () => {
  /** A profile whose program writes a line each time that it runs. */
  function countedProfile(name: string) {
    const runs = scratchFile(`${name}-runs`, "");
    const output = JSON.stringify({ Version: 1, AccessKeyId: name, SecretAccessKey: "dummy" });
    const program = scratchFile(name, `#!/bin/sh\necho >> '${runs}'\necho '${output}'\n`);
    chmodSync(program, 0o755);
    const AWS_CONFIG_FILE = scratchFile(`${name}-config`, `[default]\ncredential_process = ${program}\n`);
    return { env: { AWS_CONFIG_FILE }, runs: () => readFileSync(runs).length };
  }
  const read = async (path = "a") => (await remoteStore("s3://bucket/")).read(path, {});
  const readMany = () => Promise.all(numbered(10).map(read));

  test("share one look-up of credentials, until the environment changes or five minutes pass", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    using server = await startStandIn(() => ({ body: "x" }));
    const [first, second] = [countedProfile("first"), countedProfile("second")];
    setEnvironment({ AWS_ENDPOINT_URL: server.origin, ...first.env });
    await readMany();
    await readMany();
    expect(first.runs()).toBe(1);
    vi.advanceTimersByTime(300_000);
    await readMany();
    expect(first.runs()).toBe(2);
    vi.stubEnv("AWS_CONFIG_FILE", second.env.AWS_CONFIG_FILE);
    await read();
    expect(server.log.at(-1)!.url.searchParams.get("X-Amz-Credential")).toMatch(/^second\//);
  });

  test("do not share a failed look-up", async () => {
    using server = await startStandIn(({ pathname }) =>
      pathname === "/token"
        ? { body: { access_token: "dummy-access", expires_in: 3600 }, headers: { "content-type": "application/json" } }
        : { body: "x" },
    );
    const GOOGLE_APPLICATION_CREDENTIALS = scratchFile("google.json", '{"type": "service_account"}');
    setEnvironment({ STORAGE_EMULATOR_HOST: server.origin, GOOGLE_APPLICATION_CREDENTIALS });
    const store = await remoteStore("gs://bucket/");
    await expectFailure(store.read("a", {}), "credentials", /client_email/);
    const login = {
      client_id: "dummy",
      client_secret: "dummy",
      refresh_token: "dummy",
      token_url: `${server.origin}/token`,
    };
    scratchFile("google.json", JSON.stringify({ type: "external_account_authorized_user", ...login }));
    for (const path of ["a", "b"]) await store.read(path, {});
    expect(server.log.map(({ url }) => url.pathname)).toEqual(["/token", "/bucket/a", "/bucket/b"]);
    expect(server.log.at(-1)!.headers.authorization).toBe("Bearer dummy-access");
  });

  test("share the region, even when several learn it at once", async () => {
    const isRight = (url: URL) => url.search.includes("eu-north-1");
    using server = await startStandIn((url) =>
      isRight(url) ? { body: "x" } : { status: 301, headers: { "x-amz-bucket-region": "eu-north-1" } },
    );
    setEnvironment({ AWS_ENDPOINT_URL: server.origin, AWS_ACCESS_KEY_ID: "dummy", AWS_SECRET_ACCESS_KEY: "dummy" });
    await readMany();
    server.log.length = 0;
    await readMany();
    expect(server.log.map(({ url }) => isRight(url))).toEqual(Array(10).fill(true));
  });

  test("share the proxy's connections, and stop using it when it is unset", async () => {
    using server = await startStandIn(() => ({ body: "x" }));
    const sockets: Socket[] = [];
    const proxy = createServer((_, response) => response.end("by proxy"));
    proxy.on("connection", (socket) => sockets.push(socket));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    setEnvironment({
      AWS_ENDPOINT_URL: server.origin,
      HTTP_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    });
    try {
      for (const path of numbered(10)) expect(Buffer.from(await read(path)).toString()).toBe("by proxy");
      expect(sockets.length).toBeLessThanOrEqual(2);
    } finally {
      for (const socket of sockets) socket.destroy();
      proxy.close();
      vi.stubEnv("HTTP_PROXY", undefined);
      expect(Buffer.from(await read()).toString()).toBe("x");
    }
  });
});

test.for([
  ["https://127.0.0.1/folder/", /cannot be listed, since HTTP has no listings/],
  ["ftp://127.0.0.1/folder/", /is not an s3:/],
  ["s3://bucket/file", /names no prefix/],
  ["s3://bucket/a/../", /"\.\."/],
  ["hf://datasets/owner/", /write hf:\/\/datasets\/OWNER\/NAME\//],
] as const)("%s is no root", ([root, message]) =>
  expect(remoteStore(root)).rejects.toMatchObject({ kind: "misuse", message: expect.stringMatching(message) }),
);
