import type { Column, ParquetFile, Totals } from "../../lib/index.ts";
import type { WorkOptions } from "../state/queries.ts";

export interface Lookup {
  column: Column & Totals;
  where: string;
  /** The row groups that their bounds do not rule out, and all of them. */
  kept: number;
  total: number;
}

export const COLUMNS_TRIED = 12;

/** The counts alone: no column is read and no row group is listed. */
export function countKeptGroups(file: ParquetFile, where: string, prune: string, options: Pick<WorkOptions, "signal">) {
  return file.call("pruned_groups", { where, columns: ",", prune, predicate: 0, from: 0, count: 0 }, options);
}

const conditionOf = ({ name, logical_type }: Column, value: string) =>
  `${name} = ${logical_type !== "STRING" && /^-?\d+(\.\d+)?$/.test(value) ? value : `'${value.replaceAll("'", "''")}'`}`;

/**
 * A lookup of one of the column's stated minimums. In unsorted data one group's minimum is so low that it flatters the
 * bounds, so this takes the worst of three.
 */
async function lookupIn(file: ParquetFile, column: Column & Totals, { signal }: WorkOptions): Promise<Lookup | null> {
  const groups = new Set([0.25, 0.5, 0.75].map((share) => Math.floor(share * file.overview.row_groups)));
  let worst: Lookup | null = null;
  for (const from of groups) {
    const value = (await file.call("chunks", { column: column.index, from, count: 1 }, { signal })).chunks[0]?.min;
    if (!value || value.endsWith("…") || value.length > 40) return null;
    const where = conditionOf(column, value);
    // Not every type can be compared in a condition.
    const answer = await countKeptGroups(file, where, "statistics", { signal }).catch(() => signal.throwIfAborted());
    if (!answer || answer.kept === 0) return null;
    if (!worst || answer.kept > worst.kept) worst = { column, where, kept: answer.kept, total: answer.total };
  }
  return worst;
}

/** From the footer alone: an equality on that one of the first columns which lets bounds skip the most. */
export async function exampleLookup(
  file: ParquetFile,
  options: WorkOptions,
  suits: (column: Totals) => boolean = () => true,
): Promise<Lookup | null> {
  const { columns } = await file.call("columns", { from: 0, count: COLUMNS_TRIED }, options);
  let best: Lookup | null = null;
  for (const column of columns) {
    if (column.max_repetition_level > 0 || column.min === column.max || !suits(column)) continue;
    const lookup = await lookupIn(file, column, options);
    if (lookup && (!best || lookup.kept < best.kept)) best = lookup;
    if (best?.kept === 1) break;
  }
  return best;
}
