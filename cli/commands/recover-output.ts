import { randomUUID } from "node:crypto";
import { constants, lstatSync, rmSync } from "node:fs";
import { access, copyFile, link, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { failure, hasScheme, messageOf, sourceFailure, UnderlayError } from "../../lib/node/index.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function writeFailure(path: string, error: unknown): UnderlayError {
  if (error instanceof UnderlayError) return error;
  if ((error as NodeJS.ErrnoException).code !== "EEXIST") {
    return sourceFailure("unwritable", `${path} cannot be written: ${messageOf(error)}`);
  }
  return failure("misuse", "exists", `${path} exists already, and is never overwritten. Choose another name.`);
}

/** Refuses at once what `createFile` would refuse only after all the work. */
export async function requireCreatable(path: string): Promise<void> {
  if (path.trim() === "" || path === "-" || hasScheme(path)) {
    throw failure("misuse", "bad-address", "OUT must be the path of a new local file.");
  }
  try {
    await access(dirname(path), constants.W_OK);
    if (lstatSync(path, { throwIfNoEntry: false })) throw { code: "EEXIST" };
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** The file appears whole or not at all, also on Ctrl+C, and never in place of another. */
export async function createFile(path: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const temporary = join(dirname(path), `.underlay-${randomUUID()}.tmp`);
  const remove = () => rmSync(temporary, { force: true });
  const interrupt = (signal: NodeJS.Signals) => {
    remove();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await writeFile(temporary, content, { flag: "wx", flush: true });
    // Unlike a rename, a link fails if the name is taken. Some file systems have no links.
    await link(temporary, path).catch(() => copyFile(temporary, path, constants.COPYFILE_EXCL));
  } catch (error) {
    throw writeFailure(path, error);
  } finally {
    remove();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
