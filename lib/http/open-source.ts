import { BlobSource } from "../blob-source.ts";
import type { AddressOptions, Source } from "../source.ts";
import { resolveAddress, tidyAddress } from "./address.ts";
import { webEndpoint } from "./endpoint.ts";
import { download, HttpSource } from "./http-source.ts";

/** Opens an address as it was pasted: http(s), hf://, a public s3:// or gs://, a "blob" page, or one relative to `base`. */
export async function openSource(address: string, options: AddressOptions = {}): Promise<Source> {
  const endpoint = webEndpoint(resolveAddress(address, options.base), tidyAddress(address), options.base);
  if (!options.download) return HttpSource.open(endpoint, options);
  const blob = await download(endpoint, options, async (chunks, size) => {
    // As blobs, which a browser moves to disk when they grow.
    const parts: Blob[] = [];
    let bytes = 0;
    for await (const chunk of chunks) {
      parts.push(new Blob([chunk]));
      bytes += chunk.length;
      options.onDownload?.(bytes, size);
    }
    return new Blob(parts);
  });
  return new BlobSource(blob, endpoint.name, { traffic: options.traffic });
}
