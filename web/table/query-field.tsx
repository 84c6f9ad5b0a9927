import { useState } from "preact/compat";
import type { Fault } from "../../lib/index.ts";
import type { QueryPart } from "../query/drafts.ts";
import { QueryInput } from "../query/query-input.tsx";
import { setParams } from "../state/fragment.ts";
import type { TableModel } from "./use-table-model.ts";

/** Only reading footers can tell whether a folder has a column, so the text is applied first, and a mistake comes later. */
export function TableQueryField({
  name,
  model,
  mistake,
}: {
  name: QueryPart;
  model: TableModel;
  mistake: Fault | null;
}) {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = () => {
    if (draft === null) return;
    // A new condition brings back the colours that show what it does.
    setParams({ [name]: draft.trim(), ...(name === "where" && { colour: undefined }) }, "push");
    setDraft(null);
  };
  const fault = draft === null ? mistake : null;
  return (
    <QueryInput
      name={name}
      value={model.params[name]}
      draft={draft}
      fault={fault}
      columns={model.columns}
      onDraft={setDraft}
      onCommit={commit}
    />
  );
}
