import { BlobSource } from "../blob-source.ts";
import type { Source, SourceOptions } from "../source.ts";
import { resolveAddress, tidyAddress } from "./address.ts";
import { webEndpoint } from "./endpoint.ts";
import { download, HttpSource } from "./http-source.ts";

export interface UrlOptions extends SourceOptions {
  /** What a relative address counts from: the page's own address, which a worker cannot know. */
  base?: string;
  /** Take the whole object, as offered by a fault's `download`. */
  download?: boolean;
  onDownload?(bytes: number, size: number | null): void;
}

/** Opens an address as it was pasted: http(s), hf://, a public s3:// or gs://, a "blob" page, or one relative to `base`. */
export async function openSource(address: string, options: UrlOptions = {}): Promise<Source> {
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
