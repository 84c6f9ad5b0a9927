import { useState } from "preact/compat";
import { allClearText, typeChangeText, unseenText, type Writer } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { useParam, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Button, Select } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, Notice, ProgressBar } from "../ui/feedback.tsx";
import { asSentence, escaped, formatBytes } from "../ui/format.ts";
import { AdviceItem, writerOptions } from "./advice-item.tsx";
import { PlanSummary } from "./plan-summary.tsx";

const SMALL_DOWNLOAD = 256_000;

function likelyWriter(createdBy: string | null): Writer {
  const writer = /duckdb|polars|parquet-mr/.exec(createdBy?.toLowerCase() ?? "")?.[0] ?? "pyarrow";
  return writer === "parquet-mr" ? "spark" : (writer as Writer);
}

const engines = [
  { value: "", label: "Any engine" },
  { value: "pyarrow", label: "pyarrow" },
  { value: "duckdb", label: "DuckDB" },
  { value: "polars", label: "Polars" },
  { value: "parquet-java", label: "Spark" },
  { value: "trino", label: "Trino" },
  { value: "datafusion", label: "DataFusion" },
];

export function AdvicePanel({ visible }: { visible: boolean }) {
  const { file, overview, selectNode } = useDocument();
  const { where, columns } = useParams("query");
  const [asked, setWriter] = useParam("writer");
  const [engine, setEngine] = useParam("engine");
  // Showing a tab must not download much of a file.
  const [wantsTrials, setWantsTrials] = useState(false);
  const footer_only = file.source.remote && file.source.size > SMALL_DOWNLOAD && !wantsTrials;
  const writer = asked ?? likelyWriter(overview.created_by);
  const request = { where, columns, writer, preset: engine || undefined, footer_only };
  const query = useQuery("advise", visible ? request : null, { streams: true });
  const { data, lines: advice = [], params, warnings = [], fault, loading } = query;
  const hasCondition = Boolean(params?.where?.trim());
  return (
    <section className="view sizes-advice" aria-label="Advice" tabIndex={-1}>
      <div className="toolbar">
        <h2>Advice</h2>
        <QueryField name="where" />
        <Select label="Show options for" hideLabel options={writerOptions} value={writer} onChange={setWriter} />
        {where.trim() !== "" && <Select label="Read by" options={engines} value={engine} onChange={setEngine} />}
      </div>
      {loading && <ProgressBar label="Sampling the columns" progress={query.progress} />}
      {fault && fault.code !== "declined" && <FaultNotice fault={fault} />}
      {fault?.code === "declined" && <Button onClick={() => setWantsTrials(false)}>Advise from the footer</Button>}
      {data && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div className="scrolls" aria-busy={loading} tabIndex={0}>
          {warnings.map((warning) => (
            <Notice key={warning} severity="warning">
              {asSentence(warning)}
            </Notice>
          ))}
          {advice.length === 0 && (
            <EmptyState title="No advice">
              <p>{allClearText(data.plan)}</p>
              {!hasCondition && <p>Give a condition to judge sorting, Bloom filters and the page index for a query.</p>}
            </EmptyState>
          )}
          {footer_only && (
            <p className="sizes-plan">
              <Button onClick={() => setWantsTrials(true)}>
                Try codecs and layouts <span className="muted">reads up to {formatBytes(data.sample_bytes)}</span>
              </Button>
            </p>
          )}
          {advice.length > 0 && data.plan && <PlanSummary plan={data.plan} />}
          <ol>
            {advice.map((item) => (
              <AdviceItem onShow={selectNode} key={item.message} advice={item} all={advice} writer={writer} />
            ))}
          </ol>
          {data.type_changes.length > 0 && (
            <div className="sizes-plan">
              <h3>Narrower types, which change the schema</h3>
              {data.type_changes.map((change) => (
                <p key={change.column}>{escaped(typeChangeText(change))}</p>
              ))}
            </div>
          )}
        </div>
      )}
      {data && data.unseen.length > 0 && <p className="sizes-unseen muted">{unseenText(data.unseen)}</p>}
    </section>
  );
}
