// A browser's log of its requests, as a recording. Nothing of a header or a query string is kept but ranges and sizes.
import type { Span } from "../protocol.ts";
import type { RecordedFile, RecordedRequest, Recording } from "./format.ts";
import { fingerprintOf, fingerprintSpan, RECORDING_FORMAT, RECORDING_VERSION } from "./format.ts";

interface HarEntry {
  startedDateTime?: string;
  time?: number;
  timings?: { receive?: number };
  request?: { method?: string; url?: string; headers?: unknown };
  response?: { status?: number; headers?: unknown; content?: { size?: number; text?: unknown; encoding?: string } };
}

function header(headers: unknown, name: string): string {
  const found = Array.isArray(headers) && headers.find((each) => String(each?.name).toLowerCase() === name);
  return found ? String(found.value).trim() : "";
}

/** The object's size, where this reply tells it. */
function sizeIn({ response }: HarEntry): number | undefined {
  const stated = /\/(\d+)$/.exec(header(response?.headers, "content-range"))?.[1];
  const isWhole = response?.status === 200 && !header(response.headers, "content-encoding");
  const text = stated ?? (isWhole ? header(response.headers, "content-length") : "");
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

function spanOf({ request, response }: HarEntry, size: number): Span {
  if (request?.method === "HEAD") return { start: 0, end: 0 };
  const sent = /^bytes (\d+)-(\d+)\//i.exec(header(response?.headers, "content-range"));
  const asked = response?.status === 200 ? null : /^bytes=(\d*)-(\d*)$/i.exec(header(request?.headers, "range"));
  const [, first = "0", last = ""] = sent ?? asked ?? [];
  const start = first ? Math.min(size, Number(first)) : Math.max(0, size - Number(last));
  return { start, end: first && last ? Math.max(start, Math.min(size, Number(last) + 1)) : size };
}

/** A HAR file that was saved with its contents shows which version of the file was read. */
async function fingerprintIn(entries: HarEntry[], size: number): Promise<string | null> {
  const tail = fingerprintSpan(size);
  for (const entry of entries) {
    const { start, end } = spanOf(entry, size);
    const { text, encoding } = entry.response?.content ?? {};
    if (start > tail.start || end < size || encoding !== "base64" || typeof text !== "string") continue;
    if (text.length !== 4 * Math.ceil((end - start) / 3)) continue;
    const ending = text.slice(4 * Math.floor((tail.start - start) / 3));
    if (!/^[A-Za-z\d+/]+={0,2}$/.test(ending)) continue;
    return fingerprintOf(Uint8Array.from(atob(ending).slice(tail.start - size), (byte) => byte.charCodeAt(0)));
  }
  return null;
}

function pathOf(address: string): string {
  const { host, pathname } = new URL(address);
  return host + new URLSearchParams(`path=${pathname.replace(/[+&]/g, encodeURIComponent)}`).get("path");
}

function requestOf(entry: HarEntry, file: number, size: number, originMs: number): RecordedRequest {
  const span = spanOf(entry, size);
  const microseconds = (milliseconds = 0) => Math.max(0, Math.round(milliseconds * 1000));
  const start_us = microseconds(Date.parse(entry.startedDateTime ?? "") - originMs);
  const end_us = start_us + microseconds(entry.time);
  const status = Math.max(0, entry.response?.status ?? 0);
  // A browser that has not kept a body may give 0 or -1 for its size.
  const received = Math.max(0, entry.response?.content?.size ?? 0) || Infinity;
  return {
    ...{ method: entry.request?.method === "HEAD" ? "HEAD" : "GET", file, ...span, status, connection: 0 },
    bytes: status === 200 || status === 206 ? Math.min(received, span.end - span.start) : 0,
    ...{ start_us, headers_us: Math.max(start_us, end_us - microseconds(entry.timings?.receive)), end_us },
  };
}

/** Every address whose size the log tells becomes a file. HTTP/2 has one connection for all, so lanes stand in. */
export async function fromHar(entries: (HarEntry | null)[]): Promise<Recording> {
  const byPath = new Map<string, HarEntry[]>();
  let originMs = Infinity;
  for (const entry of entries) {
    const { method, url = "" } = entry?.request ?? {};
    const isRedirect = Math.floor((entry?.response?.status ?? 0) / 100) === 3;
    if (!entry || (method !== "GET" && method !== "HEAD") || !URL.canParse(url) || isRedirect) continue;
    const path = pathOf(url);
    if (!byPath.has(path)) byPath.set(path, []);
    byPath.get(path)?.push(entry);
    originMs = Math.min(originMs, Date.parse(entry.startedDateTime ?? ""));
  }
  const files: RecordedFile[] = [];
  const requests: RecordedRequest[] = [];
  for (const [path, own] of byPath) {
    const size = Number(own.map(sizeIn).reduce((largest, each) => Math.max(largest ?? 0, each ?? 0), 0));
    if (size === 0) continue;
    for (const entry of own) requests.push(requestOf(entry, files.length, size, originMs));
    files.push({ path, size, tail_sha256: await fingerprintIn(own, size) });
  }
  const head = { format: RECORDING_FORMAT, version: RECORDING_VERSION, har: true } as const;
  return { ...head, table: true, latency_us: 0, bandwidth: 0, clients: [], files, requests };
}
