import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { type Behaviour, RangeServer, WORKABLE_BEHAVIOURS } from "../support/range-server.ts";

const sorted = fixture("samples/sorted");
const object = padded(sorted, 1_000_000);

async function expectRows(args: string[], env = {}): Promise<void> {
  const { code, stdout, stderr } = await underlay(["rows", ...args, "--json"], env);
  expect(code, stderr).toBe(0);
  expect(parseLines(stdout)).toEqual(sorted.manifest.rows);
}

test.each(Object.entries(WORKABLE_BEHAVIOURS))("every row is read with %s", async (_, behaviour) => {
  await using server = await RangeServer.start(object, behaviour);
  await expectRows([server.url]);
});

test.each<[Behaviour, number]>([
  [{}, 1],
  [{ contentRange: "absent", suffix: 400 }, 3],
])("the schema from a server with %j takes %i requests and the tail alone", async (behaviour, requests) => {
  await using server = await RangeServer.start(object, behaviour);
  expect(await underlay(["schema", server.url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("800 rows"),
    stderr: "",
  });
  expect([server.log.length, server.bytesSent]).toEqual([requests, 65_536]);
});

test("a server that ignores Range is explained, and --download reads it and leaves nothing behind", async () => {
  await using server = await RangeServer.start(object, { ranges: "ignored" });
  const stderr = expect.stringMatching(/ignores range requests.*1\.03 MB.*--download/s);
  expect(await underlay(["rows", server.url])).toEqual({ code: 3, stdout: "", stderr });
  const before = readdirSync(scratch);
  await expectRows([server.url, "--download"]);
  expect(readdirSync(scratch)).toEqual(before);
});

test("an object replaced after its footer was read gives no rows", async () => {
  await using server = await RangeServer.start(object);
  server.behaviour.refuse = () => {
    if (server.log.length === 2) server.replace(Buffer.alloc(object.length));
    return null;
  };
  expect(await underlay(["rows", server.url, "--json"])).toEqual({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining("changed"),
  });
});

test("a signature reaches the server and no message", async () => {
  await using server = await RangeServer.start(object, { head: "refused" });
  const signed = `${server.url}?X-Amz-Credential=SECRET%2F1&X-Amz-Signature=SECRET`;
  const opened = await underlay(["schema", signed]);
  server.behaviour.refuse = () => ({ status: 403, body: "<Code>AccessDenied</Code><SignatureProvided>SECRET" });
  const refused = await underlay(["schema", signed]);
  expect([opened.code, refused.code, refused.stderr]).toEqual([0, 3, expect.stringContaining("403 AccessDenied")]);
  expect(server.log.map(({ url }) => server.origin + url)).toEqual([signed, signed]);
  expect(JSON.stringify([opened, refused])).not.toContain("SECRET");
});

const requiring = (authorization: RegExp): Behaviour => ({
  refuse: ({ headers }) => (authorization.test(headers.authorization ?? "") ? null : { status: 401 }),
});

test("hf:// takes the saved token, and does not pass it on to the store behind the redirect", async () => {
  await using hub = await RangeServer.start(object, { ...requiring(/^Bearer hf_dummy$/), redirectUses: 99 });
  const address = "hf://datasets/owner/name/data/train.parquet";
  const env = { HF_ENDPOINT: hub.origin };
  expect(await underlay(["schema", address], env)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("HF_TOKEN"),
  });
  await expectRows([address], { ...env, HF_TOKEN_PATH: scratchFile("token", "hf_dummy\n") });
  expect(hub.log[1]!.url).toBe("/datasets/owner/name/resolve/main/data/train.parquet");
  expect(new Set(hub.log.slice(2).map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});

describe("gs://, against a stand-in", () => {
  const address = "gs://bucket/day=1/a b.parquet";

  test("reads a public object with no credentials, and says when they are needed", async () => {
    await using store = await RangeServer.start(object);
    const env = { STORAGE_EMULATOR_HOST: store.origin };
    await expectRows([address], env);
    expect(store.log[0]!.url).toBe("/bucket/day%3D1/a%20b.parquet");
    store.behaviour = requiring(/Bearer/);
    expect(await underlay(["schema", address], env)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("gcloud auth"),
    });
  });

  test("reads a private object with Application Default Credentials", async () => {
    await using store = await RangeServer.start(object, requiring(/^Bearer dummy-access$/));
    const body = JSON.stringify({ access_token: "dummy-access", token_type: "Bearer", expires_in: 3600 });
    await using exchange = await RangeServer.start(object, {
      refuse: () => ({ status: 200, body, headers: { "content-type": "application/json" } }),
    });
    // The one kind of credentials file that names its own token server.
    const credentials = {
      type: "external_account_authorized_user",
      audience: "dummy",
      client_id: "dummy",
      client_secret: "dummy",
      refresh_token: "dummy",
      token_url: exchange.url,
    };
    const GOOGLE_APPLICATION_CREDENTIALS = scratchFile("google.json", JSON.stringify(credentials));
    await expectRows([address], { STORAGE_EMULATOR_HOST: store.origin, GOOGLE_APPLICATION_CREDENTIALS });
    expect(exchange.log).toHaveLength(1);
  });
});

test("s3:// follows a bucket to its region", async () => {
  const moved = { status: 301, headers: { "x-amz-bucket-region": "eu-north-1" } };
  await using store = await RangeServer.start(object, {
    refuse: ({ url }) => (url?.includes("eu-north-1") ? null : moved),
  });
  await expectRows(["s3://bucket/a.parquet"], {
    AWS_ENDPOINT_URL: store.origin,
    AWS_ACCESS_KEY_ID: "dummy",
    AWS_SECRET_ACCESS_KEY: "dummy",
  });
  expect(store.log.filter(({ status }) => status === 301)).toHaveLength(1);
});
