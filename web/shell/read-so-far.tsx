import { useShallow } from "zustand/react/shallow";
import { type Document, useDocument, useDocumentState } from "../state/document.ts";
import { useReads } from "../state/reader.ts";
import { ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatPercent, plural } from "../ui/format.ts";

const inRequests = ({ source }: Document, count: number) => `in ${plural(count, source.remote ? "request" : "read")}`;

function AlsoRead({ doc, name }: { doc: Document; name: string }) {
  const { bytes, requests } = useReads(doc.file).all;
  return `, and ${formatBytes(bytes)} of ${name} ${inRequests(doc, requests)}`;
}

/** Every read of the document, runs and measurements included, then those of the files beside it. */
export function ReadSoFar() {
  const doc = useDocument();
  const compared = useDocumentState((state) => state.compared);
  const sibling = useDocumentState((state) => state.sibling);
  const { all: reads, includesRuns } = useReads(doc.file);
  const { size, remote } = doc.source;
  // A run reads again what browsing has read, so after one the total is no longer a share of the file.
  const isShare = reads.bytes <= size && !includesRuns;
  return (
    <p
      className="header-traffic muted"
      title={`${plural(reads.bytes, "byte")}${includesRuns ? ", runs included" : ""}`}
      data-busy={remote && reads.pending > 0}
    >
      read {formatBytes(reads.bytes)}
      {isShare && ` of ${formatBytes(size)} (${formatPercent(reads.bytes, size)})`} {inRequests(doc, reads.requests)}
      {compared && <AlsoRead doc={compared} name="the second file" />}
      {sibling && <AlsoRead doc={sibling} name="the sibling" />}
    </p>
  );
}

export function RunProgress() {
  const { cancel, progress, where } = useDocumentState(
    useShallow(({ run }) => ({ cancel: run?.cancel, progress: run?.progress, where: run?.params.where })),
  );
  if (!cancel) return null;
  const what = where ? `Running ${escaped(where)}` : "Running";
  // Each stage counts from nothing, so it is named.
  const stage = progress && { ...progress, what: [what, progress.what.toLowerCase()].filter(Boolean).join(": ") };
  return <ProgressBar label={what} progress={stage} onCancel={cancel} />;
}
