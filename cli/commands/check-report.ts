// What `check` prints as its sources end, and the totals that decide its exit code.
import type { CheckSummary, Finding, HostFault, ReaderVerdicts, Severity } from "../../lib/node/index.ts";
import {
  addCoverage,
  describeCounts,
  describeCoverage,
  describeRows,
  type FindingGroup,
  formatCount,
  groupFindings,
  isDamage,
  loadReaders,
  NO_COVERAGE,
  plural,
} from "../../lib/node/index.ts";
import { print, printJsonLines } from "../terminal/output.ts";
import { adviceFor, EXIT_CODES, reportProblem } from "../terminal/report.ts";
import { paint, type Style, safe } from "../terminal/text.ts";
import { printVerdicts } from "./check-readers.ts";

export interface ReportOptions {
  json?: boolean;
  strict?: boolean;
  quiet?: boolean;
  footerOnly?: boolean;
  repeats?: number;
}

const STYLES: Record<Severity, Style> = { error: ["bold", "red"], warning: "yellow", note: "cyan" };
export const REPEATS_FOR_PEOPLE = 5;
/** When sources end differently, the first of these that occurs is the exit code. */
const PRECEDENCE = [
  EXIT_CODES.internal,
  EXIT_CODES.damaged,
  EXIT_CODES.misuse,
  EXIT_CODES.source,
  EXIT_CODES.unsupported,
];

/** Set as soon as it is known, so that it is right whenever the command ends. */
export function raiseExitCode(code: number): void {
  process.exitCode = PRECEDENCE.find((candidate) => candidate === code || candidate === process.exitCode) ?? 0;
}

function findingLines({ source, message, path, start, end, rows, more }: Finding, showsSource: boolean): string[] {
  const place = [showsSource && source, path, end > 0 && `bytes ${start}..${end}`, rows && describeRows(rows)].filter(
    Boolean,
  );
  const rest = more > 0 ? [`    and ${formatCount(more)} more like it`] : [];
  return [
    `    ${safe(message)}`,
    ...(place.length > 0 ? [`      ${paint("dim", `at ${safe(place.join(", "))}`)}`] : []),
    ...rest,
  ];
}

function groupLines(
  { first: { severity, code, rule }, findings, total }: FindingGroup,
  showsSource: boolean,
): string[] {
  const title = `${paint(STYLES[severity], severity)} ${paint("bold", code)}${total > 1 ? ` ×${formatCount(total)}` : ""}`;
  return [`  ${title}  ${paint("dim", rule)}`, ...findings.flatMap((finding) => findingLines(finding, showsSource))];
}

export class CheckReport {
  /** Every number adds up over runs that divide a table between them. */
  readonly totals = {
    files: 0,
    passed: 0,
    failed: 0,
    unchecked: 0,
    errors: 0,
    warnings: 0,
    notes: 0,
    coverage: NO_COVERAGE,
  };
  /** Phrases for what was compared across files, and what was not. */
  readonly compared = { checked: new Set<string>(), unchecked: new Set<string>() };
  readonly #across = { errors: 0, warnings: 0, notes: 0 };
  readonly #options: ReportOptions;
  #readers: ReaderVerdicts | undefined;
  #hasDamage = false;

  constructor(options: ReportOptions) {
    this.#options = options;
  }

