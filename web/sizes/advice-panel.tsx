import { type Advice, allClearText, estimateText, unseenText, WRITERS, type Writer } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { useParam, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Button, CopyButton, Select } from "../ui/controls.tsx";
import { Badge, EmptyState, FaultNotice, ProgressBar } from "../ui/feedback.tsx";

const writerOptions = Object.entries(WRITERS).map(([value, label]) => ({ value: value as Writer, label }));

function likelyWriter(createdBy: string | null): Writer {
  const writer = /duckdb|polars|parquet-mr/.exec(createdBy?.toLowerCase() ?? "")?.[0] ?? "pyarrow";
  return writer === "parquet-mr" ? "spark" : (writer as Writer);
}

function Item({ advice, writer }: { advice: Advice; writer: Writer }) {
  const { selectNode } = useDocument();
  const { title, message, evidence, estimates, model, writers } = advice;
  const { option, note } = writers[writer];
  return (
    <li>
      <h3>{title}</h3>
      <p>{message}</p>
      {estimates.length > 0 && (
        <p className="sizes-estimates">
          <span className="muted">Estimate</span>
          {estimates.map((estimate) => (
            <Badge key={estimate.measure} severity={estimate.after < estimate.before ? "good" : undefined}>
              {estimateText(estimate)}
            </Badge>
          ))}
          {model && <span className="muted">simulated: {model}</span>}
        </p>
      )}
      <ul aria-label="Evidence">
        {evidence.map(({ text, path }) => (
          <li key={path}>
            <Button variant="link" title={path} onClick={() => selectNode(path)}>
              {text}
            </Button>
          </li>
        ))}
      </ul>
      {option && (
        <p className="sizes-option">
          <code>{option}</code>
          <CopyButton label={`Copy the option for ${WRITERS[writer]}`} text={() => option} />
        </p>
      )}
      {note && <p className="muted">{`${WRITERS[writer]}: ${note}`}</p>}
    </li>
  );
}

export function AdvicePanel({ visible }: { visible: boolean }) {
  const { overview } = useDocument();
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
              <Item key={item.message} advice={item} writer={writer} />
            ))}
          </ol>
        </div>
      )}
      {data && data.unseen.length > 0 && <p className="sizes-unseen muted">{unseenText(data.unseen)}</p>}
    </section>
  );
}
