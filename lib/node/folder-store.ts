import { readdirSync, type Stats, statSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { messageOf } from "../error.ts";
import { isHiddenName } from "../table/names.ts";
import type { Store, StoredEntry } from "../table/store.ts";
import { systemFailure } from "./file-source.ts";

/** Where an entry is, in text where that can name it and otherwise in bytes. */
type SystemPath = string | Buffer;

const isAbsent = (error: unknown) =>
  ["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? "");

function joined(folder: SystemPath, name: Buffer, text: string): SystemPath {
  if (typeof folder === "string" && !text.includes("\ufffd")) return `${folder}/${text}`;
  return Buffer.concat([Buffer.from(folder), Buffer.from("/"), name]);
}

/** Follows links, to folders too. `visited` holds devices and inodes, so that a link back to a parent does not loop. */
function* walk(at: SystemPath, path: string, name: string, visited: Set<string>): Generator<StoredEntry[]> {
  const unlisted = (error: unknown): StoredEntry => ({
    path,
    size: 0,
    problem: { kind: "unlisted", text: `${name} cannot be searched: ${messageOf(error)}` },
  });
  let names: Buffer[];
  try {
    const { dev, ino } = statSync(at, { bigint: true });
    // Some network file systems give every folder the inode 0. There, the system's limit on links ends a loop.
    if (ino !== 0n && visited.size === visited.add(`${dev}:${ino}`).size)
      return yield [{ path, size: 0, problem: { kind: "repeated", text: "a folder that was already searched" } }];
    names = readdirSync(at, { encoding: "buffer" });
  } catch (error) {
    return isAbsent(error) ? undefined : yield [unlisted(error)];
  }

  const entries: StoredEntry[] = [];
  const folders: [SystemPath, string][] = [];
  for (const bytes of names.sort(Buffer.compare)) {
    const text = bytes.toString();
    const child = joined(at, bytes, text);
    const entry: StoredEntry = { path: path + text, size: 0 };
    if (typeof child !== "string") entry.input = { path: child };
    let found: Stats | undefined;
    try {
      found = isHiddenName(text) ? undefined : statSync(child);
    } catch (error) {
      entry.problem = isAbsent(error) ? { kind: "not-a-file", text: "a link to nothing" } : unlisted(error).problem;
    }
    if (found?.isDirectory()) {
      folders.push([child, text]);
      continue;
    }
    if (found && !found.isFile()) entry.problem = { kind: "not-a-file", text: "a pipe, socket or device" };
    entries.push({ ...entry, size: found?.size ?? 0 });
  }
  yield entries;
  for (const [child, text] of folders) yield* walk(child, `${path}${text}/`, `${name}/${text}`, visited);
}

/** `root` ends with a separator. `nameOf` gives a path that opens too, so that messages have it as it was typed. */
export function folderStore(root: string, nameOf = (path: string) => root + path): Store {
  return {
    remote: false,
    async *list(folder, { signal }) {
      for (const page of walk(root + folder, folder, nameOf(folder), new Set())) {
        signal?.throwIfAborted();
        yield page;
      }
    },
    read: (path) =>
      readFile(root + path).then(
        (bytes) => new Uint8Array(bytes),
        (error: unknown) => Promise.reject(systemFailure(nameOf(path), error)),
      ),
    nameOf,
    inputOf: (path) => ({ path: Buffer.from(nameOf(path)) }),
    async hasMagic({ path, size, input }) {
      const file = await open(typeof input === "object" && "path" in input ? Buffer.from(input.path) : root + path);
      try {
        // The magic at either end is enough, since damage may have taken the other.
        for (const position of [0, Math.max(0, size - 4)]) {
          const { buffer } = await file.read(Buffer.alloc(4), 0, 4, position);
          if (/^PAR[1E]$/.test(buffer.toString("latin1"))) return true;
        }
        return false;
      } finally {
        await file.close();
      }
    },
  };
}
