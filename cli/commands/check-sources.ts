import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, sourceFailure } from "../../lib/index.ts";

/** Hadoop's checksums, markers such as _SUCCESS, and the logs of table formats. */
const HIDDEN = /^[._]/;
const PARQUET_NAME = /\.(parquet|parq|pq|pqt)(\.encrypted)?$/i;

/** Hive names its files without an extension. One that cannot be opened is kept, for the check to say so. */
async function beginsAsParquet(path: string): Promise<boolean> {
  const file = await open(path).catch(() => null);
  if (!file) return true;
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return /^PAR[1E]$/.test(buffer.toString("latin1"));
}

async function search(folder: string, found: string[]): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    // A partition's column may begin with an underscore.
    if (HIDDEN.test(entry.name) && !entry.name.includes("=")) continue;
    if (entry.isDirectory()) await search(path, found);
    else if ((await stat(path).catch(() => null))?.isFile() === false) continue;
    else if (PARQUET_NAME.test(entry.name) || (await beginsAsParquet(path))) found.push(path);
  }
}

/** The Parquet files in a folder and below it, in order of name; any other argument stands for itself. */
export async function sourcesIn(argument: string): Promise<string[]> {
  if (!(await stat(argument).catch(() => null))?.isDirectory()) return [argument];
  const found: string[] = [];
  await search(argument, found).catch((error: unknown) => {
    throw sourceFailure("unreadable", `${argument} cannot be searched: ${messageOf(error)}`);
  });
  if (found.length === 0) throw sourceFailure("missing", `${argument} is a folder with no Parquet file in it.`);
  return found;
}
