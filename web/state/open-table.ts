import { createStore, type StoreApi } from "zustand";
import { type HostFault, openRelayedTable, openTable, sourceFailure, type Table } from "../../lib/index.ts";
import type { LocalFolder } from "./local-folder.ts";
import type { WorkOptions } from "./queries.ts";
import { askUser, type Origin } from "./reader.ts";

export type TableOrigin = "relay" | LocalFolder;

/** What could not be read, by its source. */
export type Unreadable = ReadonlyMap<string, HostFault>;

export interface OpenTable {
  /** Part of the key of every answer about it. */
  id: string;
  table: Table;
  origin: TableOrigin;
  /** How many files were asked for, if not all. */
  subset: number | undefined;
  unreadable: StoreApi<Unreadable>;
  /** Adds to `unreadable`. Calls on the table do so themselves, except for a check. */
  report(fault: HostFault): void;
  /** The same object each time for one file, which is how its edits are found again. */
  originOf(path: string): Origin;
}

/** Every file of a table may fail, and each telling redraws them all. */
const TELL_AFTER_MS = 200;
let serial = 0;

function collectFaults() {
  const unreadable = createStore<Unreadable>(() => new Map());
  const faults = new Map<string, HostFault>();
  let isDue = false;
  function onFault(fault: HostFault): void {
    const source = fault.source ?? fault.message;
    if (faults.has(source)) return;
    faults.set(source, fault);
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      unreadable.setState(new Map(faults), true);
    }, TELL_AFTER_MS);
  }
  return { unreadable, onFault };
}

function originIn(table: Table, path: string): Origin {
  const input = table.inputOf(path);
  return input instanceof File ? { kind: "file", file: input } : { kind: "url", address: String(input) };
}

export async function openTableFrom(
  origin: TableOrigin,
  subset: number | undefined,
  work: WorkOptions,
): Promise<OpenTable> {
  const { unreadable, onFault } = collectFaults();
  const options = { ...work, sample: subset, confirm: askUser, onFault };
  const files = origin === "relay" ? null : await origin.list(work);
  if (files?.length === 0) throw sourceFailure("no-files", "The folder is empty.");
  const table = await (files ? openTable(files, options) : openRelayedTable(options));
  const origins = new Map<string, Origin>();
  function originOf(path: string): Origin {
    const found = origins.get(path) ?? originIn(table, path);
    origins.set(path, found);
    return found;
  }
  return { id: `table ${serial++}`, table, origin, subset, unreadable, report: onFault, originOf };
}
