// What cost a recorded read the most.
import type { AttributedRange } from "../protocol.ts";
import { requestTime } from "../table/schedule.ts";
import { formatBytes, formatCount, plural } from "../units.ts";
import { ENGINES } from "./engines.ts";
import type { RecordedRequest } from "./format.ts";
import type { Diagnosis, DiagnosisCode } from "./results.ts";

/** A request for bytes of a Parquet file, and what the core made of them. */
export type Read = RecordedRequest & AttributedRange;

interface Evidence {
  requests: RecordedRequest[];
  reads: Read[];
  hasQuery: boolean;
  isTable: boolean;
  /** Whether requests were slow enough for those that an engine sends at once to overlap. */
  showsOverlap: boolean;
  latency_us: number;
  bandwidth: number;
}

interface Found {
  code: DiagnosisCode;
  message: string;
  bytes: number;
  waits?: number;
}

/** Fewer bytes than this share of all are not worth a sentence. */
const LEAST_SHARE = 0.05;
const LEAST_IN_SERIES = 6;
/** As many as the search for the best plan allows. */
export const CONNECTIONS = 16;

export const sum = <Item>(items: Item[], of: (item: Item) => number) => items.reduce((all, item) => all + of(item), 0);

/** The most requests that follow one another with no overlap. */
export function longestSeries(requests: Pick<RecordedRequest, "start_us" | "end_us">[]): number {
  let [count, freeAt] = [0, 0];
  for (const { start_us, end_us } of requests.toSorted((a, b) => a.end_us - b.end_us))
    if (start_us >= freeAt) [count, freeAt] = [count + 1, end_us];
  return count;
}

function readAhead({ reads }: Evidence): Found {
  const ahead = reads.filter(({ reads_ahead }) => reads_ahead);
  const again = sum(ahead, ({ split }) => split.repeated_bytes);
  const bytes = again + sum(ahead, ({ split }) => split.gap_bytes + split.unasked_bytes);
  const part = formatBytes(again) === formatBytes(bytes) ? "" : `${formatBytes(again)} of it `;
  const repeats = again > 0 ? `, ${part}read before` : "";
  const message = `Read-ahead: ${plural(ahead.length, "request")} ran on past the bytes that were wanted, and brought ${formatBytes(bytes)} for nothing${repeats}.`;
  return { code: "read-ahead", message, bytes };
}

function footerRepeated({ reads }: Evidence): Found {
  const footers = reads.filter(({ begins_footer }) => begins_footer);
  const files = new Set(footers.map(({ file }) => file)).size;
  const again = reads.filter(({ phase, split, bytes }) => phase === "footer" && split.repeated_bytes === bytes);
  const bytes = sum(again, ({ bytes }) => bytes);
  const times = `${files === 1 ? "The footer was" : `The footers of ${formatCount(files)} files were`} read ${plural(footers.length, "time")}`;
  const message = `${times}, which took ${plural(again.length, "more request")} and ${formatBytes(bytes)}.`;
  const isRepeated = footers.length > files;
  return {
    code: "footer-repeated",
    message,
    bytes: isRepeated ? bytes : 0,
    waits: isRepeated ? longestSeries(again) : 0,
  };
}

function readAgain({ reads }: Evidence): Found {
  const others = reads.filter(({ phase, reads_ahead }) => phase !== "footer" && !reads_ahead);
  const bytes = sum(others, ({ split }) => split.repeated_bytes);
  const fromTail = sum(others, ({ repeated_from_tail }) => repeated_from_tail);
  const tail =
    fromTail > 0 ? ` ${fromTail < bytes ? formatBytes(fromTail) : "All"} of that had come with the footer.` : "";
  return { code: "read-again", message: `${formatBytes(bytes)} of pages and indexes were read again.${tail}`, bytes };
}