  /** With --json, prints them. */
  async addFindings(findings: Finding[]): Promise<void> {
    if (findings.some(({ severity }) => this.#fails(severity))) raiseExitCode(EXIT_CODES.damaged);
    if (this.#options.json && findings.length > 0) await printJsonLines(this.#shown(findings));
  }

  /** Its findings have been added. */
  async endFile(source: string, summary: CheckSummary, findings: Finding[], isOneOfMany: boolean): Promise<void> {
    const { json, quiet, strict } = this.#options;
    const failed = summary.errors > 0 || (strict && summary.warnings > 0);
    this.#count(failed ? EXIT_CODES.damaged : summary.unread.length > 0 ? EXIT_CODES.unsupported : 0);
    for (const key of ["errors", "warnings", "notes"] as const) this.totals[key] += summary[key];
    this.totals.coverage = addCoverage(this.totals.coverage, summary.coverage);
    if (!json) {
      this.#readers ??= new (await loadReaders()).ReaderVerdicts();
      this.#readers.add(summary, findings);
      this.#hasDamage ||= findings.some(isDamage);
    }
    if (!json && (!quiet || summary.errors + summary.warnings > 0)) {
      const lines = groupFindings(this.#shown(findings)).flatMap((group) => groupLines(group, false));
      await print(`${safe(source)}: ${this.#verdict(summary, isOneOfMany)}`, lines);
    }
    for (const fault of summary.unread)
      reportProblem(`${source} was not wholly checked: ${fault.message}`, adviceFor(fault));
  }

  /** A source that could not be checked at all. */
  addFailure(fault: HostFault): void {
    reportProblem(fault.message, adviceFor(fault));
    this.#count(EXIT_CODES[fault.kind]);
  }

  /** An entry that is named as a Parquet file, and is no file. */
  addUnchecked(): void {
    this.totals.files++;
    this.totals.unchecked++;
    if (this.#options.strict) raiseExitCode(EXIT_CODES.damaged);
  }

  /** Findings that took all of a table's files. They count against no one file. */
  async addAcross(table: string, findings: Finding[]): Promise<void> {
    await this.addFindings(findings);
    this.#readers?.addAcross(findings);
    for (const { severity } of findings) for (const counts of [this.totals, this.#across]) counts[`${severity}s`]++;
    const groups = groupFindings(this.#shown(findings));
    if (this.#options.json || groups.length === 0) return;
    for (const group of groups) {
      const kept = group.findings.slice(0, Math.max(1, this.#options.repeats ?? REPEATS_FOR_PEOPLE));
      group.findings = kept.map((finding, at) => ({
        ...finding,
        more: at + 1 === kept.length ? group.total - kept.length : 0,
      }));
    }
    await print(
      `${safe(table)}, as a table:`,
      groups.flatMap((group) => groupLines(group, true)),
    );
  }

  async printSummary(): Promise<void> {
    const { files, passed, failed, unchecked, coverage } = this.totals;
    const across = describeCounts(this.#across);
    if (files > 1 || (this.#options.quiet && files > 0)) {
      const counts = `${formatCount(passed)} passed, ${formatCount(failed)} failed, ${formatCount(unchecked)} not wholly checked`;
      await print("", `${plural(files, "file")}: ${counts}`);
    }
    if (across) await print(`Across the files: ${this.#across.errors > 0 ? paint(STYLES.error, across) : across}`);
    const ofFiles = describeCoverage(coverage, this.#options.footerOnly);
    const line = (label: string, phrases: string[]) =>
      phrases.length > 0 ? [`  ${paint("bold", label)} ${safe(phrases.join("; "))}.`] : [];
    await print(
      line("Checked:", [...ofFiles.checked, ...this.compared.checked]),
      line("Not checked:", [...ofFiles.unchecked, ...this.compared.unchecked]),
    );
    await printVerdicts(this.#readers?.list(this.#options.footerOnly) ?? []);
    if (this.#hasDamage)
      await print(
        "",
        paint("dim", "'underlay tree SOURCE PATH' shows a place. 'underlay recover' saves what is sound."),
      );
  }

  #fails(severity: Severity): boolean {
    return severity === "error" || (severity === "warning" && this.#options.strict === true);
  }

  #shown(findings: Finding[]): Finding[] {
    return this.#options.quiet ? findings.filter(({ severity }) => severity !== "note") : findings;
  }

  #count(code: number): void {
    raiseExitCode(code);
    this.totals.files++;
    this.totals[code === 0 ? "passed" : code === EXIT_CODES.damaged ? "failed" : "unchecked"]++;
  }

  #verdict({ coverage, ...summary }: CheckSummary, isOneOfMany: boolean): string {
    const counts = describeCounts(summary);
    if (summary.unread.length > 0) return `${counts || "no findings"} in what could be read`;
    const outcome = counts || paint("green", "ok");
    if (this.#options.footerOnly) return `${outcome} (footer only)`;
    if (!isOneOfMany || summary.errors > 0) return outcome;
    return `${outcome} (${plural(coverage.pages, "page")}, ${formatCount(coverage.pages_with_checksum)} with a checksum)`;
  }
}
