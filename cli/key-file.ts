import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Keys } from "../lib/node/index.ts";
import { failure, parseKeys } from "../lib/node/index.ts";

const LARGEST_KEY_FILE = 4_000_000;
const files = new Map<string, Promise<Keys>>();

async function read(path: string): Promise<Keys> {
  const bytes = await buffer(createReadStream(path, { end: LARGEST_KEY_FILE })).catch(
    (error: NodeJS.ErrnoException) => {
      // The argument is not repeated: people give the key itself here.
      throw failure(
        "misuse",
        "bad-keys",
        `--keys takes the path of a JSON file, and that one cannot be read (${error.code}).`,
      );
    },
  );
  if (bytes.length > LARGEST_KEY_FILE)
    throw failure("misuse", "bad-keys", "The file given to --keys is too large to be a key file.");
  return parseKeys(bytes);
}

/** Reads each file once, since it may be a pipe from a secret store. */
export function readKeyFile(path: string): Promise<Keys> {
  const keys = files.get(path) ?? read(path);
  files.set(path, keys);
  return keys;
}
