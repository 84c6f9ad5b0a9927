import { useDocumentState } from "../state/document.ts";
import { Badge } from "../ui/feedback.tsx";
import { formatCount, plural } from "../ui/format.ts";

/** Counts the errors or, when there are none, the warnings. */
export function FindingsBadge() {
  const summary = useDocumentState((state) => state.check?.summary);
  const count = summary?.errors || summary?.warnings;
  if (!count) return null;
  const severity = summary.errors > 0 ? "error" : "warning";
  return (
    <Badge severity={severity}>
      <span aria-hidden>{formatCount(count)}</span>
      <span className="visually-hidden">{plural(count, severity)}</span>
    </Badge>
  );
}
