import { type Fault, failure, UnderlayError } from "../../lib/index.ts";
import { applyDraft } from "../query/drafts.ts";
import { useDocument } from "../state/document.ts";
import { useFragment } from "../state/fragment.ts";
import { useJob } from "../state/queries.ts";
import { Button } from "../ui/controls.tsx";
import { FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { derivedName, saveFile } from "../ui/save-file.ts";

const TYPES = { csv: "text/csv", jsonl: "application/jsonl" };
const REFUSALS = { where: "Correct the condition first.", columns: "Correct the columns first." };

/** Saves every row of the query, and not only those on show. A row that cannot be read stops it. */
export function useExport() {
  const doc = useDocument();
  const job = useJob<void>();
  const save = (form: keyof typeof TYPES) =>
    job.start(async (file, work) => {
      const onFault = (fault: Fault) => {
        throw new UnderlayError({ ...fault, message: `Nothing was saved, since ${fault.message}` });
      };
      // What is in the boxes counts, also before Enter.
      for (const part of ["where", "columns"] as const) {
        if (!(await applyDraft(doc, part)))
          throw failure("misuse", "bad-request", `Nothing was saved. ${REFUSALS[part]}`);
      }
      const { where, columns } = useFragment.getState().params;
      const options = { where, columns, onFault, ...work };
      const pieces = form === "csv" ? file.csv({ ...options, guard_formulas: true }) : file.rows(options).json();
      // The browser may keep a Blob on disk.
      const parts: Blob[] = [];
      for await (const bytes of pieces) parts.push(new Blob([bytes]));
      saveFile(derivedName(doc.source.name, form), parts, TYPES[form]);
    });
  return {
    notice: job.fault && <FaultNotice fault={job.fault} />,
    // The buttons stay while it works, so that they keep the keyboard's focus.
    controls: (
      <>
        {job.loading && <ProgressBar label="Exporting" progress={job.progress} onCancel={job.cancel} />}
        <Button icon="save" aria-label="Export as CSV" onClick={() => save("csv")}>
          CSV
        </Button>
        <Button icon="save" aria-label="Export as JSON Lines" onClick={() => save("jsonl")}>
          JSON Lines
        </Button>
      </>
    ),
  };
}
