// Each source of credentials loads other parts of its vendor's bundled library, so each is tried in the installed
// package. Every server is a stand-in on loopback, and every credential is a dummy.

import { createHash, createVerify, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { beforeAll, describe, expect, test } from "vitest";
import { type Environment, parseLines, scratch, scratchFile, spawnCommand, underlay } from "../support/command.ts";
import { runInstalledCommand } from "../support/installed.ts";
import { fixture, padded } from "../support/manifests.ts";
import { runProgram } from "../support/programs.ts";
import { type Behaviour, RangeServer } from "../support/range-server.ts";

runInstalledCommand();

const sorted = fixture("samples/sorted");
const object = padded(sorted, 1_000_000);
const inAnHour = new Date(Date.now() + 3_600_000);

async function expectRows(address: string, env: Environment): Promise<void> {
  const { code, stdout, stderr } = await underlay(["rows", address, "--json"], env);
  expect(code, stderr).toBe(0);
  expect(parseLines(stdout)).toEqual(sorted.manifest.rows);
}

async function expectFailure(address: string, env: Environment, message: RegExp): Promise<void> {
  expect(await underlay(["schema", address], env)).toEqual({
    code: 3,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
}

const requiring = (authorization: RegExp): Behaviour => ({
  refuse: ({ headers }) => (authorization.test(headers.authorization ?? "") ? null : { status: 401 }),
});

const reply = (body: object | string) =>
  typeof body === "string"
    ? { status: 200, body, headers: { "content-type": "text/xml" } }
    : { status: 200, body: JSON.stringify(body), headers: { "content-type": "application/json" } };

/** A token service that gives the same answer, JSON or XML, to every request. */
const answering = (body: object | string) => RangeServer.start(object, { refuse: () => reply(body) });

function script(name: string, commands: string): string {
  const path = scratchFile(name, `#!/bin/sh\n${commands}\n`);
  chmodSync(path, 0o755);
  return path;
}

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, [Symbol.dispose]: () => void server.close() };
}

function forward(client: Socket, to: RangeServer): void {
  const upstream = connect(Number(new URL(to.origin).port), "127.0.0.1");
  for (const socket of [client, upstream]) socket.on("error", () => socket.destroy());
  client.pipe(upstream).pipe(client);
}

describe("s3://", () => {
  const address = "s3://bucket/a.parquet";
  const role = "arn:aws:iam::123456789012:role/dummy";
  const issued = { AccessKeyId: "dummy-issued", SecretAccessKey: "dummy", SessionToken: "dummy-session" };
  const profile = (lines: string) => ({ AWS_CONFIG_FILE: scratchFile("aws-config", `[default]\n${lines}\n`) });

  /** The store lets in only requests that are signed with the issued key. */
  async function expectIssuedKeyIsUsed(env: Environment): Promise<void> {
    await using store = await RangeServer.start(object, {
      refuse: ({ url = "" }) =>
        /Credential=dummy-issued%2F.*Security-Token=dummy-session/.test(url) ? null : { status: 403 },
    });
    await expectRows(address, { AWS_ENDPOINT_URL: store.origin, AWS_REGION: "us-east-1", ...env });
  }

  function stsReply(action: string): string {
    const fields = Object.entries({ ...issued, Expiration: inAnHour.toISOString() });
    const credentials = fields.map(([name, value]) => `<${name}>${value}</${name}>`).join("");
    return `<${action}Response><${action}Result><Credentials>${credentials}</Credentials></${action}Result></${action}Response>`;
  }

  /** A profile, and the token that `aws sso login` would have saved for it. */
  function ssoLogin(expiresAt: Date, renewal = {}): Environment {
    mkdirSync(join(scratch, ".aws/sso/cache"), { recursive: true });
    const name = createHash("sha1").update("work").digest("hex");
    scratchFile(`.aws/sso/cache/${name}.json`, JSON.stringify({ accessToken: "dummy-saved", expiresAt, ...renewal }));
    return profile(
      "sso_session = work\nsso_account_id = 123456789012\nsso_role_name = dummy\n" +
        "[sso-session work]\nsso_region = us-east-1\nsso_start_url = https://127.0.0.1/start",
    );
  }

  const ssoReply = {
    roleCredentials: {
      accessKeyId: issued.AccessKeyId,
      secretAccessKey: issued.SecretAccessKey,
      sessionToken: issued.SessionToken,
      expiration: inAnHour.getTime(),
    },
  };

  test("with an SSO login", async () => {
    await using sso = await answering(ssoReply);
    await expectIssuedKeyIsUsed({ ...ssoLogin(inAnHour), AWS_ENDPOINT_URL_SSO: sso.origin });
    expect(sso.log[0]!.headers["x-amz-sso_bearer_token"]).toBe("dummy-saved");
  });

  test("with an SSO login that must be renewed", async () => {
    await using sso = await answering(ssoReply);
    await using oidc = await answering({ accessToken: "dummy-renewed", expiresIn: 3600 });
    const login = ssoLogin(new Date(0), { clientId: "dummy", clientSecret: "dummy", refreshToken: "dummy" });
    await expectIssuedKeyIsUsed({ ...login, AWS_ENDPOINT_URL_SSO: sso.origin, AWS_ENDPOINT_URL_SSO_OIDC: oidc.origin });
    expect(sso.log[0]!.headers["x-amz-sso_bearer_token"]).toBe("dummy-renewed");
  });

  test("an expired SSO login is reported, and is not taken for having no credentials", async () => {
    await using store = await RangeServer.start(object);
    const env = { ...ssoLogin(new Date(0)), AWS_ENDPOINT_URL: store.origin };
    await expectFailure(address, env, /credentials or settings .* cannot be used: .*aws sso login/s);
    expect(store.log).toEqual([]);
  });

  test("a profile with settings and no credentials reads a public object", async () => {
    await using store = await RangeServer.start(object);
    await expectRows(address, { ...profile("region = eu-north-1"), AWS_ENDPOINT_URL: store.origin });
    expect(store.log[0]!.url).toBe("/bucket/a.parquet");
  });

  test("with a credential process", () => {
    const program = script("aws-process", `echo '${JSON.stringify({ Version: 1, ...issued })}'`);
    return expectIssuedKeyIsUsed(profile(`credential_process = ${program}`));
  });

  test("with a web identity", async () => {
    await using sts = await answering(stsReply("AssumeRoleWithWebIdentity"));
    await expectIssuedKeyIsUsed({
      AWS_WEB_IDENTITY_TOKEN_FILE: scratchFile("web-identity", "dummy-token"),
      AWS_ROLE_ARN: role,
      AWS_ENDPOINT_URL_STS: sts.origin,
    });
  });

  test("with a role that a profile assumes", async () => {
    await using sts = await answering(stsReply("AssumeRole"));
    const source = "[profile source]\naws_access_key_id = dummy-source\naws_secret_access_key = dummy";
    await expectIssuedKeyIsUsed({
      ...profile(`role_arn = ${role}\nsource_profile = source\n${source}`),
      AWS_ENDPOINT_URL_STS: sts.origin,
    });
    expect(sts.log[0]!.headers.authorization).toContain("Credential=dummy-source/");
  });

  test("with a container's role", async () => {
    await using agent = await answering({ ...issued, Token: issued.SessionToken, Expiration: inAnHour });
    await expectIssuedKeyIsUsed({ AWS_CONTAINER_CREDENTIALS_FULL_URI: agent.url });
  });

  test("follows a bucket to its region", async () => {
    const moved = { status: 301, headers: { "x-amz-bucket-region": "eu-north-1" } };
    await using store = await RangeServer.start(object, {
      refuse: ({ url }) => (url?.includes("eu-north-1") ? null : moved),
    });
    await expectRows(address, {
      AWS_ENDPOINT_URL: store.origin,
      AWS_ACCESS_KEY_ID: "dummy",
      AWS_SECRET_ACCESS_KEY: "dummy",
    });
    expect(store.log.filter(({ status }) => status === 301)).toHaveLength(1);
  });
});

describe("gs://", () => {
  const address = "gs://bucket/day=1/a b.parquet";
  const settings = (store: RangeServer, credentials: object) => ({
    STORAGE_EMULATOR_HOST: store.origin,
    GOOGLE_APPLICATION_CREDENTIALS: scratchFile("google.json", JSON.stringify(credentials)),
  });

  test("reads a public object with no credentials, and says when they are needed", async () => {
    await using store = await RangeServer.start(object);
    const env = { STORAGE_EMULATOR_HOST: store.origin };
    await expectRows(address, env);
    expect(store.log[0]!.url).toBe("/bucket/day%3D1/a%20b.parquet");
    store.behaviour = requiring(/Bearer/);
    await expectFailure(address, env, /gcloud auth/);
  });

  test("with a login that is exchanged for a token", async () => {
    await using store = await RangeServer.start(object, requiring(/^Bearer dummy-access$/));
    await using exchange = await answering({ access_token: "dummy-access", token_type: "Bearer", expires_in: 3600 });
    // The one kind of user's login that names its own token server.
    const credentials = {
      type: "external_account_authorized_user",
      audience: "dummy",
      client_id: "dummy",
      client_secret: "dummy",
      refresh_token: "dummy",
      token_url: exchange.url,
    };
    await expectRows(address, settings(store, credentials));
    expect(exchange.log).toHaveLength(1);
  });

  test("with a service account's key", async () => {
    const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    await using store = await RangeServer.start(object);
    // Outside Google's own domain the library signs its token itself, and calls no token server.
    const credentials = {
      type: "service_account",
      client_email: "dummy@example.invalid",
      private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
      universe_domain: "example.invalid",
    };
    await expectRows(address, settings(store, credentials));
    const [, signed, signature] = /^Bearer (.+)\.(.+)$/.exec(store.log[0]!.headers.authorization!)!;
    expect(createVerify("sha256").update(signed!).verify(publicKey, signature!, "base64url")).toBe(true);
  });

  test("a credentials file that cannot be used is reported, and is not taken for having none", async () => {
    await using store = await RangeServer.start(object);
    await expectFailure(address, settings(store, { type: "service_account" }), /cannot be used: .*client_email/s);
    expect(store.log).toEqual([]);
  });
});

describe("az://", () => {
  const address = "az://container/a.parquet";
  const [key, certificate] = [join(scratch, "tls.key"), join(scratch, "tls.crt")];
  beforeAll(() => {
    const subject = ["-subj", "/CN=dummy", "-addext", "subjectAltName=IP:127.0.0.1"];
    const files = ["-keyout", key, "-out", certificate];
    runProgram("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files);
  });

  /** A login's token is sent only over TLS. */
  const behindTls = (server: RangeServer) =>
    listen(createTlsServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (tls) => forward(tls, server)));

  async function withPrivateStore(work: (env: Environment) => Promise<void>): Promise<void> {
    await using store = await RangeServer.start(object, requiring(/^Bearer dummy-access$/));
    using front = await behindTls(store);
    await work({
      AZURE_STORAGE_ACCOUNT: "dummy",
      AZURE_STORAGE_SERVICE_ENDPOINT: `https://${front.host}/dummy`,
      NODE_EXTRA_CA_CERTS: certificate,
    });
  }

  test("with `az login`", () => {
    const token = { accessToken: "dummy-access", expires_on: Math.floor(inAnHour.getTime() / 1000) };
    script("az", `echo '${JSON.stringify(token)}'`);
    const login = { PATH: scratch, AZURE_TOKEN_CREDENTIALS: "AzureCliCredential" };
    return withPrivateStore((env) => expectRows(address, { ...env, ...login }));
  });

  test("with a service principal", async () => {
    await using authority = await RangeServer.start(object);
    using front = await behindTls(authority);
    // For the tenant "adfs" the library trusts the authority that it is given, and does not ask Microsoft about it.
    const issuer = `https://${front.host}/adfs`;
    authority.behaviour.refuse = ({ method }) =>
      reply(
        method === "GET"
          ? { issuer, authorization_endpoint: issuer, token_endpoint: `${issuer}/token`, jwks_uri: issuer }
          : { access_token: "dummy-access", token_type: "Bearer", expires_in: 3600 },
      );
    const principal = {
      AZURE_AUTHORITY_HOST: `https://${front.host}`,
      AZURE_TENANT_ID: "adfs",
      AZURE_CLIENT_ID: "dummy",
      AZURE_CLIENT_SECRET: "dummy",
    };
    await withPrivateStore((env) => expectRows(address, { ...env, ...principal }));
  });

  test("with no login, says how to get one", () =>
    withPrivateStore((env) => expectFailure(address, env, /no credentials were found.*az login/s)));
});

test("hf:// takes the saved token, and does not pass it on to the store behind the redirect", async () => {
  await using hub = await RangeServer.start(object, { ...requiring(/^Bearer hf_dummy$/), redirectUses: 99 });
  const address = "hf://datasets/owner/name/data/train.parquet";
  const env = { HF_ENDPOINT: hub.origin };
  await expectFailure(address, env, /HF_TOKEN/);
  await expectRows(address, { ...env, HF_TOKEN_PATH: scratchFile("token", "hf_dummy\n") });
  expect(hub.log[1]!.url).toBe("/datasets/owner/name/resolve/main/data/train.parquet");
  expect(new Set(hub.log.slice(2).map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});

test("requests go through HTTP_PROXY, unless NO_PROXY names the host", async () => {
  await using store = await RangeServer.start(object);
  await using proxy = await RangeServer.start(object);
  const env = { HTTP_PROXY: proxy.origin };
  await expectRows(store.url, { ...env, NO_PROXY: "127.0.0.1" });
  expect(proxy.log).toEqual([]);
  await expectRows(store.url, env);
  expect(proxy.log[0]).toMatchObject({ method: "GET", url: store.url });
});

test("a proxy that refuses a tunnel is named", async () => {
  await using store = await RangeServer.start(object);
  using proxy = await listen(
    createServer().on("connect", (_, client: Socket) => client.end("HTTP/1.1 403 Forbidden\r\n\r\n")),
  );
  const env = { HTTPS_PROXY: `http://${proxy.host}` };
  await expectFailure(store.url.replace("http:", "https:"), env, /the proxy answered HTTP 403/);
});

test("the browser is opened, on a system whose own xdg-open does not work", async () => {
  const record = scratchFile("opened", "");
  script("xdg-open", "exit 1");
  // macOS runs the program named `open`. On Linux, the bundled xdg-open runs $BROWSER.
  const BROWSER = script("open", `echo "$1" > '${record}'`);
  const child = spawnCommand([sorted.path], { BROWSER, PATH: `${scratch}:/usr/bin:/bin` });
  try {
    const [printed] = await once(child.stdout, "data");
    await expect.poll(() => readFileSync(record, "utf8")).toBe(String(printed));
  } finally {
    child.kill();
  }
});
