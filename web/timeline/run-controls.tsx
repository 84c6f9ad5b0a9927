import { useEffect, useState } from "preact/compat";
import type { ScanParams } from "../../lib/index.ts";
import { applyDraft, type QueryPart } from "../query/drafts.ts";
import { useDocument, useDocumentState } from "../state/document.ts";
import { type Run, useRun } from "../state/run.ts";
import { Button } from "../ui/controls.tsx";
import { plural } from "../ui/format.ts";
import { startRun } from "./run.ts";

interface Props {
  params: ScanParams;
  /** The query fields beside it, whose text is applied before a run. */
  fields: QueryPart[];
  onStart?(): void;
}

function matchesText({ result, fault }: Run): string {
  if (result?.matches === undefined) return "";
  const matches = plural(result.matches, "row matches", "rows match");
  return fault ? `${matches}, but not all of the data could be read` : matches;
}

/** Starts and stops a run. Its progress is in the header, where no change of query or view can hide it. */
export function RunControls({ params, fields, onStart }: Props) {
  const doc = useDocument();
  const typed = useDocumentState(({ drafts }) => drafts.where?.text.trim());
  const run = useRun({ where: typed ?? params.where });
  // The run starts after the next render, whose `params` hold the text that has just been applied.
  const [due, setDue] = useState(false);
  useEffect(() => {
    if (!due) return;
    setDue(false);
    onStart?.();
    void startRun(doc, params);
  });
  const start = async () => {
    const applied = await Promise.all(fields.map((field) => applyDraft(doc, field)));
    setDue(applied.every(Boolean));
  };
  return (
    <>
      {run?.cancel ? (
        <Button icon="close" onClick={run.cancel}>
          Stop
        </Button>
      ) : (
        <Button icon="play" title="Fetch the planned bytes, and count the matching rows" onClick={start}>
          Run
        </Button>
      )}
      <span role="status">{run && matchesText(run)}</span>
    </>
  );
}
