import type { Cost, OpenOptions, ParquetFile } from "../lib/node/index.ts";
import { formatBytes, open, UnderlayError } from "../lib/node/index.ts";
import { readKeyFile } from "./key-file.ts";
import type { SharedOptions } from "./options.ts";
import { clearProgress, showProgress } from "./terminal/progress.ts";
import { note, reportFault, TypingError, warn } from "./terminal/report.ts";
import { safe } from "./terminal/text.ts";

export interface FileOptions extends SharedOptions {
  /** How the first requests are made. */
  opening?: Pick<OpenOptions, "tail" | "strategy">;
  where?: string;
  columns?: string;
  /**
   * What a fault in opening does. "report" (the default) prints it, sets the exit code, and goes on only if a schema was
   * read. "tolerate" does the same but always goes on. "ignore" leaves `overview.fault` to the command.
   */
  openFault?: "report" | "tolerate" | "ignore";
}

/** A script cannot answer, so it is only told. */
async function confirmCost({ what, bytes }: Cost): Promise<boolean> {
  const cost = `This fetches ${formatBytes(bytes)} or more (${what}).`;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    note(cost);
    return true;
  }
  clearProgress();
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const ended = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
  const answer = await Promise.race([terminal.question(`${safe(cost)} Go on? [Y/n] `), ended]);
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

/** Shows a mistake in the condition under the text that was typed. */
async function withExcerpt(error: unknown, { where }: FileOptions): Promise<unknown> {
  if (!(error instanceof UnderlayError) || error instanceof TypingError || typeof where !== "string") return error;
  const { kind, space, start, end } = error.fault;
  if (kind !== "misuse" || space === "columns" || start === null || end === null) return error;
  const { excerptOf } = await import("./terminal/excerpt.ts");
  return new TypingError(error.fault, excerptOf(where, { start, end }));
}

/** Opens a SOURCE argument for the length of `use`, with the terminal's progress bar, messages and exit code. */
export async function withFile<Result>(
  argument: string | Buffer,
  options: FileOptions,
  use: (file: ParquetFile) => Promise<Result>,
): Promise<Result> {
  const { openFault = "report", download, jobs } = options;
  const file = await open(typeof argument === "string" ? argument : { path: argument }, {
    ...options.opening,
    download,
    jobs,
    keys: options.keys === undefined ? undefined : await readKeyFile(options.keys),
    onProgress: showProgress,
    onWarning: warn,
    onFault: reportFault,
    confirm: options.yes ? undefined : confirmCost,
  }).finally(clearProgress);
  try {
    file.source.notes.forEach(warn);
    const { fault, readable } = file.overview;
    if (fault && openFault === "report" && !readable) throw new UnderlayError(fault);
    if (fault && openFault !== "ignore") reportFault(fault);
    return await use(file);
  } catch (error) {
    throw await withExcerpt(error, options);
  } finally {
    clearProgress();
    await file.close();
  }
}
