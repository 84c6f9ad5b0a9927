// Reads the pages of S3's ListObjectsV2 and Azure's List Blobs.
import { XMLParser } from "fast-xml-parser";
import type { Page } from "./bucket.ts";

interface ListBucketResult {
  Contents?: { Key: string; Size: string }[];
  EncodingType?: string;
  IsTruncated?: string;
  NextContinuationToken?: string;
}

interface AzureBlob {
  Name: string | { "#text": string; Encoded: string };
  Properties: { "Content-Length": string; ResourceType?: string };
  /** Left as XML, since its elements are named by the user. */
  Metadata?: string;
}

interface EnumerationResults {
  Blobs: { Blob?: AzureBlob[] };
  NextMarker?: string;
}

// A name is kept exactly: " 007" is neither trimmed nor a number.
const parser = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  // The parser drops references to control characters.
  processEntities: false,
  ignoreAttributes: (name) => name !== "Encoded",
  attributeNamePrefix: "",
  stopNodes: ["EnumerationResults.Blobs.Blob.Metadata"],
  isArray: (name) => name === "Contents" || name === "Blob",
});

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function unescaped(text: string): string {
  return text.replace(
    /&(?:#(\d+|x\p{AHex}+)|(amp|lt|gt|quot|apos));/gu,
    (_, code: string, name: string) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${code}`)),
  );
}

function rootOf<Root>(text: string, name: string): Root {
  // The parser accepts a document that breaks off, which would pass for a shorter listing.
  if (!text.trimEnd().endsWith(`</${name}>`)) throw new Error(`no whole ${name}`);
  return parser.parse(text)[name];
}

export function readS3Page(text: string): Page {
  const result = rootOf<ListBucketResult>(text, "ListBucketResult");
  const { Contents = [], EncodingType, IsTruncated, NextContinuationToken = "" } = result;
  if (IsTruncated === "true" && !NextContinuationToken) throw new Error("it is cut short, with no token for the rest");
  // Some servers ignore the request to encode. Amazon's writes a space as "+".
  const decoded = (key: string) => (EncodingType === "url" ? decodeURIComponent(key.replaceAll("+", " ")) : key);
  return {
    objects: Contents.map(({ Key, Size }) => ({ key: decoded(unescaped(Key)), size: Number(Size) })),
    next: IsTruncated === "false" ? undefined : unescaped(NextContinuationToken),
  };
}

function isFolder({ Properties, Metadata = "" }: AzureBlob): boolean {
  return Properties.ResourceType === "directory" || /<hdi_isfolder>true</i.test(Metadata);
}

/** Azure encodes only a name that XML cannot hold, and marks it. */
function nameOf({ Name }: AzureBlob): string {
  if (typeof Name === "string") return unescaped(Name);
  const name = unescaped(Name["#text"]);
  return Name.Encoded === "true" ? decodeURIComponent(name) : name;
}

export function readAzurePage(text: string): Page {
  const { Blobs, NextMarker = "" } = rootOf<EnumerationResults>(text, "EnumerationResults");
  const blobs = (Blobs.Blob ?? []).filter((blob) => !isFolder(blob));
  return {
    objects: blobs.map((blob) => ({ key: nameOf(blob), size: Number(blob.Properties["Content-Length"]) })),
    next: unescaped(NextMarker),
  };
}
