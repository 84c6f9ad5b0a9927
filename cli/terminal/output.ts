import type { Lines } from "../../lib/node/index.ts";
import { clearProgress } from "./progress.ts";
import { EXIT_CODES, reportProblem } from "./report.ts";
import { roomIn, safe, safeJson, wrap } from "./text.ts";

let isClosed = false;
let mustGoOn = () => false;

/** For a command whose exit code is a verdict: a closed pipe ends it only once `undecided` gives false. */
export function outliveReader(undecided: () => boolean): void {
  mustGoOn = undecided;
}

function fail(error: NodeJS.ErrnoException): void {
  if (isClosed) return;
  clearProgress();
  if (error.code !== "EPIPE") {
    reportProblem(`The output could not be written: ${error.message}`);
    process.exit(EXIT_CODES.source);
  }
  // A closed pipe means that the reader, such as `head`, has all that it wants.
  isClosed = true;
}

process.stdout.on("error", fail);

/** Resolves once the reader has taken the data, so that awaiting it keeps memory constant. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  const error = isClosed
    ? null
    : await new Promise<Error | null | undefined>((done) => process.stdout.write(data, done));
  if (error) fail(error);
  if (isClosed && !mustGoOn()) process.exit();
}

/** Prose, wrapped to a terminal's width. Text from a file must have been through `safe`. */
export function print(...lines: (string | string[])[]): Promise<void> {
  return printUnwrapped(lines.flat().flatMap((line) => wrap(line, roomIn(process.stdout))));
}

export function printUnwrapped(lines: string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(""));
}

/** Text from a file, exactly as it is for a pipe. A terminal gets its controls escaped, but for the line ends. */
export function writeText(text: Uint8Array): Promise<void> {
  if (!process.stdout.isTTY) return write(text);
  return write(new TextDecoder("utf-8", { ignoreBOM: true }).decode(text).split(/\r?\n/).map(safe).join("\n"));
}

/** Passes on the core's JSON Lines unparsed, since JSON.parse would round large integers. */
export async function printLines(lines: Lines<unknown>): Promise<void> {
  for await (const bytes of lines.json()) await write(bytes);
}

export function printJsonLines(values: unknown[]): Promise<void> {
  return printUnwrapped(values.map((value) => safeJson(JSON.stringify(value))));
}

export function printJson(value: unknown): Promise<void> {
  return printJsonLines([value]);
}
