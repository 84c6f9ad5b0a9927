import type { Cost, LineOf, OperationName, Overview, ParamsOf, ResultOf, SourceOptions } from "../lib/index.ts";
import { type CallOptions, formatBytes, Session, UnderlayError } from "../lib/index.ts";
import { core } from "../lib/node/index.ts";
import { readKeyFile } from "./key-file.ts";
import type { SharedOptions } from "./options.ts";
import { openWithProgress } from "./source.ts";
import { clearProgress, showProgress } from "./terminal/progress.ts";
import { note, reportFault, TypingError, warn } from "./terminal/report.ts";
import { safe } from "./terminal/text.ts";

export interface SessionOptions extends SharedOptions, SourceOptions {
  /**
   * What a fault in opening does. "report" (the default) prints it, sets the exit code, and goes on only if a schema was
   * read. "tolerate" does the same but always goes on. "ignore" leaves `overview.fault` to the command.
   */
  openFault?: "report" | "tolerate" | "ignore";
}

export interface CommandFile {
  session: Session;
  overview: Overview;
  /** `session.call` with the terminal's progress bar, warnings, faults, exit code and question about cost. */
  call<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    options?: CallOptions<LineOf<Name>>,
  ): Promise<ResultOf<Name>>;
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

/** A fault's span counts in the text that was typed, but it does not say in which, when there were several. */
async function withExcerpt(
  error: unknown,
  { where, columns }: { where?: unknown; columns?: unknown },
): Promise<unknown> {
  if (!(error instanceof UnderlayError) || typeof where !== "string") return error;
  const { kind, start, end, message } = error.fault;
  if (kind !== "misuse" || start === null || end === null) return error;
  const inColumns = typeof columns === "string" ? Buffer.from(columns).toString("utf8", start, end) : "";
  if (inColumns.length > 1 && message.includes(inColumns)) return error;
  const { excerptOf } = await import("./terminal/excerpt.ts");
  return new TypingError(error.fault, excerptOf(where, { start, end }));
}

function terminalCall(session: Session, { yes }: SharedOptions): CommandFile["call"] {
  const confirm = yes ? undefined : confirmCost;
  return (op, params, options) =>
    session
      .call(op, params, { onProgress: showProgress, onWarning: warn, onFault: reportFault, confirm, ...options })
      .catch(async (error: unknown) => Promise.reject(await withExcerpt(error, params as object)))
      .finally(clearProgress);
}

/** Opens a SOURCE argument for the length of `use`. `discovery` and `tail` decide the first requests exactly. */
export async function withSession<Result>(
  argument: string | Buffer,
  options: SessionOptions,
  use: (file: CommandFile) => Promise<Result>,
): Promise<Result> {
  const { openFault = "report" } = options;
  const keys = options.keys === undefined ? undefined : await readKeyFile(options.keys);
  const [module, source] = await Promise.all([core(), openWithProgress(argument, options)]);
  const session = new Session(module, source);
  try {
    source.notes.forEach(warn);
    const call = terminalCall(session, options);
    const tail = (await options.tailFor?.(source.size)) ?? options.tail;
    const overview = await call("open", { tail, keys }, openFault === "ignore" ? { onFault: undefined } : {});
    if (overview.fault && openFault === "report" && !overview.readable) throw new UnderlayError(overview.fault);
    if (overview.fault && openFault !== "ignore") reportFault(overview.fault);
    return await use({ session, overview, call });
  } finally {
    session.close();
  }
}
