import { useMemo } from "preact/compat";
import type { FileLine } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { CommitField, Select } from "../ui/controls.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { formatCount, plural } from "../ui/format.ts";
import type { TableColumn } from "../ui/virtual-table.tsx";
import { FileList, type FilesProps } from "./file-list.tsx";
import { RangeChart } from "./range-chart.tsx";
import { hasRange, scaleOf } from "./range-scale.ts";

const ends: TableColumn<FileLine>[] = [
  { title: "Minimum", width: 130, grow: 1, mono: true, cell: ({ range }) => range?.min?.text ?? "" },
  { title: "Maximum", width: 130, grow: 1, mono: true, cell: ({ range }) => range?.max?.text ?? "" },
];

const choose = (name: string) => setParams({ range: name.trim() || undefined }, "push");

export function RangesView(props: FilesProps) {
  const { files, listing, columns, column, busy } = props.model;
  const accepted = listing?.accepted;
  const ranges = useMemo(() => files.flatMap(({ range }) => range ?? []), [files]);
  const scale = useMemo(() => scaleOf(ranges, accepted ?? []), [ranges, accepted]);
  const indexes = useMemo(() => [...files.keys()], [files]);
  const options = columns.filter(hasRange).map(({ name }) => ({ value: name, label: name }));
  const isKnown = listing?.column !== undefined;
  return (
    <>
      <div className="toolbar">
        {options.length > 0 ? (
          <Select label="Column" options={options} value={column ?? ""} onChange={choose} />
        ) : (
          <CommitField label="Column" value={column ?? ""} onCommit={choose} />
        )}
        {scale && ranges.length < files.length && (
          <span className="muted">
            Known for {formatCount(ranges.length)} of {plural(files.length, "file")}.
          </span>
        )}
      </div>
      {scale && (
        <div className="table-halves">
          <div className="view">
            <RangeChart {...props} scale={scale} />
          </div>
          <div className="view">
            <FileList {...props} label="Ranges" indexes={indexes} columns={ends} />
          </div>
        </div>
      )}
      {!scale && !busy && (
        <EmptyState title="No ranges">
          {isKnown
            ? "No file has usable statistics for this column."
            : "Ranges come from the footers or the log, for the column that you name."}
        </EmptyState>
      )}
    </>
  );
}
