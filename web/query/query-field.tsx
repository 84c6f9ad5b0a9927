import { memo, useState } from "preact/compat";
import { useDocument, useDocumentState } from "../state/document.ts";
import { useParam } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { applyDraft, type QueryPart, setDraft } from "./drafts.ts";
import { QueryInput } from "./query-input.tsx";

/** The condition or the columns of the query that the views share. It takes effect on Enter, once the core accepts it. */
export const QueryField = memo(({ name }: { name: QueryPart }) => {
  const doc = useDocument();
  const [value] = useParam(name);
  const draft = useDocumentState(({ drafts }) => drafts[name]);
  const [focused, setFocused] = useState(false);
  const columns = useQuery("schema", focused ? {} : null).data?.columns ?? [];
  return (
    <QueryInput
      name={name}
      value={value}
      draft={draft?.text ?? null}
      fault={draft?.fault ?? null}
      columns={columns}
      onDraft={(text) => setDraft(doc, name, text)}
      onCommit={() => void applyDraft(doc, name)}
      onFocus={() => setFocused(true)}
    />
  );
});
