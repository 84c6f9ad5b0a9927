import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { failure, sourceFailure } from "../../lib/node/index.ts";
import type { Relay } from "./relay.ts";
import type { TableRelay } from "./table-relay.ts";

const LOOPBACK = "127.0.0.1";

/** The page runs only its own code, but may fetch a pasted URL from anywhere. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export const GUARD_HEADERS = new Map([
  ["content-security-policy", CONTENT_SECURITY_POLICY],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  // The page's address holds the token.
  ["referrer-policy", "no-referrer"],
  ["x-content-type-options", "nosniff"],
]);

/** Another site's name that resolves to this machine must not get in. The port is free to differ, as in an SSH tunnel. */
function isLoopbackHost(host = ""): boolean {
  return /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);
}

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain" }).end(`${reason}\n`);
}

/** Serves the built page, and the relay's one source, under a path that only this run knows. Returns the page's URL. */
export async function servePage(port: number, relay?: Relay | TableRelay): Promise<string> {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ "../web/", import.meta.url));
  if (!existsSync(folder)) throw sourceFailure("no-page", `The page is missing from ${folder}. Run 'npm run build'.`);
  const serveFile = sirv(folder, { etag: true, extensions: ["html"] });
  const token = randomBytes(16).toString("hex");

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(GUARD_HEADERS);
    if (!isLoopbackHost(request.headers.host)) return refuse(response, 403, "This server answers only to localhost.");
    const [, given = "", path] = /^\/([^/?]*)(\/[^?]*)?/.exec(request.url ?? "") ?? [];
    if (!isToken(given, token)) return refuse(response, 404, "Open the whole address that underlay printed.");
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405, "Only GET and HEAD.");
    if (path === undefined) return void response.writeHead(302, { location: `/${token}/` }).end();
    if (relay?.answers(path.slice(1))) return relay.serve(request, response, path.slice(1));
    request.url = path;
    // The page's own files are always sent whole.
    request.headers.range = undefined;
    serveFile(request, response, () => refuse(response, 404, "Not found."));
  }

  const server = createServer((request, response) => route(request, response).catch(() => response.destroy()));
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    throw failure("misuse", "port", `Port ${port} ${problem}. Choose another, or leave --port out.`);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`;
}
