import { describeFormat } from "../../lib/index.ts";
import { openFolder, openOrigin, showOverview } from "../state/files.ts";
import { chooseFolder } from "../state/local-folder.ts";
import { useApp } from "../state/store.ts";
import { Button, FileButton } from "../ui/controls.tsx";
import { ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatBytes, plural } from "../ui/format.ts";
import { baseName } from "../ui/save-file.ts";
import type { TableModel } from "./use-table-model.ts";

function figuresOf({ opened, schema, unreadable }: TableModel): string[] {
  const { overview } = opened.table;
  const figures = [describeFormat(overview), plural(overview.files, "file"), formatBytes(overview.size)];
  if (!schema) return figures;
  const caveats = [unreadable.size > 0 && "incomplete", schema.deleted_rows === null && "deleted ones included"].filter(
    Boolean,
  );
  const rows = plural(schema.num_rows, "row") + (caveats.length > 0 ? ` (${caveats.join("; ")})` : "");
  return [...figures, rows, plural(schema.columns.length, "column")];
}

/** What the page's header says of a table. */
export function TableHeading({ model }: { model: TableModel }) {
  const { name } = model.opened.table.overview;
  const opening = useApp((app) => app.opening);
  const activity = opening
    ? { label: "Opening the file", progress: opening.progress, cancel: showOverview }
    : model.activity;
  return (
    <>
      <h1 className="clip" title={escaped(name)}>
        {escaped(baseName(name))}
      </h1>
      <p className="header-counts muted">
        {figuresOf(model).map((figure, index) => (
          <span key={figure}>{index > 0 ? ` · ${figure}` : figure}</span>
        ))}
      </p>
      {activity && <ProgressBar label={activity.label} progress={activity.progress} onCancel={activity.cancel} />}
      <FileButton data-shortcut="o" icon="open" onFile={(file) => openOrigin({ kind: "file", file })}>
        Open
      </FileButton>
      <Button onClick={() => chooseFolder(openFolder)}>Open a folder</Button>
    </>
  );
}
