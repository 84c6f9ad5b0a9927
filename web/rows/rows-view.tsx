import { readCount } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { useParam, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Checkbox, CommitField } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, Loading } from "../ui/feedback.tsx";
import { formatCount } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { isPlainBinary } from "./cell-text.tsx";
import { useExport } from "./export-rows.tsx";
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
  const { select, overview } = useDocument();
  const { where, columns } = useParams("query");
  const [binary, setBinary] = useParam("binary");
  const { data, params, fault } = useQuery("fields", { columns });
  const exporting = useExport();
  if (overview.num_rows <= 0) return <EmptyState title="No rows">This file has a schema and no data.</EmptyState>;
  const fields = params?.columns === columns ? data?.fields : undefined;
  const goToRow = (text: string) => select({ kind: "row", row: parseRow(text, overview.num_rows) });
  return (
    <div className="view">
      <div className="toolbar">
        <QueryField name="where" />
        <QueryField name="columns" />
        {fields?.some(isPlainBinary) && (
          <Checkbox
            label="Bytes as text"
            checked={binary === "text"}
            onChange={(on) => setBinary(on ? "text" : undefined)}
          />
        )}
        <span className="spacer" />
        <CommitField label="Go to row" hideLabel placeholder="Go to row" size={10} onCommit={goToRow} />
        {exporting.controls}
      </div>
      {exporting.notice}
      {fault && <FaultNotice fault={fault} />}
      {!fault && !fields && <Loading />}
      {fields && <RowsGrid key={JSON.stringify([where, columns])} fields={fields} visible={visible} />}
    </div>
  );
}
