import { tableAllClearText, unseenText } from "../../lib/index.ts";
import { AdviceItem, writerOptions } from "../sizes/advice-item.tsx";
import { setParams } from "../state/fragment.ts";
import { useWork } from "../state/queries.ts";
import { Button, Select } from "../ui/controls.tsx";
import { EmptyState, ProgressBar } from "../ui/feedback.tsx";
import { escaped } from "../ui/format.ts";
import { TableFault } from "./notices.tsx";
import { openInTable } from "./open-file.ts";
import type { TableModel } from "./use-table-model.ts";

export function AdviceView({ model, visible }: { model: TableModel; visible: boolean }) {
  const { id, table } = model.opened;
  const { where, writer = "spark" } = model.params;
  const asks = visible && !model.mistake;
  const { data, loading, progress, fault, cancel, reload } = useWork(
    asks ? [id, "advice", where, writer] : null,
    async (options) => {
      const lines = table.advise({ where: where || undefined, writer, ...options });
      return { advice: await lines.toArray(), ...lines.summary };
    },
  );
  const sampled = data && model.files.find(({ source }) => source === data.sampled)?.path;
  return (
    <div className="view sizes-advice table-advice">
      <div className="toolbar">
        <Select
          label="Show options for"
          options={writerOptions}
          value={writer}
          onChange={(name) => setParams({ writer: name })}
        />
        {loading && <ProgressBar label="Sampling a file" progress={progress} onCancel={cancel} />}
        {asks && !loading && !data && <Button onClick={reload}>Try again</Button>}
        {!loading && sampled && (
          <span className="muted clip">The layout within files is judged from {escaped(sampled)}.</span>
        )}
      </div>
      <TableFault fault={fault} />
      {data?.advice.length === 0 && <EmptyState title="No advice">{tableAllClearText(data.plan)}</EmptyState>}
      {data && data.advice.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <section className="scrolls" aria-label="Advice for the table" tabIndex={0}>
          <ol>
            {data.advice.map((item) => (
              <AdviceItem
                key={item.message}
                advice={item}
                all={data.advice}
                writer={writer}
                onShow={(node) => sampled && openInTable(sampled, { node })}
              />
            ))}
          </ol>
        </section>
      )}
      {data && data.unseen.length > 0 && <p className="sizes-unseen muted">{unseenText(data.unseen)}</p>}
    </div>
  );
}
