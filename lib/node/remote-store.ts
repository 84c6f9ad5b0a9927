import { concatenate } from "../concatenate.ts";
import { hasDotSegment, splitPrefix, tidyAddress } from "../http/address.ts";
import { download } from "../http/http-source.ts";
import type { Store, StoredEntry } from "../table/store.ts";
import { endpointOf } from "./endpoints.ts";
import { listPrefix } from "./listing.ts";

function entryOf(root: string, path: string, size: number): StoredEntry {
  const address = root + path;
  // `open` would refuse such an address, or tidy it into that of another object.
  if (!hasDotSegment(path) && tidyAddress(address) === address) return { path, size };
  const text = 'an object that no address can name, since its key has "." or ".." as a part, or ends in a blank';
  return { path, size, problem: { kind: "not-a-file", text } };
}

/** The objects below a prefix of S3, Google Cloud Storage, Azure or Hugging Face. `root` ends with "/". */
export async function remoteStore(root: string): Promise<Store> {
  splitPrefix(root);
  const addressOf = (path: string) => root + path;
  return {
    remote: true,
    async *list(folder, options) {
      for await (const objects of listPrefix(addressOf(folder), options)) {
        const entries = objects
          .filter(({ key }) => key !== "" && !key.endsWith("/"))
          .map(({ key, size }) => entryOf(root, folder + key, size));
        if (entries.length > 0) yield entries;
      }
    },
    async read(path, options) {
      const purpose = { phase: "listing", why: `read ${path}` } as const;
      return download(await endpointOf(addressOf(path)), { ...options, purpose }, async (chunks) => {
        const parts: Uint8Array<ArrayBuffer>[] = [];
        for await (const chunk of chunks) parts.push(chunk);
        return concatenate(parts);
      });
    },
    nameOf: addressOf,
    inputOf: addressOf,
  };
}
