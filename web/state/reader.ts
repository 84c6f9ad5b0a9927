// The reader in the worker, as the rest of the page sees it.
import type { TrafficTotals } from "../../lib/index.ts";
import { NO_READS, useEngine } from "../engine/connection.ts";
import type { OpenFile } from "../engine/open-file.ts";

export type { Origin, SourceInfo } from "../engine/messages.ts";
export { type Edits, neverAsk, type Opened, OpenFile } from "../engine/open-file.ts";
export { useEngine };

const noTraffic: TrafficTotals = { requests: 0, bytes: 0, pending: 0, failed: 0, elapsed_us: 0 };

/** Every read of a file so far, those of its runs included. */
export const useReads = (file: OpenFile) => useEngine((engine) => engine.reads[file.id] ?? NO_READS);

/** What browsing a file has read so far, without its runs; it changes about a dozen times a second at most. */
export const useTraffic = (file: OpenFile) => useEngine((engine) => engine.traffic[file.id] ?? noTraffic);
