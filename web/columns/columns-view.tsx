import { useState } from "preact/compat";
import type { Column, Totals } from "../../lib/index.ts";
import { useDocument, useDocumentState, useFocus } from "../state/document.ts";
import { showChunks, useParam } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { ColumnName } from "../ui/column-name.tsx";
import { Segmented, TextField } from "../ui/controls.tsx";
import { EmptyState, FaultNotice } from "../ui/feedback.tsx";
import { focusSoon } from "../ui/focus-soon.ts";
import { escaped, formatCount, formatPercent, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import type { TabProps } from "../ui/tab-strip.tsx";
import { useWindow } from "../ui/use-window.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { Chunks, focusColumns } from "./chunks.tsx";
import { KeyValues } from "./metadata.tsx";
import { bounds, isSizeUnknown, nulls, sizes, storage } from "./table-columns.tsx";
import "./columns.css";

function Name({ column }: { column: Column }) {
  return (
    <span className="columns-name">
      <ColumnName name={escaped(column.name)} />
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Chunks and pages of ${column.name}`}
        onClick={() => showChunks(column.index)}
      >
        pages <Icon name="right" />
      </button>
    </span>
  );
}

function tableColumns(fileSize: number): TableColumn<Column & Totals>[] {
  const share = ({ stored_bytes }: Totals) => (
    <span className="columns-share">
      <span style={{ backgroundSize: `${(100 * stored_bytes) / fileSize}% 100%` }} />
      {formatPercent(stored_bytes, fileSize)}
    </span>
  );
  const type = ({ logical_type, physical_type, repetition }: Column) => (
    <span title={`${repetition} ${physical_type} ${logical_type ?? ""}`}>
      {logical_type ?? physical_type} {logical_type && <span className="muted">{physical_type}</span>}
    </span>
  );
  return [
    { title: "Column", width: 190, grow: 2, cell: (column) => <Name column={column} /> },
    { title: "Type", width: 170, grow: 2, cell: type },
    {
      title: "Share of file",
      width: 116,
      numeric: true,
      cell: (column) => (isSizeUnknown(column) ? "" : share(column)),
    },
    ...sizes,
    nulls,
    ...bounds,
    ...storage,
  ];
}

function ColumnTable({ search, visible }: { search: string; visible: boolean }) {
  const { source, overview, select } = useDocument();
  const [window, onRange] = useWindow();
  const { data, params, fault } = useQuery("columns", visible ? { search, ...window } : null);
  const from = params?.from ?? 0;
  const column = (index: number) => data?.columns[index - from];

  const chosen = useDocumentState(({ selection }) => (selection?.kind === "column" ? selection.column : undefined));
  const touched = useFocus((focus) => focus.explanation?.chunk?.column);
  const current = chosen ?? touched;
  const found = data?.columns.findIndex(({ index }) => index === current) ?? -1;
  const searching = search.trim() !== "";
  const active = searching ? (found < 0 ? null : from + found) : (current ?? null);

  if (fault) return <FaultNotice fault={fault} />;
  if (data?.total === 0 && searching) {
    return (
      <EmptyState title={`No column matches “${params?.search}”`}>
        All {plural(overview.columns, "column")} were searched, ignoring case, spaces and punctuation.
      </EmptyState>
    );
  }
  return (
    <>
      <span className="visually-hidden" role="status">
        {searching && data && `${formatCount(data.total)} found`}
      </span>
      <VirtualTable
        label="Columns"
        columns={tableColumns(source.size)}
        count={data?.total ?? 0}
        row={column}
        active={active}
        onActivate={(row, mode) => {
          const index = searching ? column(row)?.index : row;
          if (index !== undefined) select({ kind: "column", column: index }, mode);
        }}
        onKeyDown={({ key }) => {
          const index = active === null ? column(0)?.index : current;
          if (key !== "Enter" || index === undefined) return;
          showChunks(index);
          focusSoon('[role="grid"][aria-label="Chunks"]');
        }}
        onRange={onRange}
      />
    </>
  );
}

export default function ColumnsView({ visible }: TabProps) {
  const { file, overview, select } = useDocument();
  const [search, setSearch] = useState("");
  const [about, setAbout] = useParam("about");
  const [chunks] = useParam("chunks");
  if (chunks !== undefined && chunks < overview.columns) {
    return <Chunks key={chunks} column={chunks} visible={visible} />;
  }
  const goToFound = async () => {
    const [first] = (await file.call("columns", { search, from: 0, count: 1 })).columns;
    if (!first) return;
    select({ kind: "column", column: first.index });
    focusColumns();
  };
  const parts = [
    { value: "schema", label: plural(overview.columns, "column") },
    { value: "metadata", label: "Metadata" },
  ] as const;
  return (
    <div className="view">
      <div className="toolbar">
        <Segmented label="Part of the footer" options={parts} value={about} onChange={setAbout} />
        {about !== "metadata" && (
          <TextField
            label="Search the columns"
            hideLabel
            type="search"
            className="columns-search"
            placeholder="Search the columns"
            data-shortcut="/"
            value={search}
            onChange={setSearch}
            onKeyDown={({ key }) => (key === "Enter" || key === "ArrowDown") && void goToFound()}
          />
        )}
        <span className="muted clip columns-writer" title={overview.created_by ?? undefined}>
          {overview.created_by ? `Written by ${escaped(overview.created_by)}` : "The writer did not name itself"}
        </span>
      </div>
      {about === "metadata" ? <KeyValues /> : <ColumnTable search={search} visible={visible} />}
    </div>
  );
}
