import { allClearText, unseenText, type Writer } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { useParam, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Select } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { AdviceItem, writerOptions } from "./advice-item.tsx";

function likelyWriter(createdBy: string | null): Writer {
  const writer = /duckdb|polars|parquet-mr/.exec(createdBy?.toLowerCase() ?? "")?.[0] ?? "pyarrow";
  return writer === "parquet-mr" ? "spark" : (writer as Writer);
}

export function AdvicePanel({ visible }: { visible: boolean }) {
  const { overview, selectNode } = useDocument();
  const { where, columns } = useParams("query");
  const [asked, setWriter] = useParam("writer");
  const writer = asked ?? likelyWriter(overview.created_by);
  const query = useQuery("advise", visible ? { where, columns } : null, { streams: true });
  const { data, lines: advice = [], params, fault, loading } = query;
  const hasCondition = Boolean(params?.where?.trim());
  return (
    <section className="view sizes-advice" aria-label="Advice" tabIndex={-1}>
      <div className="toolbar">
        <h2>Advice</h2>
        <QueryField name="where" />
        <Select label="Show options for" hideLabel options={writerOptions} value={writer} onChange={setWriter} />
      </div>
      {loading && !data && <ProgressBar label="Sampling the columns" progress={query.progress} />}
      {fault && <FaultNotice fault={fault} />}
      {data && advice.length === 0 && (
        <EmptyState title="No advice">
          <p>{allClearText(hasCondition)}</p>
          {!hasCondition && <p>Give a condition to judge sorting, Bloom filters and the page index for a query.</p>}
        </EmptyState>
      )}
      {data && advice.length > 0 && (
        <div className="scrolls" aria-busy={loading}>
          <ol>
            {advice.map((item) => (
              <AdviceItem onShow={selectNode} key={item.message} advice={item} writer={writer} />
            ))}
          </ol>
        </div>
      )}
      {data && data.unseen.length > 0 && <p className="sizes-unseen muted">{unseenText(data.unseen)}</p>}
    </section>
  );
}
