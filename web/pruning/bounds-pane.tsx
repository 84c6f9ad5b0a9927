import { useState } from "preact/compat";
import type { PruningParams, Window } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useQuery } from "../state/queries.ts";
import { EmptyState, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { useWindow } from "../ui/use-window.ts";
import { BoundsTable } from "./bounds-table.tsx";

export type PruningQuestion = Omit<PruningParams, keyof Window>;

function Pages({ question, rowGroup }: { question: PruningQuestion | null; rowGroup: number }) {
  const { selectNode } = useDocument();
  const [window, onRange] = useWindow();
  const { data, params, fault } = useQuery("pruned_pages", question && { ...question, ...window, row_group: rowGroup });
  if (fault) return <FaultNotice fault={fault} />;
  if (!data || !params) return null;
  if (data.why_unreliable)
    return (
      <div className="view pruning-no-pages">
        <EmptyState title="No page can be ruled out">
          In row group {rowGroup}, {data.why_unreliable}.
        </EmptyState>
      </div>
    );
  return (
    <>
      <p className="pruning-summary">
        In row group {formatCount(rowGroup)}, <strong>{formatCount(data.kept)}</strong> of {plural(data.total, "page")}{" "}
        to read
      </p>
      <BoundsTable
        label="Pages and their bounds"
        noun="Page"
        list={data}
        window={params}
        onRange={onRange}
        onActivate={(index, mode) => {
          const node = data.items[index - params.from]?.node;
          if (node) selectNode(node, mode);
        }}
      />
    </>
  );
}

/** Row groups beside the pages of one of them. A null `question` waits. */
export function BoundsPane({ question }: { question: PruningQuestion | null }) {
  const { selectNode } = useDocument();
  const { num_rows } = useDocument().overview;
  const [window, onRange] = useWindow();
  const [chosen, setChosen] = useState<number | null>(null);
  const { data, params, fault, progress } = useQuery("pruned_groups", question && { ...question, ...window });
  if (fault) return <FaultNotice fault={fault} />;
  if (!data || !params) return <ProgressBar label="Reading indexes" progress={progress} />;
  if (data.total === 0) return <EmptyState title="No row groups">None was found in the footer.</EmptyState>;
  const rowGroup = chosen ?? data.first_kept ?? 0;
  return (
    <div className="pruning-halves">
      <div className="view">
        <p className="pruning-summary">
          <strong>{formatCount(data.kept)}</strong> of {plural(data.total, "row group")} and{" "}
          <strong>{formatCount(data.kept_rows)}</strong> of {plural(num_rows, "row")} to read
        </p>
        <BoundsTable
          label="Row groups and their bounds"
          noun="Group"
          list={data}
          window={params}
          onRange={onRange}
          active={rowGroup}
          onActivate={(index, mode) => {
            setChosen(index);
            const node = data.items[index - params.from]?.node;
            if (node) selectNode(node, mode);
          }}
        />
      </div>
      <div className="view">
        <Pages key={rowGroup} question={question} rowGroup={rowGroup} />
      </div>
    </div>
  );
}
