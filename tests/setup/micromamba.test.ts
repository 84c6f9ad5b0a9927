import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { findOrFetchInstaller } from "../../tools/micromamba.ts";
import { runProgram } from "../support/programs.ts";

const program = "#!/bin/sh\necho stand-in\n";
const sha256 = createHash("sha256").update(program).digest("hex");

let server: Server;
let origin: string;
let requests: string[];
let onPath: string;
let folder: string;

beforeEach(async () => {
  requests = [];
  server = createServer((request, response) => {
    requests.push(request.url!);
    if (request.url === "/release") response.writeHead(302, { location: "/asset" }).end();
    else if (request.url === "/asset") response.end(program);
    else if (request.url === "/altered") response.end(`${program}echo more\n`);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onPath = mkdtempSync(join(tmpdir(), "underlay-"));
  folder = join(onPath, "cache");
  vi.stubEnv("PATH", onPath);
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.close().closeAllConnections();
  rmSync(onPath, { recursive: true });
});

test.each(["micromamba", "mamba", "conda"])("the user's own %s is used, and nothing is fetched", async (name) => {
  writeFileSync(join(onPath, name), program, { mode: 0o755 });
  expect(await findOrFetchInstaller({ url: `${origin}/release`, sha256 }, folder)).toBe(join(onPath, name));
  expect(requests).toEqual([]);
});

test("a release is fetched through its redirect, once, and can be run", async () => {
  const release = { url: `${origin}/release`, sha256 };
  const path = await findOrFetchInstaller(release, folder);
  expect(runProgram(path)).toBe("stand-in\n");
  expect(await findOrFetchInstaller(release, folder)).toBe(path);
  expect(requests).toEqual(["/release", "/asset"]);
});

test.each([
  ["/altered", `not ${sha256}`],
  ["/missing", "HTTP 404"],
])("a failed download (%s) leaves nothing, and says in one line what to install", async (path, reason) => {
  const { message } = await findOrFetchInstaller({ url: origin + path, sha256 }, folder).catch((error) => error);
  expect(message).toMatch(/^Install micromamba, mamba or conda[^\n]+$/);
  expect(message).toContain(reason);
  expect(existsSync(folder)).toBe(false);
});
