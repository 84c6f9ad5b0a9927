// The library in Node, where the engine runs on the caller's thread, and also opens paths and private cloud objects.
import { fileURLToPath } from "node:url";
import { Server } from "../engine/server.ts";
import type { ParquetFile } from "../file.ts";
import { type Input, type OpenOptions, openerFor } from "../open.ts";
import type { TableInput } from "../table/input.ts";
import type { OpenTableOptions } from "../table/open-table.ts";
import type { SharedTable } from "../table/shared-table.ts";
import type { Table } from "../table/table.ts";
import { nodePlatform } from "./platform.ts";

export * from "../common.ts";
/** @internal */
export { classify, openArgument as openSource } from "./open-argument.ts";

const beside = (path: string) => fileURLToPath(new URL(/* @vite-ignore */ path, import.meta.url));
// The package has one copy of the module for both libraries.
const platform = nodePlatform({ folder: beside("../browser"), script: beside("worker.js") });

const opener = openerFor((listener) => ({ server: new Server(Promise.resolve(platform), listener), stop() {} }));

/** Reads the footer. It succeeds on any bytes, so that a damaged file can be checked: see `overview.fault`. */
export const open: (input: Input, options?: OpenOptions) => Promise<ParquetFile> = opener.open;

/** Workers do not keep a process alive, so something must while a table waits for them. */
function startEngine() {
  const own = openerFor(platform.startWorker);
  const keepAlive = setInterval(() => {}, 60_000);
  const stop = () => {
    clearInterval(keepAlive);
    own.stop();
  };
  return { open: own.open, stop };
}

/** @internal */
export const locateTable = async (input: TableInput) => (await import("./locate-table.ts")).locateTable(input);

/** Reads a table's log, or lists its files. It reads no footer. */
export async function openTable(input: TableInput, options: OpenTableOptions = {}): Promise<Table> {
  const { openTableAt } = await import("../table/open-table.ts");
  return openTableAt({ ...opener, startEngine, cores: platform.cores }, () => locateTable(input), options);
}

/** @internal Opens a table once, to learn what a page needs of it. */
export async function shareTable(input: TableInput, options: OpenTableOptions = {}): Promise<SharedTable> {
  const { openTableAt } = await import("../table/open-table.ts");
  const { SharedTable } = await import("../table/shared-table.ts");
  return SharedTable.open(await locateTable(input), options.version?.toString(), (location) =>
    openTableAt({ ...opener, startEngine, cores: platform.cores }, () => location, options),
  );
}
