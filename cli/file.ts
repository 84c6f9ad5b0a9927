import type { OpenOptions, ParquetFile, ReadCost } from "../lib/node/index.ts";
import { formatBytes, open, sourceFailure, UnderlayError } from "../lib/node/index.ts";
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
  /** Some stores answer for a folder as for an empty object, which then fails with the code "folder". */
  mayBeFolder?: boolean;
}

/** A script cannot answer, so it is only told. */
async function confirmCost({ what, bytes, atMost }: ReadCost): Promise<boolean> {
  const cost = `This fetches ${atMost ? `up to ${formatBytes(bytes)}` : `${formatBytes(bytes)} or more`} (${what}).`;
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
export async function withExcerpt(error: unknown, { where }: FileOptions): Promise<unknown> {
  if (!(error instanceof UnderlayError) || error instanceof TypingError || typeof where !== "string") return error;
  const { kind, space, start, end } = error.fault;
  if (kind !== "misuse" || space === "columns" || start === null || end === null) return error;
  const { excerptOf } = await import("./terminal/excerpt.ts");
  return new TypingError(error.fault, excerptOf(where, { start, end }));
}

/** What connects a file or a table to the terminal. */
export async function handlersFor({ jobs, keys, yes }: SharedOptions) {
  return {
    jobs,
    keys: keys === undefined ? undefined : await readKeyFile(keys),
    onProgress: showProgress,
    onWarning: warn,
    onFault: reportFault,
    confirm: yes ? undefined : confirmCost,
  };
}

/** Opens a SOURCE argument for the length of `use`, with the terminal's progress bar, messages and exit code. */
export async function withFile<Result>(
  argument: string,
  options: FileOptions,
  use: (file: ParquetFile) => Promise<Result>,
): Promise<Result> {
  const { openFault = "report", download, opening } = options;
  const file = await open(argument, { ...opening, download, ...(await handlersFor(options)) }).finally(clearProgress);
  try {
    if (options.mayBeFolder && file.source.size === 0) throw sourceFailure("folder", `${file.source.name} is empty.`);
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
