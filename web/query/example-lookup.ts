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

const NUMBER = /^-?\d+(\.\d+)?$/;
const DATE_AND_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d)?/;

const conditionOf = ({ name, logical_type }: Column, value: string) =>
  `${name} = ${logical_type !== "STRING" && NUMBER.test(value) ? value : `'${value.replaceAll("'", "''")}'`}`;

/** Picks a value to look up from a chunk's bounds. */
type Choice = (min: string, max: string) => string | undefined;

/** The data holds it, so the lookup finds a row. */
const minimum: Choice = (min) => min;

/** Of numbers, dates and timestamps, written as the bounds are. */
const midpoint: Choice = (min, max) => {
  if (NUMBER.test(min) && NUMBER.test(max)) {
    const decimals = Math.max(...[min, max].map((text) => text.split(".")[1]?.length ?? 0));
    if (decimals === 0) return String((BigInt(min) + BigInt(max)) / 2n);
    return ((Number(min) + Number(max)) / 2).toFixed(Math.min(decimals, 6));
  }
  const [from, to] = [min, max].map((text) => text.match(DATE_AND_TIME)?.[0]);
  if (!from || !to) return undefined;
  const timeOf = (text: string) => Date.parse(text.includes("T") ? `${text}Z` : text);
  const middle = new Date((timeOf(from) + timeOf(to)) / 2).toJSON();
  return middle ? middle.slice(0, from.length) + min.slice(from.length) : undefined;
};

export const skipsMuch = ({ kept, total }: Lookup) => kept * 2 <= total;

/** In unsorted data one group's bounds reach so far that they flatter the rest, so this takes the worst of three. */
async function lookupIn(
  file: ParquetFile,
  column: Column & Totals,
  choose: Choice,
  { signal }: WorkOptions,
): Promise<Lookup | null> {
  const groups = new Set([0.25, 0.5, 0.75].map((share) => Math.floor(share * file.overview.row_groups)));
  let worst: Lookup | null = null;
  for (const from of groups) {
    const [chunk] = (await file.call("chunks", { column: column.index, from, count: 1 }, { signal })).chunks;
    const value = chunk?.min && choose(chunk.min, chunk.max ?? "");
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
    let lookup = await lookupIn(file, column, minimum, options);
    // In nearly sorted data each minimum lies where neighbouring groups overlap, which most values do not.
    if (lookup && lookup.kept > 1 && !skipsMuch(lookup)) {
      const inside = await lookupIn(file, column, midpoint, options);
      if (inside && skipsMuch(inside)) lookup = inside;
    }
    if (lookup && (!best || lookup.kept < best.kept)) best = lookup;
    if (best?.kept === 1) break;
  }
  return best;
}
