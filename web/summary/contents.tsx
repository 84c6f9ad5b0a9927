import type { Totals } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { setParams, showTab } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { ownedBy } from "../state/url-schema.ts";
import { Button } from "../ui/controls.tsx";
import { Badge, FaultNotice } from "../ui/feedback.tsx";
import { escaped, formatCount, formatPercent, plural } from "../ui/format.ts";
import { shorten } from "../ui/shorten.ts";
import { Terms } from "../ui/terms.tsx";

const COLUMNS_SHOWN = 12;

const Bound = ({ value }: { value: string | null }) => (
  <td className="summary-bound muted" title={value ?? undefined}>
    {value !== null && escaped(shorten(value, ({ length }) => length <= 20))}
  </td>
);

function Bounds({ min, max, encrypted, why_bounds_unreliable }: Totals) {
  const isLocked = encrypted && min === null;
  if (!isLocked && !why_bounds_unreliable) {
    return (
      <>
        <Bound value={min} />
        <Bound value={max} />
      </>
    );
  }
  return (
    <td className="summary-bound muted" colSpan={2} title={why_bounds_unreliable || undefined}>
      {isLocked ? <Badge severity="warning">encrypted</Badge> : "the stored bounds may be wrong"}
    </td>
  );
}

export function Contents() {
  const { source, overview, select } = useDocument();
  const { num_rows, columns, row_groups, created_by } = overview;
  const { data, fault } = useQuery("columns", { from: 0, count: COLUMNS_SHOWN });
  const counts = `${plural(num_rows, "row")} of ${plural(columns, "column")}, in ${plural(row_groups, "row group")}.`;
  return (
    <>
      <p>
        <Terms text={counts} />{" "}
        <span className="muted">{created_by ? `Written by ${escaped(created_by)}.` : "The writer is not named."}</span>
      </p>
      {fault && <FaultNotice fault={fault} />}
      {!data && !fault && <p className="muted">Reading the columns…</p>}
      {data && columns > 0 && (
        <table className="summary-columns">
          <thead>
            <tr>
              <th>Column</th>
              <th>Type</th>
              <th className="summary-bound">Min</th>
              <th className="summary-bound">Max</th>
              <th>Share of file</th>
            </tr>
          </thead>
          <tbody>
            {data.columns.map(({ index, name, logical_type, physical_type, ...column }) => (
              <tr key={index}>
                <td>
                  <Button
                    variant="link"
                    title={name}
                    onClick={() => select({ kind: "column", column: index }, "push", { tab: "columns" })}
                  >
                    <span className="clip">{escaped(name)}</span>
                  </Button>
                </td>
                <td title={logical_type ?? undefined}>
                  {(logical_type ?? physical_type).replace(/(?<!DECIMAL|INT)\(.*/s, "")}
                </td>
                <Bounds {...column} />
                <td>{column.codecs.length > 0 && formatPercent(column.stored_bytes, source.size)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div className="summary-links">
        <Button variant="link" icon="link" onClick={() => setParams({ ...ownedBy("columns"), tab: "columns" }, "push")}>
          {columns > COLUMNS_SHOWN ? `All ${formatCount(columns)} columns` : "More about the columns"}
        </Button>
        <Button variant="link" icon="link" onClick={() => showTab("rows")}>
          See the rows
        </Button>
      </div>
    </>
  );
}
