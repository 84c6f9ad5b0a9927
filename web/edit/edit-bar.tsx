import { useDocument, useDocumentState } from "../state/document.ts";
import { useJob } from "../state/queries.ts";
import { Button } from "../ui/controls.tsx";
import { ProgressBar } from "../ui/feedback.tsx";
import { formatBytes, formatOffset, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { derivedName, saveFile } from "../ui/save-file.ts";
import { editedCopy } from "./edited-copy.ts";
import { discardEdits, redo, undo } from "./edits.ts";
import "./edit.css";

/** It sits below everything, so that the bytes do not move under the pointer when it appears. */
export function EditBar() {
  const doc = useDocument();
  const { source } = doc;
  const { done, undone, overlay } = useDocumentState((state) => state.edits);
  const saving = useJob<void>();
  if (done.length + undone.length === 0) return null;

  const last = done.at(-1)?.offset;
  const save = () =>
    saving.start(async (_, options) => {
      const parts = await editedCopy(doc, options);
      saveFile(derivedName(source.name, "edited.parquet"), parts);
    });
  return (
    <section className="toolbar edit-bar" aria-label="Edits">
      <Icon name="edit" />
      <strong role="status">{plural(overlay.size, "byte")} edited</strong>
      {last !== undefined && (
        <Button variant="link" onClick={() => doc.selectBytes({ start: last, end: last + 1 })}>
          last at {formatOffset(last)}
        </Button>
      )}
      {saving.fault ? (
        <strong className="edit-fault spacer" role="alert">
          {saving.fault.message}
        </strong>
      ) : (
        <span className="muted spacer">The original is never written.</span>
      )}
      {saving.loading && <ProgressBar label="Copying" progress={saving.progress} onCancel={saving.cancel} />}
      <Button icon="undo" disabled={done.length === 0} onClick={() => undo(doc)}>
        Undo
      </Button>
      <Button icon="redo" disabled={undone.length === 0} onClick={() => redo(doc)}>
        Redo
      </Button>
      <Button onClick={() => discardEdits(doc)}>Discard</Button>
      <Button icon="save" disabled={overlay.size === 0 || saving.loading} onClick={save}>
        {source.remote ? `Download a copy (${formatBytes(source.size)})` : "Save a copy"}
      </Button>
    </section>
  );
}
