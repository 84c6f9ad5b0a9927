import { useShallow } from "zustand/react/shallow";
import type { Opened, OpenFile } from "../engine/open-file.ts";
import { useLatestRun } from "../state/run.ts";
import { useApp, useFile } from "../state/store.ts";
import { useReads } from "../state/use-load.ts";
import { ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatPercent, plural } from "../ui/format.ts";

/** Every read of the open file, runs and measurements included, then those of a second file. */
export function ReadSoFar() {
  const first = useFile();
  const second = useApp((app) => app.second);
  const reads = useReads(first.file);
  const secondReads = useReads(second?.file ?? null);
  const inRequests = ({ source }: Opened & { file: OpenFile }, count: number) =>
    `in ${plural(count, source.remote ? "request" : "read")}`;
  const { size, remote } = first.source;
  // A run reads again what browsing has read, so after one the total is no longer a share of the file.
  const isShare = reads.bytes <= size && !reads.includesRuns;
  return (
    <p
      className="header-traffic muted"
      title={`${plural(reads.bytes, "byte")}${reads.includesRuns ? ", runs included" : ""}`}
      data-busy={remote && reads.pending > 0}
    >
      read {formatBytes(reads.bytes)}
      {isShare && ` of ${formatBytes(size)} (${formatPercent(reads.bytes, size)})`} {inRequests(first, reads.requests)}
      {second &&
        `, and ${formatBytes(secondReads.bytes)} of the second file ${inRequests(second, secondReads.requests)}`}
    </p>
  );
}

export function RunProgress() {
  const { cancel, progress, where } = useLatestRun(
    useShallow((run) => ({ cancel: run?.cancel, progress: run?.progress, where: run?.params.where })),
  );
  if (!cancel) return null;
  const what = where ? `Running ${escaped(where)}` : "Running";
  return <ProgressBar label={what} progress={progress && { ...progress, what }} onCancel={cancel} />;
}
