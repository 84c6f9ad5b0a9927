import { checkedKeys } from "../engine/handle.ts";
import type { ReadOptions } from "../engine/messages.ts";
import { UnderlayError } from "../error.ts";
import { type Input, MAX_JOBS, type OpenOptions } from "../open.ts";
import { badRequest, requireCount, split } from "../options.ts";
import { Traffic } from "../traffic.ts";
import { loadSnapshot } from "./load.ts";
import type { TableHost } from "./reading.ts";
import type { TableRequest } from "./results.ts";
import type { LogRead } from "./scan.ts";
import type { LoadOptions } from "./snapshot.ts";
import type { Location, Store } from "./store.ts";
import { Table } from "./table.ts";

/** The handlers also serve each later call that has none of its own. The signal cancels only the opening. */
export interface OpenTableOptions extends ReadOptions, Pick<OpenOptions, "keys" | "jobs"> {
  /** A Delta version, or an Iceberg snapshot's id. By default, the current one. */
  version?: number | bigint | string;
  /** Use only this many files, evenly spread over the table. */
  sample?: number;
}

const MAX_LOGGED_REQUESTS = 1_000_000;

function evenlySpread<Item>(items: Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)] as Item);
}

/** The same store, which notes the log's files that are read and tells of its progress. */
function watched(store: Store, logReads: LogRead[], onProgress: ReadOptions["onProgress"]): Store {
  let listed = 0;
  return {
    remote: store.remote,
    nameOf: (path) => store.nameOf(path),
    inputOf: (path) => store.inputOf(path),
    hasMagic: store.hasMagic?.bind(store),
    async *list(folder, options) {
      for await (const page of store.list(folder, options)) {
        listed += page.length;
        onProgress?.({ what: `Listing files: ${listed}`, done: listed, total: 0 });
        yield page;
      }
    },
    async read(path, options) {
      const bytes = await store.read(path, options);
      logReads.push({ source: store.nameOf(path), size: bytes.length });
      onProgress?.({ what: `Reading the log: ${logReads.length}`, done: logReads.length, total: 0 });
      return bytes;
    },
  };
}

/** @internal */
export async function openTableAt(
  host: TableHost,
  locate: () => Location | Promise<Location>,
  options: OpenTableOptions,
): Promise<Table> {
  const [own, { signal, ...handlers }] = split<Omit<OpenTableOptions, keyof ReadOptions>>(options);
  const { keys, jobs, version: wanted, sample, ...unknown } = own;
  for (const name of Object.keys(unknown)) throw badRequest(`openTable() has no option '${name}'.`);
  requireCount("jobs", jobs, 1, MAX_JOBS);
  requireCount("sample", sample, 1);
  if (typeof wanted === "number") requireCount("version", wanted, 0);
  const version = wanted === undefined ? undefined : String(wanted).trim();
  if (version !== undefined && !/^-?\d+$/.test(version))
    throw badRequest(`'${version}' is no version: give a Delta version or an Iceberg snapshot's id, in digits.`);
  const opening = { keys: keys && checkedKeys(keys), jobs };

  const logReads: LogRead[] = [];
  const readRows: LoadOptions["readRows"] = async function* <Row>(input: Input, wantedColumns: string[]) {
    const file = await host.open(input, { ...opening, signal });
    try {
      const { fault, size } = file.overview;
      if (fault) throw new Error(fault.message);
      logReads.push({ source: file.source.name, size });
      const { fields } = await file.call("fields", {});
      const columns = wantedColumns.filter((name) => fields.some((field) => field.name === name));
      if (columns.length === 0) throw new Error("it has none of the columns of a checkpoint");
      yield* file.rows<Row>({ columns, signal }).batches();
    } catch (error) {
      throw error instanceof UnderlayError && error.kind === "damaged" ? new Error(error.message) : error;
    } finally {
      await file.close();
    }
  };

  const location = await locate();
  const traffic = new Traffic(MAX_LOGGED_REQUESTS);
  const began = Math.round(performance.now() * 1000);
  const store = watched(location.store, logReads, handlers.onProgress);
  const snapshot = await loadSnapshot({ ...location, store }, { signal, traffic, version, readRows });
  const measured = traffic.requests.map(
    (each): TableRequest => ({
      ...each,
      source: snapshot.name,
      start_us: each.start_us + began,
      end_us: each.end_us + began,
    }),
  );

  const sampledFrom = sample !== undefined && sample < snapshot.files.length ? snapshot.files.length : null;
  if (sampledFrom) snapshot.files = evenlySpread(snapshot.files, sample ?? 0);
  // Naming a metadata file names its whole table.
  const root =
    location.file === undefined ? location : { ...location, folder: location.folder.replace(/metadata\/$/, "") };
  return new Table({
    host,
    snapshot,
    opening,
    handlers,
    sampledFrom,
    location: root,
    logReads: [...logReads],
    measured,
    blank: await host.open(new Blob(), { signal }),
  });
}
