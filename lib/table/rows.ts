import { requireCount } from "../options.ts";
import type { RowsParams, TableQuery } from "../protocol.ts";
import { plural } from "../units.ts";
import { CONCURRENT_REQUESTS } from "./in-order.ts";
import type { Reading } from "./reading.ts";
import type { Completeness } from "./results.ts";
import type { Footers } from "./schemas.ts";
import { requireKnownRows, select } from "./selection.ts";
import type { LiveFile } from "./snapshot.ts";

export type TableRowsParams = Omit<RowsParams, "in_table">;

/** Rows that are ready to be read: the query is sound, and its files are chosen. */
export interface RowStream {
  query: TableQuery;
  /** `onBulk` gets whole JSON lines, or whole records of CSV. */
  read(
    op: "rows" | "row_cells",
    onBulk: (bytes: Uint8Array<ArrayBuffer>, source: string) => unknown,
  ): Promise<Completeness>;
}

const NEWLINE = 10;
const QUOTE = 34;

/** Where the record of CSV that begins at `start` ends. A line end between quotes is part of a value. */
function endOfRecord(bytes: Uint8Array, start: number): number {
  let isQuoted = false;
  let at = start;
  for (; at < bytes.length && (isQuoted || bytes[at] !== NEWLINE); at++) if (bytes[at] === QUOTE) isQuoted = !isQuoted;
  return at + 1;
}

/** Where the first `count` rows end, and how many there are if fewer. */
function afterLines(bytes: Uint8Array, count: number, isCsv: boolean): { end: number; lines: number } {
  let end = 0;
  let lines = 0;
  for (; lines < count && end < bytes.length; lines++)
    end = isCsv ? endOfRecord(bytes, end) : bytes.indexOf(NEWLINE, end) + 1;
  return { end, lines };
}

/** The rows of each file in turn, as the table has them. */
export async function prepareRows(reading: Reading, footers: Footers, params: TableRowsParams): Promise<RowStream> {
  requireCount("offset", params.offset, 0);
  requireCount("limit", params.limit, 0);
  const { columns, where, prune, csv, offset = 0, limit = Infinity } = params;
  const { remote, files, definition } = reading.context.snapshot;
  const hasCondition = Boolean(where?.trim());
  const rowsIn = (some: LiveFile[]) => some.reduce((sum, live) => sum + (footers.of(live)?.rows ?? live.rows ?? 0), 0);
  // A look at the first rows of a bucket should not cost a request for every file in it.
  const isPeek = remote && !hasCondition && limit < Infinity;
  const enough = isPeek ? (read: LiveFile[]) => read.length > 0 && rowsIn(read) >= offset + limit : undefined;
  const { binding, query, kept } = await select(reading, footers, { columns, where, prune }, enough);
  requireKnownRows(reading, kept);
  const unseen = files.filter((live) => !footers.of(live)).length;
  if (isPeek && definition.format === "folder" && unseen > 0 && columns === undefined)
    reading.warn(`The columns are those of the first files. ${plural(unseen, "other file")} may have more.`);
  if (limit === Infinity) await reading.confirmData(kept, "the rows of", hasCondition || columns !== undefined);

  const read: RowStream["read"] = async (op, write) => {
    let toSkip = offset;
    let toGive = limit;
    const readFile: Parameters<Reading["values"]>[2] = async (file, live) => {
      const { num_rows } = file.overview;
      const skipped = hasCondition ? 0 : Math.min(toSkip, num_rows);
      toSkip -= skipped;
      if (toGive === 0 || (skipped === num_rows && skipped > 0)) return;
      const onBulk = (bytes: Uint8Array<ArrayBuffer>) => {
        if (toSkip === 0 && toGive === Infinity) return write(bytes, live.source);
        const before = afterLines(bytes, toSkip, csv !== undefined);
        toSkip -= before.lines;
        const given = bytes.slice(before.end);
        toGive -= afterLines(given, Infinity, csv !== undefined).lines;
        return given.length > 0 && write(given, live.source);
      };
      const own = { offset: skipped, limit: toGive === Infinity ? undefined : toSkip + toGive };
      const request = { columns, where, prune, csv, ...own, in_table: binding.of(live) };
      await file.call(op, request, { ...reading.handlersFor(live), onBulk });
    };

    // Remote footers are fetched a batch ahead, so that only the rows are read one file at a time.
    const batchSize = remote && !isPeek ? 4 * CONCURRENT_REQUESTS : kept.length;
    for (let from = 0; from < kept.length && toGive > 0; from += batchSize) {
      const batch = kept.slice(from, from + batchSize);
      if (remote && !isPeek) await footers.read(reading, batch, true);
      const progress = { what: "Reading rows", atOnce: 1, before: from, total: kept.length };
      for await (const _ of reading.values(batch, progress, readFile)) if (toGive === 0) break;
    }
    return { unreadable: reading.unreadable };
  };
  return { query, read };
}
