import { useState } from "preact/compat";
import type { Cell, QueryParams } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useQuery } from "../state/queries.ts";
import { Button } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";

const ROWS_AT_ONCE = 200;
const MAX_FIELDS = 40;

function CellText({ cell }: { cell: Cell | undefined }) {
  if (typeof cell === "string") return escaped(cell);
  return <span className="muted">{cell ? "unreadable" : "null"}</span>;
}

export function MatchingRows({ query: { where, columns }, visible }: { query: QueryParams; visible: boolean }) {
  const { select } = useDocument();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const fields = useQuery("fields", { columns }).data?.fields ?? [];
  const found = useQuery("row_cells", visible ? { where, columns, limit } : null, { streams: true });
  if (found.fault) return <FaultNotice fault={found.fault} />;
  if (found.loading) return <ProgressBar label="Finding the rows" progress={found.progress} onCancel={found.cancel} />;
  if (!found.lines) return <EmptyState title="Cancelled" />;
  const [rows, fault] = [found.lines, found.faults?.[0]];
  const scope = `${where ? ` for ${escaped(where)}` : ""}${fault ? ", among those that could be read" : ""}`;
  const notice = fault && <FaultNotice fault={fault} />;
  if (rows.length === 0) {
    return (
      <>
        {notice}
        <EmptyState title={`No row matches${scope}`} />
      </>
    );
  }
  const table: TableColumn<(typeof rows)[number]>[] = [
    {
      title: "Row number",
      width: 96,
      numeric: true,
      cell: ({ row }) => <span className="muted">{formatCount(row)}</span>,
    },
    ...fields.slice(0, MAX_FIELDS).map(({ name, numeric }, index) => ({
      title: name,
      width: 150,
      numeric,
      cell: ({ cells }: { cells: Cell[] }) => <CellText cell={cells[index]} />,
    })),
  ];
  return (
    <div className="view">
      {notice}
      <VirtualTable
        label="Matching rows"
        count={rows.length}
        columns={table}
        row={(index) => rows[index]}
        onActivate={(index, mode) => select({ kind: "row", row: rows[index]?.row ?? 0 }, mode)}
      />
      <div className="timeline-foot muted">
        {rows.length < limit ? plural(rows.length, "matching row") : `The first ${formatCount(limit)} matching rows`}
        {scope}
        {fields.length > MAX_FIELDS && `, in the first ${MAX_FIELDS} columns`}
        {rows.length === limit && (
          <Button variant="link" onClick={() => setLimit(limit * 4)}>
            Show more
          </Button>
        )}
      </div>
    </div>
  );
}
