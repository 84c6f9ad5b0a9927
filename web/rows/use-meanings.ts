import { useMemo } from "preact/compat";
import { type CellGrid, type Field, loadMeta } from "../../lib/index.ts";
import { useLoad } from "../state/queries.ts";

/** The grid with durations and zoned times as the file's Arrow schema means them. `shown` are its fields' indexes. */
export function useMeanings(fields: Field[], grid: CellGrid | undefined, shown: number[] | undefined) {
  const { data: meanings } = useLoad("meanings", async (file, options) =>
    (await loadMeta()).meaningsOf(file, fields, options),
  );
  const data = useMemo(() => {
    if (!grid || !shown || !meanings?.some(Boolean)) return grid;
    const show = (text: string, at: number) => meanings[shown[at] ?? -1]?.show(text) ?? text;
    return { rows: grid.rows.map((row) => row.map((cell, at) => (typeof cell === "string" ? show(cell, at) : cell))) };
  }, [grid, shown, meanings]);
  return { data, meanings };
}
