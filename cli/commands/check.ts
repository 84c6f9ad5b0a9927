import type { CheckSummary, Coverage, Finding, Severity } from "../../lib/node/index.ts";
import {
  describeCounts,
  describeCoverage,
  describeRows,
  type FindingGroup,
  formatCount,
  groupFindings,
  parseLines,
  plural,
  UnderlayError,
} from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import { defineCommand, jobsOption, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { outliveReader, print, writeJsonLines } from "../terminal/output.ts";
import { adviceFor, EXIT_CODES, note, reportProblem, warn } from "../terminal/report.ts";
import { paint, type Style, safe } from "../terminal/text.ts";
import { searchFolder } from "./check-sources.ts";

interface Options extends SharedOptions {
  strict?: boolean;
  footerOnly?: boolean;
  repeats?: number;
}

const STYLES: Record<Severity, Style> = { error: ["bold", "red"], warning: "yellow", note: "cyan" };
const REPEATS_FOR_PEOPLE = 5;
/** When sources end differently, the first of these that occurs is the exit code. */
const PRECEDENCE = [
  EXIT_CODES.internal,
  EXIT_CODES.damaged,
  EXIT_CODES.misuse,
  EXIT_CODES.source,
  EXIT_CODES.unsupported,
];

function findingLines({ message, path, start, end, rows, more }: Finding): string[] {
  const place = [path, `bytes ${start}..${end}`, rows && describeRows(rows)].filter(Boolean).join(", ");
  const rest = more > 0 ? [`    and ${formatCount(more)} more like it`] : [];
  return [`    ${safe(message)}`, `      ${paint("dim", `at ${safe(place)}`)}`, ...rest];
}

function groupLines({ first: { severity, code, rule }, findings, total }: FindingGroup): string[] {
  const title = `${paint(STYLES[severity], severity)} ${paint("bold", code)}${total > 1 ? ` ×${formatCount(total)}` : ""}`;
  return [`  ${title}  ${paint("dim", rule)}`, ...findings.flatMap(findingLines)];
}

function verdict({ coverage, ...summary }: CheckSummary, { footerOnly }: Options, isOneOfMany: boolean): string {
  const counts = describeCounts(summary);
  if (summary.unread.length > 0) return `${counts || "no findings"} in what could be read`;
  const outcome = counts || paint("green", "ok");
  if (footerOnly) return `${outcome} (footer only)`;
  if (!isOneOfMany || summary.errors > 0) return outcome;
  return `${outcome} (${plural(coverage.pages, "page")}, ${formatCount(coverage.pages_with_checksum)} with a checksum)`;
}

function coverageLines(coverage: Coverage, { footerOnly }: Options): string[] {
  const { checked, unchecked } = describeCoverage(coverage, footerOnly);
  const line = (label: string, phrases: string[]) =>
    phrases.length > 0 ? [`  ${paint("bold", label)} ${phrases.join("; ")}.`] : [];
  return [...line("Checked:", checked), ...line("Not checked:", unchecked)];
}

function added(a: Coverage, b: Coverage): Coverage {
  const sum = { ...a };
  for (const key of Object.keys(sum) as (keyof Coverage)[]) sum[key] += b[key];
  return sum;
}

/** Set as soon as it is known, so that it is right whenever the command ends. */
function raiseExitCode(code: number): void {
  process.exitCode = PRECEDENCE.find((candidate) => candidate === code || candidate === process.exitCode) ?? 0;
}

interface Outcome {
  code: number;
  coverage?: Coverage;
}

function checkSource(argument: string | Buffer, options: Options, isOneOfMany: boolean): Promise<Outcome> {
  return withFile(argument, { ...options, openFault: "ignore" }, async (file) => {
    // A URL's signature stays out of logs.
    const source = file.source.remote ? file.source.name : argument.toString();
    const findings: Finding[] = [];
    const repeats = options.repeats ?? (options.json ? undefined : REPEATS_FOR_PEOPLE);
    const fails = ({ severity }: Finding) => severity === "error" || (options.strict && severity === "warning");
    // What was left unread is reported below, with the source's name.
    const check = file.check({ source, repeats, footer_only: options.footerOnly, onFault() {} });
    for await (const bytes of check.json()) {
      const lines = parseLines<Finding>(bytes);
      if (lines.some(fails)) raiseExitCode(EXIT_CODES.damaged);
      if (options.json) await writeJsonLines(bytes);
      else for (const line of lines) findings.push(line);
    }
    const { summary } = check;
    const failed = summary.errors > 0 || (options.strict && summary.warnings > 0);
    const code = failed ? EXIT_CODES.damaged : summary.unread.length > 0 ? EXIT_CODES.unsupported : 0;
    raiseExitCode(code);
    if (!options.json) {
      const lines = groupFindings(findings).flatMap(groupLines);
      await print(`${safe(source)}: ${verdict(summary, options, isOneOfMany)}`, lines);
    }
    for (const fault of summary.unread)
      reportProblem(`${source} was not wholly checked: ${fault.message}`, adviceFor(fault));
    return { code, coverage: summary.coverage };
  });
}

/** The sources that an argument stands for. What a folder's search could not check is reported, and added to `outcomes`. */
async function sourcesOf(argument: string, options: Options, outcomes: Outcome[]): Promise<(string | Buffer)[]> {
  const search = await searchFolder(argument);
  if (!search) return [argument];
  const { files, errors, warnings, notes } = search;
  if (files.length === 0 && errors.length === 0) errors.push(`${argument} is a folder with no Parquet file in it.`);
  notes.forEach(note);
  warnings.forEach(warn);
  if (options.strict && warnings.length > 0) raiseExitCode(EXIT_CODES.damaged);
  for (const message of errors) {
    reportProblem(message);
    raiseExitCode(EXIT_CODES.source);
  }
  for (const _ of [...errors, ...warnings]) outcomes.push({ code: EXIT_CODES.source });
  return files;
}

async function printSummary(outcomes: Outcome[], options: Options): Promise<void> {
  const count = (matches: (code: number) => boolean) => outcomes.filter(({ code }) => matches(code)).length;
  const [passed, failed] = [count((code) => code === 0), count((code) => code === EXIT_CODES.damaged)];
  if (outcomes.length > 1) {
    const rest = formatCount(outcomes.length - passed - failed);
    await print(
      "",
      `${plural(outcomes.length, "file")}: ${formatCount(passed)} passed, ${formatCount(failed)} failed, ${rest} not wholly checked`,
    );
  }
  const coverages = outcomes.flatMap(({ coverage }) => coverage ?? []);
  if (coverages.length > 0) await print(coverageLines(coverages.reduce(added), options));
  if (failed > 0) {
    await print("", paint("dim", "'underlay tree SOURCE PATH' shows a place. 'underlay recover' saves what is sound."));
  }
}

async function check(typed: string[], options: Options): Promise<void> {
  // The exit code is the verdict, so `check | head` must not end with 0 before the damage is reached.
  outliveReader(() => process.exitCode !== EXIT_CODES.damaged);
  const outcomes: Outcome[] = [];
  for (const argument of typed) {
    const sources = await sourcesOf(argument, options, outcomes);
    for (const source of sources) {
      const outcome = await checkSource(source, options, typed.length > 1 || sources.length > 1).catch(
        (error: unknown) => {
          // A bad key file would fail every source alike, and after a crash the module cannot be trusted.
          if (!(error instanceof UnderlayError) || error.fault.kind === "misuse") throw error;
          const { fault } = error;
          const isNamed = fault.kind === "source" || typeof source === "string";
          reportProblem(isNamed ? fault.message : `${source}: ${fault.message}`, adviceFor(fault));
          return { code: EXIT_CODES[fault.kind] };
        },
      );
      raiseExitCode(outcome.code);
      outcomes.push(outcome);
    }
  }
  if (!options.json) await printSummary(outcomes, options);
}

export default defineCommand("check", {
  summary: "find damage, and metadata that is false",
  details: "It decodes every page, and exits 1 if values are unreadable or readers can get wrong answers.",
  examples: [
    "check orders.parquet",
    "check warehouse/orders/ --strict --json",
    "check s3://bucket/a.parquet --footer-only",
  ],
})
  .argument("<source...>", `${SOURCE_HELP}, or a folder to search`)
  .option("--strict", "exit 1 on warnings too")
  .option("--footer-only", "read no page: only what the footer alone shows")
  .option("--repeats <n>", "findings of one code to list for each file (default: 5, or 1,000 with --json)", parseCount)
  .addOption(jobsOption())
  .action(check);
