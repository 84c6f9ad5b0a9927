// A read-only object store on loopback. Its one bucket is named by the run's token, so that a path-style S3 request
// and a plain HTTP request for a file are the same request.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { faultOf, type RecordedRequest } from "../../lib/node/index.ts";
import { parseRange } from "../server/relay.ts";
import { isLoopbackHost, isToken, listen } from "../server/server.ts";
import { warn } from "../terminal/report.ts";
import { errorXml, listingXml } from "./listing.ts";
import type { ServedObject } from "./objects.ts";
import type { Recorder } from "./recorder.ts";

/** Each read of a remote source costs a round trip. */
const READ_BYTES = { remote: 8 * 1024 * 1024, local: 1024 * 1024 };
const WRITE_BYTES = 64 * 1024;

/** For an engine in a browser. The token is what keeps other pages out. */
const CORS_HEADERS = new Map([
  ["access-control-allow-origin", "*"],
  ["access-control-allow-headers", "*"],
  ["access-control-expose-headers", "*"],
  ["access-control-max-age", "3600"],
]);

export interface StoreAddresses {
  url: string;
  s3: string;
  endpoint: string;
}

function sendXml(response: ServerResponse, status: number, xml: string): void {
  response.writeHead(status, { "content-type": "application/xml", "content-length": Buffer.byteLength(xml) }).end(xml);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A timer may fire early, by the fraction of a millisecond that it drops. */
async function waitUntil(recorder: Recorder, us: number, signal: AbortSignal): Promise<void> {
  while (recorder.now() < us) await sleep((us - recorder.now()) / 1000, undefined, { signal });
}

async function sendBytes(
  recorder: Recorder,
  object: ServedObject,
  entry: RecordedRequest,
  { response, signal, sendHeaders }: { response: ServerResponse; signal: AbortSignal; sendHeaders(): void },
): Promise<void> {
  const { bandwidth } = recorder.network;
  await recorder.use(object, async (source) => {
    const step = READ_BYTES[source.remote ? "remote" : "local"];
    for (let start = entry.start; start < entry.end; start += step) {
      const range = { start, end: Math.min(entry.end, start + step), phase: "data", why: "the engine asked" } as const;
      const bytes = await source.read(range, { round: 0, signal });
      // Only now, so that a failure of the first read can still be explained.
      if (!response.headersSent) sendHeaders();
      for (let at = 0; at < bytes.length; at += WRITE_BYTES) {
        const piece = bytes.subarray(at, at + WRITE_BYTES);
        if (bandwidth > 0)
          await waitUntil(recorder, entry.headers_us + ((entry.bytes + piece.length) / bandwidth) * 1e6, signal);
        signal.throwIfAborted();
        // Noted before the client can have the piece, so that its next request never seems to overlap this one.
        entry.bytes += piece.length;
        entry.end_us = recorder.now();
        if (!response.write(piece)) await once(response, "drain", { signal });
      }
    }
  });
  if (!response.headersSent) sendHeaders();
  response.end();
}

export async function serveStore(recorder: Recorder, port: number): Promise<StoreAddresses> {
  const { objects, network } = recorder;
  const token = randomBytes(16).toString("hex");
  const etag = `"${randomBytes(16).toString("hex")}"`;
  const modified = new Date(Math.floor(Date.now() / 1000) * 1000);

  async function answer(request: IncomingMessage, response: ServerResponse, key: string, query: URLSearchParams) {
    const object = objects.byKey.get(key);
    const method = request.method === "HEAD" ? "HEAD" : key === "" ? "LIST" : "GET";
    const entry = recorder.begin(request, method, object);
    const { range } = request.headers;
    const span = object && (range === undefined ? { start: 0, end: object.size } : parseRange(range, object.size));
    if (span && method === "GET") Object.assign(entry, span);
    const gone = new AbortController();
    const { signal } = gone;
    response.once("close", () => {
      if (!response.writableEnded) entry.end_us = recorder.now();
      gone.abort();
    });
    const answered = (status: number) => {
      entry.headers_us = entry.end_us = recorder.now();
      entry.status = status;
      return status;
    };
    const refuse = (status: number, code: string, text: string) =>
      sendXml(response, answered(status), errorXml(code, text));

    await waitUntil(recorder, entry.start_us + network.latency_us, signal);
    if (key === "") return sendXml(response, answered(200), listingXml(objects, token, query, etag, modified));
    if (!object) return refuse(404, "NoSuchKey", "The source has no such file.");
    if (!span) {
      response.setHeader("content-range", `bytes */${object.size}`);
      return refuse(416, "InvalidRange", "One range that begins inside the file is expected.");
    }
    const sendHeaders = () =>
      response.writeHead(answered(range === undefined ? 200 : 206), {
        etag,
        "last-modified": modified.toUTCString(),
        "accept-ranges": "bytes",
        "cache-control": "no-store",
        "content-type": "application/octet-stream",
        "content-length": span.end - span.start,
        ...(range === undefined ? {} : { "content-range": `bytes ${span.start}-${span.end - 1}/${object.size}` }),
      });
    if (method === "HEAD") return void sendHeaders().end();
    try {
      await sendBytes(recorder, object, entry, { response, signal, sendHeaders });
    } catch (error) {
      if (signal.aborted) return;
      const { code, message } = faultOf(error);
      warn(message);
      if (response.headersSent) response.destroy();
      else if (code === "changed") refuse(412, "PreconditionFailed", "The source has changed.");
      else refuse(502, "InternalError", "The source could not be read.");
    }
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isLoopbackHost(request.headers.host))
      return sendXml(response, 403, errorXml("AccessDenied", "This server answers only to localhost."));
    const [, bucket = "", key = "", query] = /^\/([^/?]*)\/?([^?]*)(\?.*)?/s.exec(request.url ?? "") ?? [];
    if (!isToken(bucket, token))
      return sendXml(response, 404, errorXml("NoSuchBucket", "Use the whole address that underlay printed."));
    response.setHeaders(CORS_HEADERS);
    if (request.method === "OPTIONS") return void response.writeHead(204).end();
    if (request.method !== "GET" && request.method !== "HEAD")
      return sendXml(response, 405, errorXml("MethodNotAllowed", "This store is read-only."));
    await answer(request, response, decoded(key), new URLSearchParams(query));
  }

  // Closing an idle connection would show as one more connection of the engine's.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) =>
    route(request, response).catch(() => response.destroy()),
  );
  const endpoint = await listen(server, port);
  return { url: `${endpoint}/${token}/${objects.name}`, s3: `s3://${token}/${objects.name}`, endpoint };
}
