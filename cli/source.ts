// A SOURCE argument is one file, or a table of them.
import { classify, openTable, type Table, type TableInput, UnderlayError } from "../lib/node/index.ts";
import { type FileOptions, handlersFor, withExcerpt } from "./file.ts";
import { clearProgress } from "./terminal/progress.ts";

export interface SourceOptions extends FileOptions {
  atVersion?: string;
  sample?: number;
  /** Whether to say which hidden entries of a folder were left out. */
  namesHidden?: boolean;
}

/** Opens a table for the length of `use`, with the terminal's progress bar, messages and exit code. */
export async function withTable<Result>(
  input: TableInput,
  options: SourceOptions,
  use: (table: Table) => Promise<Result>,
): Promise<Result> {
  const { atVersion: version, sample } = options;
  const table = await openTable(input, { ...(await handlersFor(options)), version, sample }).finally(clearProgress);
  try {
    (await import("./table/notes.ts")).noteOverview(table.overview, options.namesHidden);
    return await use(table);
  } catch (error) {
    throw await withExcerpt(error, options);
  } finally {
    clearProgress();
    await table.close();
  }
}

/**
 * A key in a bucket is tried as an object first, so that reading one takes no listing and no right to list. `asTable`
 * calls `onOpen` if it goes on after opening the table: from then on, a failure is the table's.
 */
export async function tryFileOrTable<Result, Options extends SourceOptions = SourceOptions>(
  argument: string,
  options: Options,
  asFile: (options: Options) => Promise<Result>,
  asTable: (onOpen: () => void) => Promise<Result>,
): Promise<Result> {
  const kind = options.atVersion === undefined ? classify(argument) : "table";
  if (kind === "file") return asFile(options);
  if (kind === "table") return asTable(() => {});
  try {
    return await asFile({ ...options, mayBeFolder: true });
  } catch (error) {
    if (!(error instanceof UnderlayError) || !["missing", "folder"].includes(error.code)) throw error;
    let isOpen = false;
    return asTable(() => {
      isOpen = true;
    }).catch((second: unknown) => {
      if (isOpen || !(second instanceof UnderlayError) || second.kind !== "source") throw second;
      if (error.code === "folder") return asFile(options);
      throw argument.includes("*") ? second : error;
    });
  }
}

export function fileOrTable<Options extends SourceOptions, Result>(
  argument: string,
  options: Options,
  asFile: (options: Options) => Promise<Result>,
  asTable: (table: Table) => Promise<Result>,
): Promise<Result> {
  return tryFileOrTable(argument, options, asFile, (onOpen) =>
    withTable(argument, options, (table) => {
      onOpen();
      return asTable(table);
    }),
  );
}
