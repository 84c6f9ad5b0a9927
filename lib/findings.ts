import type { CheckSummary, Coverage, Explanation, Finding, Severity, Span } from "./protocol.ts";
import { formatCount, plural } from "./units.ts";

const SEVERITIES: Severity[] = ["error", "warning", "note"];

export interface FindingGroup {
  first: Finding;
  findings: Finding[];
  /** With those that were left out. */
  total: number;
}

/** One group a code, the gravest first, an accident before its symptoms, and otherwise in the order found. */
export function groupFindings(findings: Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const group = groups.get(finding.code) ?? { first: finding, findings: [], total: 0 };
    group.findings.push(finding);
    group.total += 1 + finding.more;
    groups.set(finding.code, group);
  }
  const rank = ({ first }: FindingGroup) => 2 * SEVERITIES.indexOf(first.severity) - Number("accident" in first);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** "2 errors, 1 note"; empty when there are no findings. */
export function describeCounts({
  errors,
  warnings,
  notes,
}: Pick<CheckSummary, "errors" | "warnings" | "notes">): string {
  const counts = [errors, warnings, notes];
  return SEVERITIES.flatMap((severity, index) => (counts[index] ? plural(counts[index], severity) : [])).join(", ");
}

/** "row 7", "rows 0 to 19,999" */
export function describeRows({ start, end }: Span): string {
  return end - start === 1 ? `row ${formatCount(start)}` : `rows ${formatCount(start)} to ${formatCount(end - 1)}`;
}

/** "rows 3, 4 and 6", or "rows 0 to 999" for a long run. */
export function describeCellRows({ row, last_row, rows }: NonNullable<Explanation["cell"]>): string {
  return rows.length > 1 ? `rows ${listed(rows.map(formatCount))}` : describeRows({ start: row, end: last_row + 1 });
}

function listed(items: string[]): string {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
}

/** "no page has a checksum, so …"; empty when every page has one. */
export function describeMissingChecksums(missing: number, pages: number): string {
  if (missing === 0) return "";
  const which =
    missing === pages
      ? "no page has a"
      : `${formatCount(missing)} of ${plural(pages, "page")} ${missing === 1 ? "has" : "have"} no`;
  return `${which} checksum, so a changed value can go unnoticed`;
}

/** What a check's verdict rests on, and what it leaves open. Each item is a phrase in lower case. */
export function describeCoverage(coverage: Coverage, footerOnly = false): { checked: string[]; unchecked: string[] } {
  const { chunks, decoded_chunks: decoded, pages, pages_with_checksum, authenticated_pages } = coverage;
  const ofChunks = (count: number) => plural(count, "column chunk");
  const when = (count: number, phrase: string) => (count > 0 ? [phrase] : []);
  const footer = when(coverage.footers, "the footer's schema, offsets and counts");
  if (footerOnly) {
    return {
      checked: footer,
      unchecked: when(chunks, "no page was read, so damaged pages and false statistics do not show"),
    };
  }
  const compared = [
    ...when(coverage.statistics, `the statistics of ${plural(coverage.statistics, "chunk")}`),
    ...when(coverage.page_indexes, plural(coverage.page_indexes, "page index", "page indexes")),
    ...when(coverage.bloom_filters, plural(coverage.bloom_filters, "Bloom filter")),
  ];
  const unprotected = pages - pages_with_checksum - authenticated_pages;
  return {
    checked: [
      ...footer,
      ...when(decoded, `every page of ${ofChunks(decoded)} decodes`),
      ...when(pages_with_checksum, `the checksums of ${plural(pages_with_checksum, "page")}`),
      ...when(authenticated_pages, `the AES-GCM tags of ${plural(authenticated_pages, "page")}`),
      ...when(compared.length, `${listed(compared)} against the values`),
    ],
    unchecked: [
      ...when(chunks - decoded, `${formatCount(chunks - decoded)} of ${ofChunks(chunks)} could not be decoded in full`),
      ...when(unprotected, describeMissingChecksums(unprotected, pages)),
      ...when(
        coverage.unordered_statistics,
        `the minimum and maximum of ${plural(coverage.unordered_statistics, "chunk")}, whose type has no sort order`,
      ),
    ],
  };
}

export const NO_COVERAGE: Coverage = {
  footers: 0,
  chunks: 0,
  decoded_chunks: 0,
  pages: 0,
  pages_with_checksum: 0,
  authenticated_pages: 0,
  statistics: 0,
  page_indexes: 0,
  bloom_filters: 0,
  unordered_statistics: 0,
};

export function addCoverage(a: Coverage, b: Coverage): Coverage {
  const sum = { ...a };
  for (const key of Object.keys(sum) as (keyof Coverage)[]) sum[key] += b[key];
  return sum;
}
