import type { FaultKind } from "../../lib/node/index.ts";
import { faultOf, type HostFault, UnderlayError } from "../../lib/node/index.ts";
import { clearProgress } from "./progress.ts";
import { paint, roomIn, type Style, safe, wrap } from "./text.ts";

export const EXIT_CODES: Record<FaultKind, number> = { damaged: 1, misuse: 2, source: 3, unsupported: 4, internal: 70 };

/** A badly damaged file has a fault a page. */
const MAX_MESSAGES = 50;
const INDENT = "  ";
const said = new Set<string>();

// With nobody left to read the messages, the exit code still tells.
process.stderr.on("error", () => {});

function say(label: string, style: Style, message: string, details: string[] = []): void {
  clearProgress();
  const room = roomIn(process.stderr) - INDENT.length;
  const lines = [...wrap(`${paint(style, `${label}:`, process.stderr)} ${safe(message)}`, room), ...details];
  process.stderr.write(`${lines.join(`\n${INDENT}`)}\n`);
}

function isNews(message: string): boolean {
  if (said.has(message) || said.size > MAX_MESSAGES) return false;
  if (said.add(message).size <= MAX_MESSAGES) return true;
  say("note", "cyan", "Further messages are left out. 'underlay check' lists every fault.");
  return false;
}

export function note(message: string): void {
  if (isNews(message)) say("note", "cyan", message);
}

export function warn(message: string): void {
  if (isNews(message)) say("warning", "yellow", message);
}

/** A warning on the whole result, which is not left out however many messages came before. */
export function warnAtEnd(message: string): void {
  say("warning", "yellow", message);
}

/** An error message that leaves the exit code to the caller. `details` must be safe already. */
export function reportProblem(message: string, details: string[] = []): void {
  say("error", ["bold", "red"], message, details);
}

/** Where in the file a fault lies, or "". */
function placeOf({ kind, path, space, start, end }: HostFault): string {
  if (kind === "misuse") return "";
  const bytes = start === null ? "" : end === null || end <= start + 1 ? `byte ${start}` : `bytes ${start}..${end}`;
  return [path, bytes && space !== "file" ? `${bytes} inside ${space}` : bytes].filter(Boolean).join(", ");
}

const ADVICE: Record<string, string> = {
  "not-parquet": "If it should be one, 'underlay check' looks for what happened to it.",
  "missing-key": 'Give it with --keys FILE, which holds {"keys": {"KEY_ID": "HEX"}}.',
  "missing-aad-prefix": 'Add "aad_prefix" to the file given with --keys.',
  "no-footer": "'underlay recover' can save its complete row groups.",
  "joined-files": "'underlay recover' can write the rows of all of them to one file.",
};
const advised = new Set<string>();

/** What to do about a fault, the first time that it applies. */
export function adviceFor(fault: HostFault): string[] {
  const advice = fault.download ? "Add --download to fetch it whole." : ADVICE[fault.code];
  if (!advice || advised.has(advice)) return [];
  advised.add(advice);
  return [advice];
}

function detailsOf(fault: HostFault): string[] {
  const place = placeOf(fault);
  return [...(place ? [`at ${safe(place)}`] : []), ...adviceFor(fault)];
}

/** A fault that was worked around but spoils the output. The first one decides the exit code. */
export function reportFault(fault: HostFault): void {
  process.exitCode ||= EXIT_CODES[fault.kind];
  if (isNews(`${fault.message} ${placeOf(fault)}`)) reportProblem(fault.message, detailsOf(fault));
}

/** A mistake in something typed, shown with the offending part underlined. */
export class TypingError extends UnderlayError {
  readonly excerpt: string[];

  constructor(fault: HostFault, excerpt: string[]) {
    super(fault);
    this.excerpt = excerpt;
  }
}

/** The failure that ended the command, or its work on one source. It decides the exit code. */
export function reportError(error: unknown): void {
  const fault = faultOf(error);
  process.exitCode = EXIT_CODES[fault.kind];
  if (said.has(`${fault.message} ${placeOf(fault)}`)) return;
  const trace = fault.kind === "internal" && error instanceof Error ? (error.stack ?? "").split("\n").slice(1) : [];
  reportProblem(
    fault.message,
    error instanceof TypingError ? error.excerpt : [...detailsOf(fault), ...trace.map(safe)],
  );
}
