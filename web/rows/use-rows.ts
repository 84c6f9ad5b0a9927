import { useMemo, useState } from "preact/compat";
import type { Cell, Field } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { useSettled } from "../ui/use-settled.ts";
import { useWindow } from "../ui/use-window.ts";

const MATCHES_AT_FIRST = 200;

/** Some consecutive lines of the grid, which begin at the line `from`. */
export interface Block {
  from: number;
  /** The index of each cell's field. */
  fields: number[];
  cells: Cell[][];
}

/**
 * The grid's lines, for the query in the address. Without a condition, only the lines and `shown` fields on screen are
 * decoded. With one, the first matches are, since finding a later match means finding all before it.
 */
export function useRows(fields: Field[], shown: Field[], active: boolean) {
  const { source, overview } = useDocument();
  const { where, columns } = useParams("query");
  const [window, onRange] = useWindow();
  const [limit, setLimit] = useState(MATCHES_AT_FIRST);
  const onScreen = useSettled(active ? { ...window, fields: shown.map(({ index }) => index) } : null, source.remote);
  const isQuery = where !== "" || columns !== "";
  const range = where ? { limit } : onScreen && { offset: onScreen.from, limit: onScreen.count };
  const plain = useQuery("cells", isQuery ? null : onScreen);
  const chosen = useQuery("row_cells", isQuery && active && range ? { where, columns, ...range } : null, {
    streams: true,
  });

  const [lines, offset] = [chosen.lines, chosen.params?.offset ?? 0];
  const block = useMemo((): Block | undefined => {
    if (lines)
      return { from: offset, fields: fields.map(({ index }) => index), cells: lines.map(({ cells }) => cells) };
    return (
      plain.data && plain.params && { from: plain.params.from, fields: plain.params.fields, cells: plain.data.rows }
    );
  }, [fields, lines, offset, plain.data, plain.params]);
  const matches = useMemo(() => (where ? (lines?.map(({ row }) => row) ?? []) : null), [where, lines]);
  return {
    query: isQuery ? chosen : plain,
    block,
    onRange,
    count: matches?.length ?? overview.num_rows,
    rowAt: (line: number) => matches?.[line] ?? line,
    lineOf: (row: number | null) =>
      row === null || !matches ? row : matches.includes(row) ? matches.indexOf(row) : null,
    /** Set where there may be further matches. */
    findMore: matches?.length === limit ? () => setLimit(limit * 4) : undefined,
  };
}
