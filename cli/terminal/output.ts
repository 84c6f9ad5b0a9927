import { clearProgress } from "./progress.ts";
import { EXIT_CODES, reportProblem } from "./report.ts";
import { roomIn, safeJson, wrap } from "./text.ts";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  clearProgress();
  // A closed pipe means that the reader, such as `head`, has all that it wants.
  if (error.code === "EPIPE") process.exit();
  reportProblem(`The output could not be written: ${error.message}`);
  process.exit(EXIT_CODES.source);
});

/** Resolves once the reader has taken the data, so that awaiting it keeps memory constant. */
export function write(data: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  return new Promise((resolve) => process.stdout.write(data, (error) => error || resolve()));
}

/** Prose, wrapped to a terminal's width. Text from a file must have been through `safe`. */
export function print(...lines: (string | string[])[]): Promise<void> {
  return printUnwrapped(lines.flat().flatMap((line) => wrap(line, roomIn(process.stdout))));
}

export function printUnwrapped(lines: string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(""));
}

/** Passes on the core's JSON Lines unparsed, since JSON.parse would round large integers. */
export function writeJsonLines(lines: Uint8Array): Promise<void> {
  return write(process.stdout.isTTY ? safeJson(new TextDecoder().decode(lines)) : lines);
}

export function printJsonLines(values: unknown[]): Promise<void> {
  return printUnwrapped(values.map((value) => safeJson(JSON.stringify(value))));
}

export function printJson(value: unknown): Promise<void> {
  return printJsonLines([value]);
}
