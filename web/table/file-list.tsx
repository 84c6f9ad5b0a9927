import { useMemo } from "preact/compat";
import type { FileLine } from "../../lib/index.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { asSentence, escaped } from "../ui/format.ts";
import { actOnKey } from "../ui/keys.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import type { Colouring } from "./colouring.ts";
import { ShadeSwatch } from "./legend.tsx";
import { openInTable } from "./open-file.ts";
import type { TableModel } from "./use-table-model.ts";

/** What every view of the files is told. A file is its index in `model.files`. */
export interface FilesProps {
  model: TableModel;
  colouring: Colouring;
  selected: number | null;
  onSelect(index: number): void;
}

/** Why a file cannot be read, or what the condition does to it. */
export function verdictOf({ listing, unreadable }: TableModel, { source, why }: FileLine): string {
  const fault = unreadable.get(source);
  if (why !== null) return asSentence(`ruled out: ${why}`);
  if (fault) return asSentence(fault.message.replace(`${source}: `, ""));
  return listing?.where ? "Kept: it may hold a match." : "";
}

interface Props extends FilesProps {
  label: string;
  /** The files to list. */
  indexes: number[];
  /** Those after the file's path. */
  columns: TableColumn<FileLine>[];
}

/** The arrow keys select a file, and a click or Enter opens it. */
export function FileList({ label, model: { files }, colouring, selected, onSelect, indexes, columns }: Props) {
  const active = useMemo(() => indexes.indexOf(selected ?? -1), [indexes, selected]);
  const fileIn = (row: number) => files[indexes[row] ?? -1];
  const activate = (row: number, mode: HistoryMode) => {
    const file = fileIn(row);
    if (!file) return;
    onSelect(indexes[row] ?? 0);
    if (mode === "push") openInTable(file.path);
  };
  const name = ({ path }: FileLine, row: number) => {
    const shade = colouring.shades[indexes[row] ?? -1];
    return (
      <span className="table-path">
        {shade && <ShadeSwatch shade={shade} />}
        <span className="clip" title={escaped(path)}>
          {escaped(path)}
        </span>
      </span>
    );
  };
  return (
    <VirtualTable
      label={label}
      count={indexes.length}
      columns={[{ title: "File", width: 240, grow: 1, cell: name }, ...columns]}
      row={fileIn}
      active={active < 0 ? null : active}
      onActivate={activate}
      onKeyDown={(event) => actOnKey(event, { Enter: () => activate(Math.max(0, active), "push") })}
    />
  );
}
