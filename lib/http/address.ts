import { failure, type UnderlayError } from "../error.ts";

export const HUGGING_FACE = "https://huggingface.co";

/** Query parameters that choose the object. Any other may be a secret, so none is ever shown or shared. */
const PUBLIC_PARAMETER =
  /^(alt|dl|download|file|filename|format|generation|name|op|path|raw|ref|snapshot|versionid)(=|$)/i;

export type Service = "s3" | "gcs" | "azure" | "hugging-face";

const SCHEMES: [RegExp, Service][] = [
  [/^s3[an]?$/, "s3"],
  [/^gc?s$/, "gcs"],
  [/^(az|azure|abfss?|wasbs?)$/, "azure"],
  [/^hf$/, "hugging-face"],
];

/** [datasets/|spaces/|buckets/]OWNER/NAME[@REVISION] */
const REPOSITORY =
  "(?:(datasets|spaces|models|buckets)/)?(?!(?:datasets|spaces|buckets)/)([^/@]+/[^/@]+)(?:@(refs/(?:convert|pr)/[^/]+|[^/]+))?";

/** What stands for the bucket. On Azure that may be ACCOUNT.blob.core.windows.net/CONTAINER: no container has a dot. */
const BUCKET_FORMS: Record<Service, string> = {
  s3: "[^/]+",
  gcs: "[^/]+",
  azure: "[^/@.]+\\.[^/@]+/[^/]+|[^/@.]+(?:@[^/]+)?",
  "hugging-face": REPOSITORY,
};

/** Undoes what copying from a chat, a document, JSON or a shell does to an address. */
export function tidyAddress(text: string): string {
  // Within a key these are part of the name: Persian and emoji need the joiners.
  const invisible = serviceOf(text) ? /[\u200b-\u200f\ufeff](?=[\s\u200b-\u200f]*$)/g : /[\u200b-\u200f\ufeff]/g;
  const bare = text
    .replace(invisible, "")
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

/** The service whose own scheme an address has. */
export function serviceOf(address: string): Service | undefined {
  const scheme = schemeOf(address);
  return SCHEMES.find(([pattern]) => pattern.test(scheme))?.[1];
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

/** URL parsers resolve these away, which would read another object. */
export function hasDotSegment(key: string): boolean {
  return /(^|\/)\.\.?(\/|$)/.test(key);
}

/** A bucket, a container or a revision of a repository, and a key or a prefix in it. */
export interface Place {
  service: Service;
  /** All that stands between "://" and the slash before the key. */
  bucket: string;
  /** Literal, as in the vendors' tools: "%", "?" and "#" are part of it. */
  key: string;
}

function splitPlace(address: string): Place | null {
  const service = serviceOf(address);
  const form = new RegExp(`^(${BUCKET_FORMS[service ?? "s3"]})/(?<key>.*)$`, "is");
  const match = form.exec(address.slice(address.indexOf("://") + 3));
  const [bucket, key] = [match?.[1], match?.groups?.key];
  if (!service || !bucket || key === undefined) return null;
  if (hasDotSegment(key)) throw badAddress(address, 'has "." or ".." in its key');
  return { service, bucket, key };
}

export function splitObject(address: string): Place {
  const place = splitPlace(address);
  if (place && /[^/]$/.test(place.key)) return place;
  const scheme = schemeOf(address);
  if (scheme === "hf") throw badAddress(address, "names no file: write hf://datasets/OWNER/NAME/PATH");
  throw badAddress(address, `names no single object: write ${scheme}://BUCKET/KEY`);
}

/** The key is "" or ends with "/". */
export function splitPrefix(address: string): Place {
  const place = splitPlace(address);
  if (place && address.endsWith("/")) return place;
  const scheme = schemeOf(address);
  if (/^https?$/.test(scheme))
    throw badAddress(
      address,
      "cannot be listed, since HTTP has no listings: give an s3://, gs://, az:// or hf:// prefix",
    );
  if (!serviceOf(address)) throw badAddress(address, "is not an s3://, gs://, az:// or hf:// prefix");
  const bucket = scheme === "hf" ? "datasets/OWNER/NAME" : "BUCKET";
  throw badAddress(address, `names no prefix: write ${scheme}://${bucket}/ or ${scheme}://${bucket}/FOLDER/`);
}

/** Splits the bucket of an hf:// address. The revision is encoded, as one part of a URL's path. */
export function splitRepository(bucket: string): { kind: string; repository: string; revision: string } {
  const [, kind = "models", repository = "", revision = "main"] = new RegExp(`^${REPOSITORY}$`, "i").exec(bucket) ?? [];
  const branch = revision === "~parquet" ? "refs/convert/parquet" : revision.replace(/%2F/gi, "/");
  return { kind: kind.toLowerCase(), repository, revision: encodeURIComponent(branch) };
}

export function huggingFaceUrl(bucket: string, key: string, origin = HUGGING_FACE): string {
  const { kind, repository, revision } = splitRepository(bucket);
  // A bucket has no revisions, and its key is one part of the path.
  if (kind === "buckets") return `${origin}/buckets/${repository}/resolve/${encodeURIComponent(key)}`;
  return `${origin}${kind === "models" ? "" : `/${kind}`}/${repository}/resolve/${revision}/${encodePath(key)}`;
}

/** Where a public object of S3, Google or Hugging Face is fetched. */
function publicUrl(address: string): string {
  const { service, bucket, key } = splitObject(address);
  if (service === "hugging-face") return huggingFaceUrl(bucket, key);
  // A bucket with a dot in its name does not match the certificate of its own host.
  const s3 = bucket.includes(".") ? `s3.amazonaws.com/${bucket}` : `${bucket}.s3.amazonaws.com`;
  return `https://${service === "s3" ? s3 : `storage.googleapis.com/${bucket}`}/${encodePath(key)}`;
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
  const service = serviceOf(address);
  const target = service && service !== "azure" ? publicUrl(address) : withScheme(address);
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
