import { sourceFailure } from "../error.ts";
import type { Input } from "../open.ts";
import type { Location, Store } from "./store.ts";

/** A file of a table that is given file by file. */
export interface GivenFile {
  path: string;
  size: number;
  input: Input;
  remote?: boolean;
}

/** The folder that all paths share, less any partition folders at its end, since those are columns. */
function sharedFolder(paths: string[]): string {
  let shared = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) while (!path.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  return shared.replace(/([^/]+=[^/]*\/)+$/, "");
}

/** Dropped files, a chosen folder, or a list of addresses. */
export function locationOfFiles(given: GivenFile[]): Location {
  const root = sharedFolder(given.map(({ path }) => path));
  const files = new Map<string, GivenFile>();
  for (const file of given) {
    // Files that are dropped from different folders may have one name.
    let path = file.path.slice(root.length);
    for (let copy = 2; files.has(path); copy++) path = `${copy}/${file.path.slice(root.length)}`;
    files.set(path, file);
  }
  const inputOf = (path: string): Input => {
    const file = files.get(path);
    if (!file) throw sourceFailure("missing", `${root}${path}: no such file.`);
    return file.input;
  };
  const store: Store = {
    remote: given.some(({ remote }) => remote),
    async *list(folder) {
      yield [...files].flatMap(([path, { size }]) => (path.startsWith(folder) ? { path, size } : []));
    },
    async read(path) {
      const input = inputOf(path);
      if (!(input instanceof Blob))
        throw sourceFailure("unreadable", `${root}${path} is a part of a table's log. Name that table.`);
      return new Uint8Array(await input.arrayBuffer());
    },
    nameOf: (path) => (root + path).replace(/(.)\/$/, "$1") || `${given.length} files`,
    inputOf,
    async hasMagic({ path }) {
      const input = inputOf(path);
      // An address was named on purpose, whatever it holds.
      if (!(input instanceof Blob)) return true;
      const ends = await Promise.all([input.slice(0, 4), input.slice(-4)].map((end) => end.text()));
      return ends.some((end) => /^PAR[1E]$/.test(end));
    },
  };
  return { store, folder: "" };
}
