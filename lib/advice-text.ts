import type {
  Advice,
  Compression,
  Estimate,
  RewritePlan,
  TriedEncoding,
  TriedLayout,
  TypeChange,
  WriterRemedies,
} from "./protocol.ts";
import { formatBytes, formatCount, formatDuration, formatPercent, plural } from "./units.ts";

export type Writer = keyof WriterRemedies;

export const WRITERS: Record<Writer, string> = {
  pyarrow: "pyarrow",
  duckdb: "DuckDB",
  polars: "Polars",
  spark: "Spark",
};

const MEASURES: Record<Estimate["measure"], [label: string, format: (amount: number) => string]> = {
  file_bytes: ["file", formatBytes],
  footer_bytes: ["footer", formatBytes],
  page_header_bytes: ["page headers", formatBytes],
  read_bytes: ["bytes read", formatBytes],
  requests: ["requests", formatCount],
  elapsed_us: ["time", formatDuration],
};

/** "file 136 MB → 100 MB (26.5% less)" */
export function estimateText({ measure, before, after }: Estimate): string {
  const [label, format] = MEASURES[measure];
  if (before === after) return `${label} ${format(before)} (the same)`;
  const change = `${formatPercent(Math.abs(after - before), before)} ${after < before ? "less" : "more"}`;
  return `${label} ${format(before)} → ${format(after)} (${change})`;
}

/** Items on codecs and encodings share one option and its estimate, which need showing only once. */
export function firstWithSameOption(advice: Advice, all: Advice[]): number {
  const optionOf = ({ estimates, writers }: Advice) => JSON.stringify([estimates, writers]);
  return all.findIndex((other) => optionOf(other) === optionOf(advice));
}

export const CODECS: Record<Compression, string> = {
  none: "none",
  snappy: "Snappy",
  lz4: "LZ4",
  "zstd-1": "Zstd 1",
  "zstd-3": "Zstd 3",
  gzip: "gzip",
  brotli: "Brotli",
};

export const encodingText = ({ encoding, falls_back }: TriedEncoding) =>
  falls_back ? `${encoding} to 1 MiB` : encoding;

export function layoutText({ row_group_rows, sorted, page_index, bloom }: TriedLayout): string {
  const features = [sorted && "sorted", page_index && "page index", bloom && "Bloom filters"].filter(Boolean);
  return [`row groups of ${formatCount(row_group_rows)}`, ...features].join(", ");
}

const sampleText = ({ sampled }: RewritePlan) =>
  sampled >= 1 ? "pages from all along the file" : `pages from ${formatPercent(sampled, 1)} of the rows`;

export function planText(plan: RewritePlan): string {
  const sort = plan.sort_by === null ? "" : `, sorted by ${plan.columns[plan.sort_by]?.path.join(".")}`;
  const codec = plan.codec === "none" ? "No codec" : CODECS[plan.codec];
  return `${codec}, in row groups of ${plural(plan.row_group_rows, "row")}${sort}. Estimated from ${sampleText(plan)}.`;
}

/** tests/heavy/advice-spark.test.ts and tests/heavy/advise-programs.test.ts have these versions read such files. */
export function readersText({ columns }: RewritePlan): string {
  return columns.some(({ encoding }) => encoding === "BYTE_STREAM_SPLIT")
    ? "pyarrow 25, DuckDB 1.5 and Polars 1.44 read these encodings. Spark 4.1 reads BYTE_STREAM_SPLIT only with its vectorized reader off; a plan that Spark is to write or read avoids it."
    : "pyarrow 25, DuckDB 1.5, Polars 1.44 and Spark 4.1 read these encodings.";
}

/** The types whose values, or whose meaning, a writer was seen to change with no error. */
const CHANGED_TYPES: Partial<Record<Writer, RegExp>> = {
  duckdb: /^(TIMESTAMP\(NANOS, UTC\)|TIME\(NANOS)/,
  polars: /^(TIME\(|UUID|JSON|BSON|INTERVAL|GEOMETRY|GEOGRAPHY)/,
};
const NOT_IN_ARROW = /^(BSON|INTERVAL|GEOMETRY|GEOGRAPHY)/;
const isWideDecimal = (type: string) => Number(/^DECIMAL\((\d+)/.exec(type)?.[1]) > 38;

/** Why a program would harm the file's contents, if it would. */
export function whyNoScript({ encrypted, columns, writer }: RewritePlan): string | undefined {
  if (encrypted) return "The file is encrypted, and a script would write its rows in the clear.";
  const changed = columns.find(
    ({ logical_type }) =>
      CHANGED_TYPES[writer]?.test(logical_type) || (writer !== "pyarrow" && isWideDecimal(logical_type)),
  );
  if (changed) {
    const other = NOT_IN_ARROW.test(changed.logical_type) ? "keeps its bytes, but not the type" : "can";
    return `${WRITERS[writer]} cannot keep ${changed.logical_type} exactly. pyarrow ${other}.`;
  }
  if (writer === "polars" && columns.some(({ physical_type, path }) => physical_type === "INT96" && path.length > 1))
    return "Polars cannot keep a distant INT96 timestamp inside a nested column. pyarrow can.";
  // At each level, the names of the fields that lead to a column.
  const paths = new Set(
    columns.flatMap(({ path }) => path.map((_, depth) => JSON.stringify(path.slice(0, depth + 1)))),
  );
  if (writer === "duckdb" && new Set([...paths].map((path) => path.toLowerCase())).size < paths.size)
    return "DuckDB would rename a column whose name differs from another's only in case. pyarrow would not.";
  return undefined;
}

export function typeChangeText({ column, type, before, after }: TypeChange): string {
  return `Every sampled value of ${column} fits ${type}, which would take ${formatBytes(after)} in place of ${formatBytes(before)}.`;
}

/** What was tried, and how little the best of it saved. */
export function allClearText(plan: RewritePlan | null): string {
  if (!plan) return "The footer shows nothing to change. No encoding or codec was tried.";
  const [file, read] = plan.estimates;
  const size = file?.before ?? 0;
  const saving = size - plan.smallest_bytes;
  const outcome =
    saving > 0 ? `the best would save ${formatBytes(saving)} (${formatPercent(saving, size)})` : "none was smaller";
  const storage = `A dictionary and each encoding that ${WRITERS[plan.writer]} can write were tried on ${sampleText(plan)}, under the present codec and Zstandard: ${outcome}.`;
  if (!read) return storage;
  const least = Math.min(...plan.layouts.map((layout) => layout.read_bytes));
  return `${storage} The query reads ${formatBytes(read.before)}, and ${formatBytes(least)} in the best of ${plural(plan.layouts.length, "layout")} tried.`;
}

export function tableAllClearText(plan: RewritePlan | null): string {
  const files = "Neither merging nor dividing its files and partitions would gain much.";
  return plan ? `${files} ${allClearText(plan)}` : files;
}

export function unseenText(columns: string[]): string {
  const named = columns.length > 3 ? plural(columns.length, "large column") : columns.join(", ");
  return `The values of ${named} were not sampled (too large to fetch, or unreadable), so their encoding is not judged.`;
}
