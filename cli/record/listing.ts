// S3's ListObjects, in both of its versions.
import type { Objects } from "./objects.ts";

const MAX_KEYS = 1000;

const escaped = (text: string) => text.replace(/[<>&"'\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (name: string, text: string | number | boolean) => `<${name}>${escaped(String(text))}</${name}>`;
const document = (body: string) => `<?xml version="1.0" encoding="UTF-8"?>\n${body}`;

export const errorXml = (code: string, message: string) =>
  document(`<Error>${element("Code", code)}${element("Message", message)}</Error>`);

export function listingXml(objects: Objects, bucket: string, query: URLSearchParams, etag: string, modified: Date) {
  const [prefix, delimiter] = [query.get("prefix") ?? "", query.get("delimiter") ?? ""];
  const token = query.get("continuation-token");
  const after = token ? Buffer.from(token, "hex") : Buffer.from(query.get("start-after") ?? query.get("marker") ?? "");
  const limit = Math.min(MAX_KEYS, Number(query.get("max-keys")) || MAX_KEYS);
  const isEncoded = query.get("encoding-type") === "url";
  const name = (tag: string, key: string) =>
    element(tag, isEncoded ? encodeURIComponent(key).replaceAll("%2F", "/") : key);

  const contents: string[] = [];
  const prefixes: string[] = [];
  let last = "";
  let isTruncated = false;
  for (const [key, { size }] of objects.byKey) {
    if (!key.startsWith(prefix)) continue;
    const cut = delimiter ? key.indexOf(delimiter, prefix.length) : -1;
    const entry = cut < 0 ? key : key.slice(0, cut + delimiter.length);
    if (entry === last || Buffer.compare(Buffer.from(entry), after) <= 0) continue;
    isTruncated = contents.length + prefixes.length >= limit;
    if (isTruncated) break;
    last = entry;
    const facts = element("LastModified", modified.toISOString()) + element("ETag", etag) + element("Size", size);
    if (cut < 0) contents.push(`<Contents>${name("Key", key)}${facts}</Contents>`);
    else prefixes.push(`<CommonPrefixes>${name("Prefix", entry)}</CommonPrefixes>`);
  }
  const next =
    query.get("list-type") === "2"
      ? element("NextContinuationToken", Buffer.from(last).toString("hex"))
      : name("NextMarker", last);
  const parts = [
    element("Name", bucket),
    name("Prefix", prefix),
    delimiter && name("Delimiter", delimiter),
    isEncoded ? element("EncodingType", "url") : "",
    element("MaxKeys", limit),
    element("KeyCount", contents.length + prefixes.length),
    element("IsTruncated", isTruncated),
    isTruncated ? next : "",
    ...contents,
    ...prefixes,
  ];
  return document(
    `<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">${parts.join("")}</ListBucketResult>`,
  );
}
