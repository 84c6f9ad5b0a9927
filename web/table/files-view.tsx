import { useMemo, useState } from "preact/compat";
import type { FileLine } from "../../lib/index.ts";
import { Button, TextField } from "../ui/controls.tsx";
import { formatBytes, formatCount, plural } from "../ui/format.ts";
import type { TableColumn } from "../ui/virtual-table.tsx";
import { FileList, type FilesProps, verdictOf } from "./file-list.tsx";

interface Props extends FilesProps {
  /** The label of the one shade whose files are listed. */
  only: string | null;
  onListAll(): void;
}

type Order = { by: "size" | "rows"; sorted: "ascending" | "descending" };

export function FilesView({ only, onListAll, ...props }: Props) {
  const { model, colouring } = props;
  const { files, schema } = model;
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<Order | null>(null);
  const indexes = useMemo(() => {
    const sought = search.trim().toLowerCase();
    const isListed = (index: number) =>
      (only === null || colouring.shades[index]?.label === only) &&
      (sought === "" || files[index]?.path.toLowerCase().includes(sought));
    const listed = [...files.keys()].filter(isListed);
    if (!order) return listed;
    const figure = (index: number) => files[index]?.[order.by] ?? 0;
    return listed.sort((a, b) => (figure(a) - figure(b)) * (order.sorted === "ascending" ? 1 : -1));
  }, [files, colouring, only, search, order]);

  // Largest first, then smallest first, then by path again.
  const sortable = (by: Order["by"]) => {
    const sorted = order?.by === by ? order.sorted : undefined;
    const next: Order | null = sorted === "ascending" ? null : { by, sorted: sorted ? "ascending" : "descending" };
    return { numeric: true, sorted, onSort: () => setOrder(next) };
  };
  const ranks = useMemo(() => new Map(schema?.schemas.map(({ id }, rank) => [id, String(rank + 1)])), [schema]);
  const hasDeletes = useMemo(() => files.some(({ deleted_rows }) => deleted_rows !== 0), [files]);
  const deleted: TableColumn<FileLine> = {
    title: "Deleted",
    width: 84,
    numeric: true,
    cell: ({ deleted_rows }) => (deleted_rows === null ? "some" : formatCount(deleted_rows)),
  };
  const why: TableColumn<FileLine> = { title: "Verdict", width: 320, grow: 1, cell: (file) => verdictOf(model, file) };
  const columns: TableColumn<FileLine>[] = [
    { title: "Size", width: 84, ...sortable("size"), cell: ({ size }) => formatBytes(size) },
    { title: "Rows", width: 100, ...sortable("rows"), cell: ({ rows }) => (rows === null ? "" : formatCount(rows)) },
    ...(hasDeletes ? [deleted] : []),
    { title: "Schema", width: 70, numeric: true, cell: (file) => ranks.get(file.schema ?? -1) ?? "" },
    ...(model.listing?.where || model.unreadable.size > 0 ? [why] : []),
  ];
  return (
    <>
      <div className="toolbar">
        <TextField
          type="search"
          label="Search the files"
          hideLabel
          placeholder="Search the paths"
          data-shortcut="/"
          value={search}
          onChange={setSearch}
        />
        <span className="muted" role="status">
          {indexes.length < files.length && `${formatCount(indexes.length)} of `}
          {plural(files.length, "file")}
          {only !== null && `: ${only}`}
        </span>
        {only !== null && (
          <Button variant="link" onClick={onListAll}>
            List all
          </Button>
        )}
      </div>
      <FileList {...props} label="Files" indexes={indexes} columns={columns} />
    </>
  );
}
