// Stand-ins for the listings of services that have no emulator here, written from their documentation and clients.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  /** An object that is not bytes is sent as JSON. */
  body?: string | object;
}

export type Handler = (url: URL, headers: IncomingHttpHeaders) => Answer;

export async function startStandIn(handler: Handler) {
  const log: { url: URL; headers: IncomingHttpHeaders }[] = [];
  const server = createServer((request, response) => {
    const url = new URL(`http://${request.headers.host}${request.url}`);
    log.push({ url, headers: request.headers });
    const { status = 200, headers, body = "" } = handler(url, request.headers);
    response.writeHead(status, headers);
    response.end(typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, log, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

const STAND_IN_PAGE = 5;

function objectAt(objects: Record<string, Uint8Array>, encodedKey: string): Answer {
  const body = objects[decodeURIComponent(encodedKey)];
  return body ? { body } : { status: 404 };
}

/** Google Cloud Storage with one bucket, "bucket": objects.list of the JSON API, and downloads by the XML API. */
export function googleStorage(objects: Record<string, Uint8Array>): Handler {
  return ({ pathname, searchParams }) => {
    if (pathname.startsWith("/bucket/")) return objectAt(objects, pathname.slice("/bucket/".length));
    if (pathname !== "/storage/v1/b/bucket/o")
      return { status: 404, body: { error: { code: 404, message: "The specified bucket does not exist." } } };
    const names = Object.keys(objects).filter((name) => name.startsWith(searchParams.get("prefix") ?? ""));
    // Real tokens are Base64, whose "+", "/" and "=" must be escaped.
    const start = Number(searchParams.get("pageToken")?.replace("+/=", "") ?? 0);
    const end = start + STAND_IN_PAGE;
    const items = names.slice(start, end).map((name) => ({ name, size: String(objects[name]!.length) }));
    return { body: { ...(items.length > 0 && { items }), ...(end < names.length && { nextPageToken: `+/=${end}` }) } };
  };
}

/** The Hugging Face Hub with one revision of one dataset, "owner/name". */
export function huggingFaceHub(objects: Record<string, Uint8Array>, revision = "main"): Handler {
  const notFound = (code: string) => ({ status: 404, headers: { "x-error-code": code } });
  const folders = Object.keys(objects).flatMap((path) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
  );
  const tree = [
    ...[...new Set(folders)].map((path) => ({ type: "directory", path, size: 0 })),
    ...Object.entries(objects).map(([path, { length }]) => ({ type: "file", path, size: length })),
  ];
  return (url) => {
    const route = /^\/(?:api\/datasets\/owner\/name\/tree|datasets\/owner\/name\/(resolve))\/([^/]+)(?:\/(.+))?$/;
    const [, isFile, asked, path = ""] = route.exec(url.pathname) ?? [];
    if (!asked) return notFound("RepoNotFound");
    if (decodeURIComponent(asked) !== revision) return notFound("RevisionNotFound");
    if (isFile) return objectAt(objects, path);
    const prefix = path && `${decodeURIComponent(path)}/`;
    const recursive = url.searchParams.get("recursive") === "true";
    const below = tree.filter(
      ({ path }) => path.startsWith(prefix) && (recursive || !path.includes("/", prefix.length)),
    );
    if (below.length === 0) return notFound("EntryNotFound");
    const start = Number(url.searchParams.get("cursor") ?? 0);
    const next = new URL(url);
    next.searchParams.set("cursor", String(start + STAND_IN_PAGE));
    const isLast = start + STAND_IN_PAGE >= below.length;
    return {
      body: below.slice(start, start + STAND_IN_PAGE),
      headers: isLast ? {} : { link: `<${next}>; rel="next"` },
    };
  };
}
