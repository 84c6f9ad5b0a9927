import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { failure, messageOf } from "../lib/node/index.ts";

/** A source a line. Blank lines are skipped; quotes and spaces around a source are dealt with when it is opened. */
export async function readSourceList(flag: string, path: string): Promise<string[]> {
  const bytes = await buffer(path === "-" ? process.stdin : createReadStream(path)).catch((error: unknown) => {
    throw failure("source", "unreadable", `The list given to ${flag} cannot be read: ${messageOf(error)}`);
  });
  const text = legacyHookDecode(bytes);
  if (text.includes("\0"))
    throw failure("misuse", "usage", `${flag} takes a text file with a source on each line, and ${path} is not text.`);
  return text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
}
