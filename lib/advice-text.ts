import type { Estimate, WriterRemedies } from "./protocol.ts";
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
  const change = `${formatPercent(Math.abs(after - before), before)} ${after < before ? "less" : "more"}`;
  return `${label} ${format(before)} → ${format(after)} (${change})`;
}

export function allClearText(hasCondition: boolean): string {
  return hasCondition
    ? "Nothing in this file's layout is worth changing, for this condition or otherwise."
    : "Nothing in this file's layout is worth changing.";
}

export function unseenText(columns: string[]): string {
  const named = columns.length > 3 ? plural(columns.length, "large column") : columns.join(", ");
  return `The values of ${named} were not sampled (too large to fetch, or unreadable), so their encoding is not judged.`;
}
