import type { CheckSummary, Finding, Severity, Span } from "./protocol/index.ts";
import { formatCount, plural } from "./units.ts";

const SEVERITIES: Severity[] = ["error", "warning", "note"];

export interface FindingGroup {
  first: Finding;
  findings: Finding[];
  /** With those that were left out. */
  total: number;
}

/** One group a code, the gravest first, and otherwise in the order found. */
export function groupFindings(findings: Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const group = groups.get(finding.code) ?? { first: finding, findings: [], total: 0 };
    group.findings.push(finding);
    group.total += 1 + finding.more;
    groups.set(finding.code, group);
  }
  const rank = ({ first }: FindingGroup) => SEVERITIES.indexOf(first.severity);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** "2 errors, 1 note"; empty when there are no findings. */
export function describeCounts({ errors, warnings, notes }: CheckSummary): string {
  const counts = [errors, warnings, notes];
  return SEVERITIES.flatMap((severity, index) => (counts[index] ? plural(counts[index], severity) : [])).join(", ");
}

/** "row 7", "rows 0 to 19,999" */
export function describeRows({ start, end }: Span): string {
  return end - start === 1 ? `row ${formatCount(start)}` : `rows ${formatCount(start)} to ${formatCount(end - 1)}`;
}
