import type { CheckSummary, Finding, Severity } from "../../lib/index.ts";
import {
  describeCounts,
  describeRows,
  type FindingGroup,
  formatCount,
  groupFindings,
  plural,
  UnderlayError,
} from "../../lib/index.ts";
import { defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { print, writeJsonLines } from "../terminal/output.ts";
import { adviceFor, EXIT_CODES, reportProblem } from "../terminal/report.ts";
import { paint, type Style, safe } from "../terminal/text.ts";
import { sourcesIn } from "./check-sources.ts";

interface Options extends SharedOptions {
  strict?: boolean;
  footerOnly?: boolean;
  repeats?: number;
}

const STYLES: Record<Severity, Style> = { error: ["bold", "red"], warning: "yellow", note: "cyan" };
const REPEATS_FOR_PEOPLE = 5;
/** When sources end differently, the first of these that occurs is the exit code. */
const PRECEDENCE = [EXIT_CODES.damaged, EXIT_CODES.misuse, EXIT_CODES.source, EXIT_CODES.unsupported];

function findingLines({ message, path, start, end, rows, more }: Finding): string[] {
  const place = [path, `bytes ${start}..${end}`, rows && describeRows(rows)].filter(Boolean).join(", ");
  const rest = more > 0 ? [`    and ${formatCount(more)} more like it`] : [];
  return [`    ${safe(message)}`, `      ${paint("dim", `at ${safe(place)}`)}`, ...rest];
}

function groupLines({ first: { severity, code, rule }, findings, total }: FindingGroup): string[] {
  const title = `${paint(STYLES[severity], severity)} ${paint("bold", code)}${total > 1 ? ` ×${formatCount(total)}` : ""}`;
  return [`  ${title}  ${paint("dim", rule)}`, ...findings.flatMap(findingLines)];
}

function verdict(summary: CheckSummary, { footerOnly }: Options): string {
  const counts = describeCounts(summary);
  if (summary.unread.length > 0) return `${counts || "no findings"} in what could be read`;
  return `${counts || paint("green", "ok")}${footerOnly ? " (footer only)" : ""}`;
}

/** Gives the exit code for one source. */
function checkSource(argument: string, options: Options): Promise<number> {
  return withSession(argument, { ...options, openFault: "ignore" }, async ({ call, session }) => {
    // A URL's signature stays out of logs.
    const source = session.source.remote ? session.source.name : argument;
    const findings: Finding[] = [];
    const repeats = options.repeats ?? (options.json ? undefined : REPEATS_FOR_PEOPLE);
    const summary = await call(
      "check",
      { source, repeats, footer_only: options.footerOnly },
      options.json ? { onBulk: writeJsonLines } : { onLines: (lines) => lines.map((line) => findings.push(line)) },
    );
    if (!options.json) {
      const lines = groupFindings(findings).flatMap(groupLines);
      await print(`${safe(source)}: ${verdict(summary, options)}`, lines);
    }
    for (const fault of summary.unread)
      reportProblem(`${source} was not wholly checked: ${fault.message}`, adviceFor(fault));
    if (summary.errors > 0 || (options.strict && summary.warnings > 0)) return EXIT_CODES.damaged;
    return summary.unread.length > 0 ? EXIT_CODES.unsupported : 0;
  });
}

async function check(typed: string[], options: Options): Promise<void> {
  const codes: number[] = [];
  const settle = (code: number) => {
    codes.push(code);
    process.exitCode = PRECEDENCE.find((candidate) => candidate === code || candidate === process.exitCode) ?? 0;
  };
  const goOn = (error: unknown) => {
    // A bad key file would fail every source alike.
    if (!(error instanceof UnderlayError) || error.fault.kind === "misuse") throw error;
    reportProblem(error.message, adviceFor(error.fault));
    settle(EXIT_CODES[error.fault.kind]);
  };
  for (const argument of typed) {
    for (const source of (await sourcesIn(argument).catch(goOn)) ?? [])
      await checkSource(source, options).then(settle, goOn);
  }
  if (options.json) return;
  if (codes.includes(EXIT_CODES.damaged)) {
    await print("", paint("dim", "'underlay tree SOURCE PATH' shows a place. 'underlay recover' saves what is sound."));
  }
  if (codes.length < 2) return;
  const count = (wanted: (code: number) => boolean) => formatCount(codes.filter(wanted).length);
  const tally = `${count((code) => code === 0)} passed, ${count((code) => code === 1)} failed`;
  await print("", `${plural(codes.length, "file")}: ${tally}, ${count((code) => code > 1)} not wholly checked`);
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
  .action(check);
