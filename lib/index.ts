// The library in a browser, where the engine runs in a worker. node/index.ts is the same for Node.
import { startEngine } from "./browser/engine.ts";
import type { ParquetFile } from "./file.ts";
import { redact } from "./http/address.ts";
import { type Input, type OpenOptions, openerFor } from "./open.ts";
import type { TableInput } from "./table/input.ts";
import type { OpenTableOptions } from "./table/open-table.ts";
import type { Location } from "./table/store.ts";
import type { Table } from "./table/table.ts";

export * from "./common.ts";

const opener = openerFor(startEngine);

/** Reads the footer. It succeeds on any bytes, so that a damaged file can be checked: see `overview.fault`. */
export const open: (input: Input, options?: OpenOptions) => Promise<ParquetFile> = opener.open;

/** @internal The code for tables is loaded only now, which keeps it out of the page's first load. */
export async function openTableAt(
  locate: () => Location | Promise<Location>,
  options: OpenTableOptions = {},
): Promise<Table> {
  const host = { ...opener, startEngine: () => openerFor(startEngine), cores: navigator.hardwareConcurrency };
  return (await import("./table/open-table.ts")).openTableAt(host, locate, options);
}

/** Reads a table's log, or lists its files. A browser cannot list an address, so it takes the files themselves. */
export async function openTable(input: TableInput, options?: OpenTableOptions): Promise<Table> {
  const { locationOfList } = await import("./table/input.ts");
  const describe = (address: string) => ({ path: redact(address), size: 0, input: address, remote: true });
  return openTableAt(() => locationOfList(Array.isArray(input) ? input : null, describe), options);
}

/** @internal Opens the table that the command relays to this page. */
export async function openRelayedTable(options: OpenTableOptions): Promise<Table> {
  const { locateRelayed } = await import("./table/relay-store.ts");
  const { location, version } = await locateRelayed(globalThis.location.href, options.signal);
  return openTableAt(() => location, { ...options, version });
}

/** Starts loading the engine, so that the first `open` need not wait for it. */
export function preload(): void {
  opener.connect();
}
