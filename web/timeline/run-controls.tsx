import type { ScanParams } from "../../lib/index.ts";
import { useFile } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { ProgressBar } from "../ui/feedback.tsx";
import { plural } from "../ui/format.ts";
import { startRun, useRun } from "./run.ts";

export function RunControls({ params, onStart }: { params: ScanParams; onStart?(): void }) {
  const { file } = useFile();
  const run = useRun(params);
  if (run?.cancel) return <ProgressBar label="Running" progress={run.progress} onCancel={run.cancel} />;
  const start = () => {
    onStart?.();
    void startRun(file, params);
  };
  const matches = run?.result?.matches;
  return (
    <>
      <Button icon="play" title="Fetch the planned bytes, and count the matching rows" onClick={start}>
        Run
      </Button>
      <span role="status">{matches !== undefined && plural(matches, "row matches", "rows match")}</span>
    </>
  );
}
