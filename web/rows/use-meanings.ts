import { useMemo } from "preact/compat";
import { type Field, loadMeta } from "../../lib/index.ts";
import { useLoad } from "../state/queries.ts";
import type { Block } from "./use-rows.ts";

/** The cells with durations and zoned times as the file's Arrow schema means them. Each field has one of `meanings`. */
export function useMeanings(fields: Field[], stored: Block | undefined) {
  const { data: meanings } = useLoad("meanings", async (file, options) =>
    (await loadMeta()).meaningsOf(file, fields, options),
  );
  const block = useMemo(() => {
    if (!stored || !meanings?.some(Boolean)) return stored;
    const own = stored.fields.map((field) => meanings[fields.findIndex(({ index }) => index === field)]);
    const show = (text: string, at: number) => own[at]?.show(text) ?? text;
    return {
      ...stored,
      cells: stored.cells.map((row) => row.map((cell, at) => (typeof cell === "string" ? show(cell, at) : cell))),
    };
  }, [fields, stored, meanings]);
  return { block, meanings };
}
