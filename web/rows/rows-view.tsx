import { readCount } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useQuery } from "../state/queries.ts";
import { CommitField } from "../ui/controls.tsx";
import { EmptyState, FaultNotice } from "../ui/feedback.tsx";
import { formatCount, plural } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { RowsGrid } from "./rows-grid.tsx";
import "./rows.css";

/** A row's number as people type it: "1,000,000", "1 000 000", "1_000_000", "last", or "-1" from the end. */
function parseRow(text: string, rows: number): number {
  const typed = text
    .trim()
    .toLowerCase()
    .replace(/^(last|end)$/, "-1");
  const count = readCount(typed.replace(/^-/, "").replaceAll("'", ",")) ?? Number.NaN;
  const row = typed.startsWith("-") ? rows - count : count;
  if (row >= 0 && row < rows) return row;
  throw new Error(`Type a row from 0 to ${formatCount(rows - 1)}, or “last”.`);
}

export default function RowsView({ visible }: TabProps) {
  const { select } = useDocument();
  const { num_rows } = useDocument().overview;
  const { data, fault } = useQuery("fields", {});
  if (fault) return <FaultNotice fault={fault} />;
  if (num_rows <= 0) return <EmptyState title="No rows">This file has a schema and no data.</EmptyState>;
  return (
    <div className="view">
      <div className="toolbar rows-toolbar">
        <span>{plural(num_rows, "row")}</span>
        <span className="muted clip spacer">
          Click a cell for its bits, a row's number for its scattered pages, a heading for its chunks.
        </span>
        <CommitField
          label="Go to row"
          hideLabel
          placeholder="Go to row"
          size={12}
          onCommit={(text) => select({ kind: "row", row: parseRow(text, num_rows) })}
        />
      </div>
      {data && <RowsGrid fields={data.fields} visible={visible} />}
    </div>
  );
}
