import { describeSample, describeUnreadable, type HostFault } from "../../lib/index.ts";
import { setParams } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { CostBanner } from "../ui/cost-banner.tsx";
import { Note, Notice } from "../ui/feedback.tsx";
import { asSentence, escaped, formatBytes, formatCount, plural } from "../ui/format.ts";
import type { TableModel } from "./use-table-model.ts";

/** Their footers fit under the limit at which a read must be agreed to. */
const SAMPLE_FILES = 50;

/** Unlike a file's, it has no bytes to lead to. */
export function TableFault({ fault }: { fault: HostFault | null | undefined }) {
  if (!fault) return null;
  const isWarning = fault.kind === "unsupported" || fault.code === "declined";
  return <Notice severity={isWarning ? "warning" : "error"}>{asSentence(fault.message)}</Notice>;
}

function UnreadFooters({ model: { opened, schema, unreadFooters, readFooters } }: { model: TableModel }) {
  if (!unreadFooters) return null;
  const { remote, files } = opened.table.overview;
  const actions = (
    <>
      <Button variant="primary" onClick={readFooters}>
        Read the footers
      </Button>
      {files > SAMPLE_FILES && !schema && (
        <Button onClick={() => setParams({ subset: SAMPLE_FILES }, "push")}>Sample {SAMPLE_FILES} files</Button>
      )}
    </>
  );
  return (
    <Notice severity="note" actions={actions}>
      {unreadFooters.wasCancelled
        ? "Reading the footers was cancelled, so some schemas and statistics are not known."
        : "Schemas and statistics are in the footers, which have not been read."}
      {remote &&
        ` Reading all of them takes ${plural(files, "request")} and about ${formatBytes(unreadFooters.bytes)}.`}
    </Notice>
  );
}

function Unreadable({ model: { unreadable } }: { model: TableModel }) {
  const [first] = unreadable;
  if (!first) return null;
  const [source, { message }] = first;
  return (
    <Notice severity="warning">
      {describeUnreadable([...unreadable.keys()])}{" "}
      {escaped(message.includes(source) ? message : `${source}: ${message}`)}
      {unreadable.size > 1 && ` (and ${formatCount(unreadable.size - 1)} more)`}
    </Notice>
  );
}

export function TableNotices({ model }: { model: TableModel }) {
  const { overview } = model.opened.table;
  const refusal = useApp((app) => app.refusal);
  const sample = describeSample(overview);
  return (
    <>
      <TableFault fault={refusal?.fault} />
      <TableFault fault={model.fault} />
      <Unreadable model={model} />
      {sample && (
        <Notice
          severity="note"
          actions={<Button onClick={() => setParams({ subset: undefined }, "push")}>Use all files</Button>}
        >
          {sample}
        </Notice>
      )}
      {overview.notes.map((text) => (
        <Note key={text} text={escaped(text)} />
      ))}
      <UnreadFooters model={model} />
      <CostBanner />
    </>
  );
}
