import { failure, type UnderlayError } from "../error.ts";

export const HUGGING_FACE = "https://huggingface.co";

/** Query parameters that choose the object. Any other may be a secret, so none is ever shown or shared. */
const PUBLIC_PARAMETER =
  /^(alt|dl|download|file|filename|format|generation|name|op|path|raw|ref|snapshot|versionid)(=|$)/i;

/** Undoes what copying from a chat, a document, JSON or a shell does to an address. */
export function tidyAddress(text: string): string {
  const bare = text
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .trim()
    .replace(/^["'`<“‘]\s*(.*?)\s*["'`>”’][,;.]?$/s, "$1");
  if (!/^https?:/i.test(bare)) return bare;
  return bare
    .replace(/\s*[\r\n]\s*/g, "")
    .replace(/&amp;|\\u0026/g, "&")
    .replace(/\\([/?&=])/g, "$1");
}

export function hasScheme(address: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(address);
}

export function schemeOf(address: string): string {
  return hasScheme(address) ? address.slice(0, address.indexOf(":")).toLowerCase() : "";
}

/** The address without its password, signature or fragment: what may be shown, shared or exported. */
export function redact(text: string): string {
  const [, place = "", query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(tidyAddress(text)) ?? [];
  const kept = query.split("&").filter((parameter) => PUBLIC_PARAMETER.test(parameter));
  // In an Azure address the part before the @ is the container.
  const open = /^(abfs|wasb)/i.test(place) ? place : place.replace(/^([a-z0-9+.-]+:\/\/)[^/]*@/i, "$1");
  return kept.length > 0 ? `${open}?${kept.join("&")}` : open;
}

export function badAddress(address: string, problem: string): UnderlayError {
  return failure("misuse", "bad-address", `${redact(address)} ${problem}.`);
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Splits `scheme://bucket/key`. The key is literal, as in the vendors' tools: "%", "?" and "#" are part of it. */
export function splitBucket(address: string): { bucket: string; key: string } {
  const [, bucket, key] = /^[^:]+:\/\/([^/]+)\/(.*[^/])$/s.exec(address) ?? [];
  if (!bucket || !key) throw badAddress(address, `names no single object: write ${schemeOf(address)}://BUCKET/KEY`);
  // URL parsers resolve these away, which would read another object.
  if (/(^|\/)\.\.?(\/|$)/.test(key)) throw badAddress(address, 'has "." or ".." in its key');
  return { bucket, key };
}

/** hf://[datasets/|spaces/]OWNER/NAME[@REVISION]/PATH */
export function huggingFaceUrl(address: string, origin = HUGGING_FACE): string {
  const form =
    /^hf:\/\/(?:(datasets|spaces|models)\/)?([^/@]+\/[^/@]+)(?:@(refs\/(?:convert|pr)\/[^/]+|[^/]+))?\/(.*[^/])$/i;
  const [, kind = "models", repository, revision = "main", path] = form.exec(address) ?? [];
  if (!repository || !path || /^(datasets|spaces)\//i.test(repository)) {
    throw badAddress(address, "names no file: write hf://datasets/OWNER/NAME/PATH");
  }
  const prefix = kind.toLowerCase() === "models" ? "" : `/${kind.toLowerCase()}`;
  const branch = revision === "~parquet" ? "refs/convert/parquet" : revision.replace(/%2F/gi, "/");
  return `${origin}${prefix}/${repository}/resolve/${encodeURIComponent(branch)}/${encodePath(path)}`;
}

/** A site's page about a file becomes the file itself. */
function rawFileUrl(url: URL): URL {
  const host = url.hostname.replace(/^www\./, "");
  const raw = new URL(url);
  raw.hash = "";
  if (host === "huggingface.co" || host === "hf.co") {
    raw.host = new URL(HUGGING_FACE).host;
    raw.pathname = url.pathname.replace(
      /^(\/(?:datasets\/|spaces\/|(?!datasets\/|spaces\/))[^/]+\/[^/]+)\/(?:blob|raw)\//,
      "$1/resolve/",
    );
  }
  const github = host === "github.com" && /^(\/[^/]+\/[^/]+)\/(?:blob|raw)(\/.+)$/.exec(url.pathname);
  return github ? new URL(`https://raw.githubusercontent.com${github[1]}${github[2]}`) : raw;
}

/** Completes an address that begins with a host's name. */
export function withScheme(address: string): string {
  if (/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\//i.test(address)) return `http://${address}`;
  return /^([a-z0-9-]+\.)+[a-z]{2,}(:\d+)?\//i.test(address) ? `https://${address}` : address;
}

/** Where to fetch an address without credentials. A relative one counts from `base`. */
export function resolveAddress(text: string, base?: string): URL {
  const address = tidyAddress(text);
  if (address === "") throw failure("misuse", "bad-address", "The address is empty.");
  const scheme = schemeOf(address);
  let target = withScheme(address);
  if (scheme === "hf") target = huggingFaceUrl(address);
  if (/^(s3[an]?|gc?s)$/.test(scheme)) {
    const { bucket, key } = splitBucket(address);
    // A bucket with a dot in its name does not match the certificate of its own host.
    const s3 = bucket.includes(".") ? `s3.amazonaws.com/${bucket}` : `${bucket}.s3.amazonaws.com`;
    target = `https://${scheme.startsWith("s3") ? s3 : `storage.googleapis.com/${bucket}`}/${encodePath(key)}`;
  }
  if (!URL.canParse(target, base)) throw badAddress(address, "is not a valid URL");
  const url = new URL(target, base);
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw badAddress(
      address,
      "cannot be fetched: only the command reads paths and az://, and other addresses start with https://, http://, hf://, s3:// or gs://",
    );
  }
  return rawFileUrl(url);
}
