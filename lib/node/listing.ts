import { sourceFailure, type UnderlayError } from "../error.ts";
import { splitPrefix } from "../http/address.ts";
import type { Endpoint } from "../http/endpoint.ts";
import { hasCode } from "../http/failures.ts";
import { download } from "../http/http-source.ts";
import type { StoreOptions } from "../table/store.ts";
import { formatBytes } from "../units.ts";
import type { Access, Bucket, Page } from "./bucket.ts";
import { endpointNamed, reachBucket } from "./endpoints.ts";

/** Azure's 5,000 blobs, each with the longest name and the most metadata allowed, stay below this. */
const LONGEST_PAGE_BYTES = 128_000_000;

function badListing(address: string, problem: string): UnderlayError {
  return sourceFailure("bad-listing", `${address} cannot be listed: its server ${problem}.`);
}

function explainer(address: string, bucket: Bucket, { missingCredentials }: Access): Endpoint["explain"] {
  const { noun, listPermission } = bucket;
  const needs = `Listing needs the list permission (${listPermission}).`;
  return (refusal, answer) => {
    const { status } = refusal;
    if (status === 404) {
      if (bucket.lacksFolder?.(refusal)) return sourceFailure("no-folder", `${address} does not exist (${answer}).`);
      const hidden = missingCredentials ? ` If it is private: ${missingCredentials}` : "";
      return sourceFailure("missing", `The ${noun} of ${address} does not exist (${answer}).${hidden}`);
    }
    if (missingCredentials && [401, 403, 409].includes(status)) {
      const problem = `The ${noun} of ${address} is closed to public listing or does not exist (${answer})`;
      return sourceFailure(
        "no-credentials",
        `${problem}, and no credentials were found. ${needs} ${missingCredentials}`,
      );
    }
    return status === 403
      ? sourceFailure("refused", `Listing ${address} was refused (${answer}). ${needs}`)
      : undefined;
  };
}

async function textOf(address: string, chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    bytes += chunk.length;
    if (bytes > LONGEST_PAGE_BYTES)
      throw badListing(address, `sent a page of more than ${formatBytes(LONGEST_PAGE_BYTES)}`);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}

function checkedPage(address: string, bucket: Bucket, text: string, headers: Headers): Page {
  try {
    const page = bucket.readPage(text, headers);
    if (page.objects.every(({ key, size }) => typeof key === "string" && Number.isSafeInteger(size) && size >= 0))
      return page;
  } catch {
    // A parser's own message quotes the reply, which may repeat the signature.
  }
  throw badListing(address, "sent something other than a whole page of a listing");
}

/** The objects below a prefix, a page at a time, with keys that count from it. */
export async function* listPrefix(address: string, options: StoreOptions): AsyncGenerator<Page["objects"]> {
  const place = splitPrefix(address);
  const bucket = await reachBucket(place, address);
  const tokens = new Set<string>();
  let token: string | undefined;
  do {
    const access = bucket.page(place.key, token);
    const endpoint = endpointNamed(address, { ...access, explain: explainer(address, bucket, access) });
    const purpose = { phase: "listing", why: `list ${address}, page ${tokens.size + 1}` } as const;
    const page = await download(endpoint, { ...options, purpose }, async (chunks, _, headers) =>
      checkedPage(address, bucket, await textOf(address, chunks), headers),
    ).catch((error: unknown): Page => {
      if (!hasCode(error, "no-folder")) throw error;
      if (token) throw badListing(address, "lost the folder between two pages");
      return { objects: [] };
    });
    token = page.next;
    if (token && tokens.has(token)) throw badListing(address, "repeats a page, so the listing would never end");
    if (token) tokens.add(token);
    yield page.objects
      .filter(({ key }) => key.startsWith(place.key))
      .map(({ key, size }) => ({ key: key.slice(place.key.length), size }));
  } while (token);
}