function serial({ reads, showsOverlap }: Evidence): Found {
  const later = reads.filter(({ phase }) => phase !== "footer");
  const series = longestSeries(later);
  const waits = series >= LEAST_IN_SERIES ? series - Math.ceil(later.length / CONNECTIONS) : 0;
  const doubt = showsOverlap ? "" : " Quick answers hide overlap: record with --latency-us to be sure.";
  const message = `${series < later.length ? `${formatCount(series)} of the` : "All"} ${plural(later.length, "request")} for pages and indexes ran one after another.${doubt}`;
  // Without a delay, only a read that never overlapped, and never opened another connection, is worth a remark.
  const isPlain = series === later.length && new Set(later.map(({ connection }) => connection)).size === 1;
  return { code: "serial", message, bytes: 0, waits: showsOverlap || isPlain ? waits : 0 };
}

function failedRequests({ requests }: Evidence): Found {
  // Engines ask for names that may not exist, to tell a file from a folder.
  const failed = requests.filter(({ status, file }) => status >= 400 && file !== null);
  const statuses = [...new Set(failed.map(({ status }) => status))].join(", ");
  const message = `${plural(failed.length, "request")} failed (HTTP ${statuses}).`;
  return { code: "failed-requests", message, bytes: 0, waits: longestSeries(failed) };
}

function againstQuery({ reads, isTable, latency_us, bandwidth }: Evidence): Found[] {
  const isWhole = ({ label }: Read) => label === "whole file";
  const whole = reads.filter(isWhole);
  const parts = reads.filter((read) => !isWhole(read));
  const plain = parts.filter(({ reads_ahead, phase }) => !reads_ahead && phase === "data");
  // A gap is worth bridging if it takes less time than the request that it saves.
  const bridges = plain.filter(({ split, gaps }) => (split.gap_bytes * 1e6) / bandwidth > gaps * latency_us);
  const found = (code: DiagnosisCode, bytes: number, text: string): Found => ({
    code,
    bytes,
    message: `${formatBytes(bytes)} ${text}.`,
  });
  // What comes with the footer was fetched before anything could be pruned.
  const unused = (code: DiagnosisCode, key: `by_${string}` & keyof Read, what: string) =>
    found(
      code,
      sum(parts, (read) => (read.phase === "footer" ? 0 : read[key])),
      `were in ${what} out`,
    );
  const unneeded = sum(whole, ({ split }) => split.gap_bytes + split.unasked_bytes + split.unpruned_bytes);
  const unasked = sum(plain, ({ split }) => split.unasked_bytes);
  return [
    found(
      "whole-file",
      unneeded,
      `came only because ${whole.length > 1 ? "files were" : "the file was"} fetched whole`,
    ),
    unused(
      "statistics-unused",
      "by_statistics",
      isTable ? "files and row groups that partitions or statistics rule" : "row groups that statistics rule",
    ),
    unused("bloom-unused", "by_bloom", "row groups that Bloom filters rule"),
    unused("page-index-unused", "by_page_index", "pages that the page index rules"),
    found("other-columns", unasked, "were of columns that the query does not use"),
    found(
      "wide-gaps",
      sum(bridges, ({ split }) => split.gap_bytes),
      "lay between the query's columns, and took longer than separate requests would have",
    ),
  ];
}

export function diagnose(evidence: Evidence, engine: string | null): Diagnosis[] {
  const { reads, hasQuery, latency_us, bandwidth } = evidence;
  const least = LEAST_SHARE * sum(reads, ({ bytes }) => bytes);
  const found = [readAhead, footerRepeated, readAgain, serial, failedRequests].map((rule) => rule(evidence));
  return [...found, ...(hasQuery ? againstQuery(evidence) : [])]
    .filter(({ bytes, waits = 0 }) => bytes > least || waits > 0)
    .map(({ code, message, bytes, waits = 0 }) => {
      const remedy = ENGINES[engine ?? ""]?.remedies[code] ?? null;
      const setting = /`(.+?)`/.exec(remedy ?? "")?.[1] ?? null;
      const cost_us = requestTime(bytes, { latency_us: waits * latency_us, bandwidth, connections: 1 });
      return { code, message, remedy: remedy?.replaceAll("`", "") ?? null, setting, bytes, waits, cost_us };
    })
    .sort((a, b) => b.cost_us - a.cost_us);
}
