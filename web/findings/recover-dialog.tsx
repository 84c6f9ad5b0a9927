import { useState } from "preact/compat";
import { failure, type Recipe, type Recovered, type RecoveryChoice } from "../../lib/index.ts";
import { editedCopy } from "../edit/edited-copy.ts";
import { useDocument, useDocumentState } from "../state/document.ts";
import { openOrigin } from "../state/files.ts";
import { useJob, useLoad } from "../state/queries.ts";
import { useBeside } from "../state/use-beside.ts";
import { Button, Checkbox, FileButton, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice, ProgressBar } from "../ui/feedback.tsx";
import { asSentence } from "../ui/format.ts";
import { derivedName, saveFile } from "../ui/save-file.ts";
import { Choices, Report } from "./recover-outcome.tsx";
import "./recover.css";

const OVERRIDE_LABELS = {
  sibling: "Accept this sibling anyway; if it is not the right one, rows will be wrong",
  rows: "Also keep suspect rows, which may be wrong",
};

function SiblingPicker({ sibling, onPick }: { sibling?: string; onPick: () => void }) {
  const { open, onDrop, fault } = useBeside("sibling", onPick);
  return (
    <section
      className="recover-sibling"
      aria-label="Sibling"
      onDragOver={(event) => event.preventDefault()}
      onDrop={onDrop}
    >
      <p>
        {sibling ? (
          <>
            The schema and codecs come from <strong>{sibling}</strong>.
          </>
        ) : (
          "Without a sound footer, the schema must come from elsewhere. Drop a sibling here: a whole file that was written the same way."
        )}
      </p>
      <FileButton icon="open" onFile={(file) => open({ kind: "file", file })}>
        {sibling ? "Choose another" : "Choose a sibling"}
      </FileButton>
      {fault && <Notice severity="error">{asSentence(fault.message)}</Notice>}
    </section>
  );
}

export default function RecoverDialog({ onClose }: { onClose: () => void }) {
  const doc = useDocument();
  const { source, overview } = doc;
  const offered = useDocumentState((state) => state.sibling ?? state.compared);
  const [choice, setChoice] = useState<{ among: RecoveryChoice; rows: number } | null>(null);
  const sibling = overview.fault ? offered?.file : undefined;
  // Once a refusal is overridden it is gone, so this remembers which one it was.
  const [overridden, setOverridden] = useState<"sibling" | "rows" | null>(null);
  const force = overridden !== null;
  const [part, setPart] = useState<{ number: number; of: number } | null>(null);

  const run = useLoad([sibling?.id, choice?.rows, force, part?.number], async (file, options) => {
    const unusable = sibling?.overview.fault;
    if (unusable) throw failure(unusable.kind, "bad-sibling", `The sibling cannot be used: ${unusable.message}`);
    const bulk: Uint8Array<ArrayBuffer>[] = [];
    const onBulk = (bytes: Uint8Array<ArrayBuffer>) => bulk.push(bytes);
    // The button that opened this dialog is the user's consent, and the banner that asks would lie behind it.
    const handlers = { ...options, confirm: () => true };
    const params = { row_group_rows: choice?.rows, part: part?.number || undefined, force };
    const result =
      (await file.recoverOriginal({ ...params, ...handlers, like: sibling })) ??
      (await file.call("recover", params, { ...handlers, other: sibling, onBulk }));
    return { result, newBytes: new Blob(bulk) };
  });
  const { result, newBytes } = (!run.loading && run.data) || {};
  const recipe = result && "dropped" in result ? result : undefined;
  const among = choice?.among ?? (result && "candidates" in result ? result : undefined);

  const name = derivedName(source.name, "recovered.parquet");
  const assembling = useJob<void>();
  const assemble = (recovered: Recipe | Recovered, use: (file: File) => void) =>
    assembling.start(async (_, options) => {
      const parts: Blob[] = [];
      if ("bytes" in recovered) {
        for await (const bytes of recovered.bytes()) parts.push(new Blob([bytes]));
      } else {
        const from = { source: new Blob(await editedCopy(doc, options)), new: newBytes ?? new Blob() };
        for (const piece of recovered.pieces) parts.push(from[piece.from].slice(piece.start, piece.end));
      }
      use(new File(parts, name));
    });

  const busy = run.loading ? run : assembling.loading ? assembling : null;
  const actions = (
    <>
      {busy && <ProgressBar label="Verifying" progress={busy.progress} onCancel={onClose} />}
      <span className="spacer" />
      <Button
        disabled={!recipe || assembling.loading}
        onClick={() => recipe && assemble(recipe, (file) => openOrigin({ kind: "file", file }))}
      >
        Open it here
      </Button>
      <Button
        variant="primary"
        icon="save"
        disabled={!recipe || assembling.loading}
        onClick={() => recipe && assemble(recipe, (file) => saveFile(name, [file]))}
      >
        Save the new file
      </Button>
    </>
  );
  const fault = run.fault ?? assembling.fault;
  const needsSibling = fault?.code === "needs-sibling";
  const siblingDiffers = fault?.code === "sibling-differs";
  const refused = overridden ?? (siblingDiffers ? "sibling" : "rows");
  const isSuspect = fault?.code === "only-suspect-rows" || recipe?.dropped.some(({ suspect }) => suspect);
  const parts = part?.of ?? (recipe?.dropped.length ? recipe.parts : 1);
  const changeSibling = () => {
    setChoice(null);
    setOverridden(null);
  };
  return (
    <Dialog title="Recover" onClose={onClose} actions={actions}>
      <p className="muted">Rows with no sign of damage go into a new file. The original is not changed.</p>
      {overview.fault && (sibling || fault) && <SiblingPicker sibling={offered?.source.name} onPick={changeSibling} />}
      {parts > 1 && (
        <Select
          label="Recover"
          value={String(part?.number ?? 0)}
          options={Array.from({ length: parts + 1 }, (_, number) => ({
            value: String(number),
            label: number === 0 ? "All parts with one schema" : `Part ${number} alone`,
          }))}
          onChange={(number) => setPart({ number: Number(number), of: parts })}
        />
      )}
      {among && <Choices among={among} rows={choice?.rows} onChoose={(rows) => setChoice({ among, rows })} />}
      {choice && result && "problem" in result && <Notice severity="warning">{asSentence(result.problem)}</Notice>}
      {recipe && <Report report={recipe} />}
      {fault && !needsSibling && (
        <Notice severity="error">
          {asSentence(fault.message)}
          {siblingDiffers && " Try a sibling from nearer the same time."}
        </Notice>
      )}
      {(force || siblingDiffers || isSuspect) && (
        <Checkbox
          label={OVERRIDE_LABELS[refused]}
          checked={force}
          onChange={(checked) => setOverridden(checked ? refused : null)}
        />
      )}
    </Dialog>
  );
}
