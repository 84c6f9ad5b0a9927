import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { BlobServiceClient } from "@azure/storage-blob";
import { vi } from "vitest";
import { SEALED_ENVIRONMENT, scratch, scratchFile } from "./command.ts";
import { projectRoot } from "./paths.ts";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const STARTING = { timeout: 100_000, interval: 250 };

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Starts a server and repeats `fill` until it succeeds. Returns the way to stop it. */
async function startServer(program: string, args: string[], env: object, fill: () => Promise<unknown>) {
  const child = spawn(program, args, {
    cwd: scratch,
    env: { ...SEALED_ENVIRONMENT, PATH: process.env.PATH, ...env },
    stdio: "ignore",
  });
  await once(child, "spawn");
  const closed = once(child, "close");
  const stop = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  await vi.waitFor(fill, STARTING).catch(async (error) => {
    await stop();
    throw error;
  });
  return stop;
}

/** SeaweedFS, checking signatures. Each object is in the buckets "private" and "public". `reader` may not list. */
export async function startS3(objects: Record<string, Uint8Array>) {
  const credentials = { accessKeyId: "dummy-key-id", secretAccessKey: "dummy-secret-key" };
  const reader = { accessKeyId: "dummy-reader-id", secretAccessKey: "dummy-secret-reader" };
  const identities = [
    {
      name: "owner",
      credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
      actions: ["Admin", "Read", "Write"],
    },
    {
      name: "reader",
      credentials: [{ accessKey: reader.accessKeyId, secretKey: reader.secretAccessKey }],
      actions: ["Read"],
    },
    { name: "anonymous", actions: ["Read:public", "List:public"] },
  ];
  const ports = await freePorts(8);
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const folder = join(scratch, "seaweedfs");
  mkdirSync(folder);
  const args = [
    "server",
    "-s3",
    "-ip=127.0.0.1",
    "-ip.bind=127.0.0.1",
    "-s3.ip.bind=127.0.0.1",
    "-master.telemetry=false",
    "-master.volumeSizeLimitMB=16",
    "-master.electionTimeout=1s",
    "-master.peers=none",
    "-volume.max=32",
    "-volume.minFreeSpace=1MiB",
    "-s3.port.iceberg=0",
    "-filer.localSocket=filer.sock",
    "-s3.localSocket=s3.sock",
    `-dir=${folder}`,
    `-s3.config=${scratchFile("identities.json", JSON.stringify({ identities }))}`,
    ...["s3", "master", "volume", "filer"].flatMap((part, index) => [
      `-${part}.port=${ports[2 * index]}`,
      `-${part}.port.grpc=${ports[2 * index + 1]}`,
    ]),
  ];
  const client = new S3Client({
    endpoint,
    credentials,
    region: "us-east-1",
    forcePathStyle: true,
    defaultsMode: "standard",
  });
  const stop = await startServer("weed", args, {}, async () => {
    for (const Bucket of ["private", "public"]) {
      await client.send(new CreateBucketCommand({ Bucket })).catch((error) => {
        if (!/^BucketAlready/.test(error.name)) throw error;
      });
      for (const [Key, Body] of Object.entries(objects)) await client.send(new PutObjectCommand({ Bucket, Key, Body }));
    }
  });
  return { endpoint, credentials, reader, client, stop };
}

/** Azurite. Each object is in the containers "private" and "public". */
export async function startAzure(objects: Record<string, Uint8Array>) {
  const [port] = await freePorts(1);
  const account = "dummyaccount";
  const key = Buffer.from("dummy account key").toString("base64");
  const endpoint = `http://127.0.0.1:${port}/${account}`;
  const connection = `DefaultEndpointsProtocol=http;AccountName=${account};AccountKey=${key};BlobEndpoint=${endpoint}`;
  const client = BlobServiceClient.fromConnectionString(connection, { retryOptions: { maxTries: 1 } });
  const args = [
    join(projectRoot, "tests/node_modules/azurite/dist/src/blob/main.js"),
    ...["--blobHost", "127.0.0.1", "--blobPort", String(port)],
    ...["--disableTelemetry", "--inMemoryPersistence", "--skipApiVersionCheck", "--silent"],
  ];
  const stop = await startServer(process.execPath, args, { AZURITE_ACCOUNTS: `${account}:${key}` }, async () => {
    for (const name of ["private", "public"]) {
      const container = client.getContainerClient(name);
      await container.createIfNotExists(name === "public" ? { access: "container" } : {});
      for (const [blob, bytes] of Object.entries(objects)) await container.uploadBlockBlob(blob, bytes, bytes.length);
    }
  });
  return { endpoint, account, key, connection, client, stop };
}
