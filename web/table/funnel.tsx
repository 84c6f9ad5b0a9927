import { describeLeftOut, type FunnelStage, stageLabel } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { Button } from "../ui/controls.tsx";
import { asSentence, formatBytes, formatCount, plural } from "../ui/format.ts";
import { baseName } from "../ui/save-file.ts";
import { TableQueryField } from "./query-field.tsx";
import type { TableModel } from "./use-table-model.ts";

const count = (value: number | null) => (value === null ? <span className="muted">not read</span> : formatCount(value));

function Stage({ stage, whole }: { stage: FunnelStage; whole: FunnelStage }) {
  // The later stages leave fewer rows of the same files.
  const share = whole.rows && stage.rows !== null ? stage.rows / whole.rows : stage.bytes / (whole.bytes || 1);
  return (
    <tr>
      <th scope="row">
        {stageLabel(stage)}
        <span className="table-share">{share > 0 && <span style={{ width: `${100 * share}%` }} />}</span>
      </th>
      <td>{formatCount(stage.files)}</td>
      <td>{formatBytes(stage.bytes)}</td>
      <td>{count(stage.row_groups)}</td>
      <td>{count(stage.rows)}</td>
    </tr>
  );
}

/** The condition, and what it leaves of the table at each stage. */
export function Funnel({ model }: { model: TableModel }) {
  const { funnel, listing, scan, busy, mistake } = model;
  const { name, left_out } = model.opened.table.overview;
  const [whole] = funnel;
  const hasCondition = Boolean(listing?.where) && !mistake;
  const pages = hasCondition && funnel.at(-1)?.pages;
  return (
    <section className="view table-funnel" aria-label="Condition">
      <div className="toolbar">
        <TableQueryField name="where" model={model} mistake={mistake} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="scrolls" tabIndex={0}>
        {whole && (
          <table aria-label="What the condition leaves">
            <thead>
              <tr>
                {["Stage", "Files", "Size", "Row groups", "Rows"].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {(hasCondition ? funnel : [whole]).map((stage) => (
                <Stage key={stage.stage} stage={stage} whole={whole} />
              ))}
            </tbody>
          </table>
        )}
        {!hasCondition && (
          <p className="muted">Type a condition to see which files a query must read, and what rules out the others.</p>
        )}
        {pages && (
          <p className="muted">
            The page index keeps {formatCount(pages.kept)} of {plural(pages.listed, "page")}.
          </p>
        )}
        {hasCondition && !scan.data && !busy && (
          <p>
            <Button variant="link" onClick={() => setParams({ view: "timeline" }, "push")}>
              Plan the read, down to the pages
            </Button>
          </p>
        )}
        {left_out.map((each) => (
          <p key={each.reason} className="muted table-left-out">
            {asSentence(describeLeftOut(each, baseName(name)))}
          </p>
        ))}
      </div>
    </section>
  );
}
