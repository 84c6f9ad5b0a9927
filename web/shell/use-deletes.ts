import { useMemo } from "preact/compat";
import { useParam } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";

/** Set if the shown file belongs to a table that has deleted some of its rows. */
export function useDeletes() {
  const table = useApp((app) => app.table?.table);
  const [path = ""] = useParam("file");
  return useMemo(() => table?.deletesOf(path), [table, path]);
}
