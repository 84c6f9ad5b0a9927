import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { failure, messageOf, type Recording, sourceFailure, UnderlayError } from "../../lib/node/index.ts";

function beginningOf(path: string): string {
  const descriptor = openSync(path, "r");
  const bytes = Buffer.alloc(64);
  const length = readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes.toString("latin1", 0, length);
}

/**
 * A request to a line. A slip in the arguments must not cost the user a file, so only a recording is replaced, and only
 * by one that has a request.
 */
export function saveRecording(path: string, { requests, ...head }: Recording): void {
  const lines = requests.map((request) => JSON.stringify(request)).join(",\n");
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isFile() && found.size > 0 && !beginningOf(path).includes(`"${head.format}"`))
      throw failure("misuse", "usage", `${path} exists and is not a recording. Give --out another name.`);
    if (found?.isFile() && found.size > 0 && requests.length === 0) return;
    writeFileSync(path, `${JSON.stringify(head).slice(0, -1)},"requests":[\n${lines}\n]}\n`);
  } catch (error) {
    if (error instanceof UnderlayError) throw error;
    throw sourceFailure("unwritable", `The recording cannot be written: ${messageOf(error)}`);
  }
}
