import { GetObjectCommand } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { BlobSASPermissions } from "@azure/storage-blob";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Environment, parseLines, scratchFile, serve, underlay } from "../support/command.ts";
import { runInstalledCommand } from "../support/installed.ts";
import { fixture, padded } from "../support/manifests.ts";
import { startAzure, startS3 } from "../support/stores.ts";

runInstalledCommand();

const sorted = fixture("samples/sorted");
const key = "day=1/räkning 100% +a.parquet";
const objects = { [key]: padded(sorted, 300_000) };

async function expectRows(source: string, env: Environment = {}): Promise<void> {
  const { code, stdout, stderr } = await underlay(["rows", source, "--json"], env);
  expect([code, stderr]).toEqual([0, ""]);
  expect(parseLines(stdout)).toEqual(sorted.manifest.rows);
}

async function expectRefusal(source: string, env: Environment, message: RegExp): Promise<void> {
  const outcome = await underlay(["schema", source], env);
  expect(outcome).toEqual({ code: 3, stdout: "", stderr: expect.stringMatching(message) });
  expect(outcome.stderr).not.toMatch(/Signature=|sig=|dummy-secret/);
}

describe("an S3 server that checks signatures", () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  let anonymous: Environment;
  let owner: Environment;
  beforeAll(async () => {
    s3 = await startS3(objects);
    anonymous = { AWS_ENDPOINT_URL: s3.endpoint };
    owner = {
      ...anonymous,
      AWS_ACCESS_KEY_ID: s3.credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: s3.credentials.secretAccessKey,
    };
  });
  afterAll(() => s3?.stop());
  const presign = (signingDate: Date) =>
    getSignedUrl(s3.client, new GetObjectCommand({ Bucket: "private", Key: key }), { signingDate });

  test("with credentials in the environment", () => expectRows(`s3://private/${key}`, owner));

  test("with a profile that names the endpoint", () => {
    const { accessKeyId, secretAccessKey } = s3.credentials;
    const profile = `[profile work]\nendpoint_url = ${s3.endpoint}\naws_access_key_id = ${accessKeyId}\naws_secret_access_key = ${secretAccessKey}\n`;
    return expectRows(`s3://private/${key}`, {
      AWS_PROFILE: "work",
      AWS_CONFIG_FILE: scratchFile("aws-config", profile),
    });
  });

  test("a public object with none", () => expectRows(`s3://public/${key}`, anonymous));
  test("a presigned URL", async () => expectRows(await presign(new Date())));
  test("an expired one", async () => expectRefusal(await presign(new Date(Date.now() - 86_400_000)), {}, /expired/));
  test("missing credentials", () =>
    expectRefusal(`s3://private/${key}`, anonymous, /no credentials were found.*AWS_PROFILE/));
  test("a wrong secret", () =>
    expectRefusal(
      `s3://private/${key}`,
      { ...owner, AWS_SECRET_ACCESS_KEY: "wrong" },
      /refused.*SignatureDoesNotMatch/,
    ));
  test("a missing object", () => expectRefusal("s3://private/absent", owner, /does not exist/));

  test("relayed to the page, which gets bytes and no credentials", async () => {
    await using served = await serve([`s3://private/${key}`], owner);
    const response = await fetch(served.sourceUrl, { headers: { range: "bytes=0-99" } });
    expect(Buffer.from(await response.arrayBuffer())).toEqual(objects[key].subarray(0, 100));
    expect(JSON.stringify([response.url, ...response.headers])).not.toMatch(/dummy|amz/i);
  });
});

describe("Azurite", () => {
  let azure: Awaited<ReturnType<typeof startAzure>>;
  let anonymous: Environment;
  beforeAll(async () => {
    azure = await startAzure(objects);
    anonymous = { AZURE_STORAGE_ACCOUNT: azure.account, AZURE_STORAGE_SERVICE_ENDPOINT: azure.endpoint };
  });
  afterAll(() => azure?.stop());
  const sign = (hours: number) =>
    azure.client
      .getContainerClient("private")
      .getBlobClient(key)
      .generateSasUrl({
        permissions: BlobSASPermissions.parse("r"),
        expiresOn: new Date(Date.now() + hours * 3_600_000),
      });

  test("with a connection string", () =>
    expectRows(`az://private/${key}`, { AZURE_STORAGE_CONNECTION_STRING: azure.connection }));
  test("with an account key", () => expectRows(`az://private/${key}`, { ...anonymous, AZURE_STORAGE_KEY: azure.key }));
  test("with a SAS token", async () =>
    expectRows(`az://private/${key}`, { ...anonymous, AZURE_STORAGE_SAS_TOKEN: new URL(await sign(1)).search }));
  test("a public blob with none", () => expectRows(`az://public/${key}`, anonymous));
  test("a signed URL", async () => expectRows(await sign(1)));
  test("an expired one", async () => expectRefusal(await sign(-1), {}, /expired/));
  test("missing credentials", () => expectRefusal(`az://private/${key}`, anonymous, /az login/));
  test("a wrong key", () =>
    expectRefusal(`az://private/${key}`, { ...anonymous, AZURE_STORAGE_KEY: "d3Jvbmc=" }, /refused/));
  test("a missing blob", () =>
    expectRefusal("az://private/absent", { ...anonymous, AZURE_STORAGE_KEY: azure.key }, /does not exist/));
});
