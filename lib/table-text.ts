// How the command and the page word what they say of a table.
import type { FunnelStage, LeftOut, TableOverview } from "./table/results.ts";
import { formatCount, plural } from "./units.ts";

export const HIDDEN_REASON = "hidden from readers by its name";

/** "Delta table, version 7" */
export function describeFormat({ format, version }: Pick<TableOverview, "format" | "version">): string {
  if (format === "delta") return `Delta table, version ${version}`;
  if (format === "iceberg")
    return version === null ? "Iceberg table with no snapshot" : `Iceberg table, snapshot ${version}`;
  return "folder";
}

export function describeLeftOut({ reason, count, examples }: LeftOut, table: string): string {
  const rest = count > examples.length ? ` and ${formatCount(count - examples.length)} more` : "";
  return `Left out ${plural(count, "entry", "entries")} of ${table} (${reason}): ${examples.join(", ")}${rest}`;
}

export function describeSample({ files, sampled_from }: TableOverview): string | null {
  if (sampled_from === null) return null;
  return `This is a sample of ${formatCount(files)} of the table's ${plural(sampled_from, "file")}, and says nothing of the others.`;
}

export function describeUnreadable(unreadable: string[]): string {
  return `The totals are incomplete: ${plural(new Set(unreadable).size, "file or folder", "files or folders")} could not be read in full.`;
}

/** "left by partitions" */
export const stageLabel = ({ stage }: FunnelStage) =>
  stage === "table" ? "in the table" : `left by ${stage === "page index" ? "the " : ""}${stage}`;

/** "day=2024-01-17/region=eu" */
export function describePartition(partition: Record<string, unknown>): string {
  return Object.entries(partition)
    .map(([name, value]) => `${name}=${value}`)
    .join("/");
}
