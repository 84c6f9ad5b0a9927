import { useEffect, useState } from "preact/compat";
import { useDocument } from "../state/document.ts";
import { useFragment } from "../state/fragment.ts";
import { useEngine } from "../state/reader.ts";
import { useApp } from "../state/store.ts";
import { Button, IconButton } from "../ui/controls.tsx";
import { CostBanner } from "../ui/cost-banner.tsx";
import { FaultNotice, Note, Notice } from "../ui/feedback.tsx";
import { formatCount } from "../ui/format.ts";
import { BugBanner } from "./bug-banner.tsx";
import { useDeletes } from "./use-deletes.ts";

const restartLimit = { deaths: 3, withinMs: 20_000 };

const refreshAll = () => useApp.getState().documents.forEach((doc) => void doc.refresh());

/** Asks every view's questions again after the worker's death, unless it keeps dying. */
function WorkerBanner() {
  const deaths = useEngine((engine) => engine.deaths);
  const [seen, setSeen] = useState(deaths.length);
  const last = deaths.length > seen ? deaths.at(-1) : undefined;
  const looping = last && last.at - (deaths.at(-restartLimit.deaths)?.at ?? -Infinity) < restartLimit.withinMs;
  useEffect(() => {
    if (last && !looping) refreshAll();
  }, [last, looping]);
  if (!last) return null;
  const dismiss = () => {
    setSeen(deaths.length);
    if (looping) refreshAll();
  };
  return looping ? (
    <Notice severity="error" actions={<Button onClick={dismiss}>Restart</Button>}>
      The reader keeps stopping ({last.reason}).
    </Notice>
  ) : (
    <Notice severity="warning" actions={<IconButton icon="close" label="Dismiss" onClick={dismiss} />}>
      The reader stopped ({last.reason}) and was restarted. Your place, keys and edits are kept.
    </Notice>
  );
}

/** The explorer shows a file as it is stored, which in a table need not be what the table holds. */
function DeletesBanner() {
  const deletes = useDeletes();
  if (!deletes) return null;
  const which = deletes.rows === null ? "some" : formatCount(deletes.rows);
  return (
    <Notice severity="warning">
      The table has deleted {which} of this file's rows, by {deletes.feature}. Counts, bytes and runs here are of the
      file as stored, with those rows.
    </Notice>
  );
}

export function FileBanners() {
  const { source, overview } = useDocument();
  const refusal = useApp((app) => app.refusal);
  const newerFormat = useFragment((fragment) => fragment.newerFormat);
  const { fault, encryption } = overview;
  const remedy = (label: string, dialog: "keys" | "recover") => (
    <Button onClick={() => useApp.setState({ dialog })}>{label}</Button>
  );
  const recoverable = fault?.kind === "damaged" && fault.code !== "not-parquet";
  const actions = encryption ? remedy("Enter keys…", "keys") : recoverable && remedy("Recover…", "recover");
  const dismissRefusal = <IconButton icon="close" label="Dismiss" onClick={() => useApp.setState({ refusal: null })} />;
  return (
    <>
      <WorkerBanner />
      <BugBanner />
      <DeletesBanner />
      {refusal && <FaultNotice fault={refusal.fault} actions={dismissRefusal} />}
      {fault && <FaultNotice fault={fault} actions={actions} />}
      {newerFormat && <Note text="This link was made by another version of Underlay, so only its file was opened." />}
      {[...overview.notes, ...source.notes].map((text) => (
        <Note key={text} text={text} />
      ))}
      <CostBanner />
    </>
  );
}
