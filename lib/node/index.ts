// The library in Node, where the engine runs on the caller's thread, and also opens paths and private cloud objects.
import { fileURLToPath } from "node:url";
import { Server } from "../engine/server.ts";
import type { ParquetFile } from "../file.ts";
import { type Input, type OpenOptions, openerFor } from "../open.ts";
import { nodePlatform } from "./platform.ts";

export * from "../common.ts";
/** @internal */
export { openArgument as openSource } from "./open-argument.ts";

const beside = (path: string) => fileURLToPath(new URL(/* @vite-ignore */ path, import.meta.url));
// The package has one copy of the module for both libraries.
const platform = nodePlatform({ folder: beside("../browser"), script: beside("worker.js") });

/** Reads the footer. It succeeds on any bytes, so that a damaged file can be checked: see `overview.fault`. */
export const open: (input: Input, options?: OpenOptions) => Promise<ParquetFile> = openerFor((listener) => ({
  server: new Server(Promise.resolve(platform), listener),
  stop() {},
})).open;
