import { sourceFailure } from "./error.ts";
import type { Source, SourceOptions } from "./source.ts";

export interface UrlOptions extends SourceOptions {
  /** What a relative address counts from: the page's own address, which a worker cannot know. */
  base?: string;
  /** Take the whole object, as offered by a fault's `download`. */
  download?: boolean;
  onDownload?(bytes: number): void;
}

/** Opens an address as it was pasted: http(s), hf://, a "blob" page, or one relative to `base`. */
export async function openSource(address: string, _options: UrlOptions = {}): Promise<Source> {
  throw sourceFailure("unreachable", `${address} cannot be opened.`);
}
