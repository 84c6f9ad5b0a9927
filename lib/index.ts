// The library in a browser, where the engine runs in a worker. node/index.ts is the same for Node.
import { startEngine } from "./browser/engine.ts";
import type { ParquetFile } from "./file.ts";
import { type Input, type OpenOptions, openerFor } from "./open.ts";

export * from "./common.ts";

const opener = openerFor(startEngine);

/** Reads the footer. It succeeds on any bytes, so that a damaged file can be checked: see `overview.fault`. */
export const open: (input: Input, options?: OpenOptions) => Promise<ParquetFile> = opener.open;

/** Starts loading the engine, so that the first `open` need not wait for it. */
export function preload(): void {
  opener.connect();
}
