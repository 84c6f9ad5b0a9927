import { formatCount, messageOf, sourceFailure, type TableFile } from "../../lib/index.ts";
import type { WorkOptions } from "./queries.ts";

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

/** Every file of a drop, with its path. */
export async function walkEntries(top: FileSystemEntry[], { signal, onProgress }: WorkOptions): Promise<TableFile[]> {
  const files: TableFile[] = [];

  async function visit(entry: FileSystemEntry): Promise<void> {
    signal.throwIfAborted();
    const path = entry.fullPath.slice(1);
    const ask = <Answer>(call: (resolve: (answer: Answer) => void, reject: ErrorCallback) => void) =>
      new Promise(call).catch((error: unknown) => {
        throw sourceFailure("unreadable", `${path} cannot be read: ${messageOf(error)}`);
      });
    if (!isFolder(entry)) {
      const file = entry as FileSystemFileEntry;
      return void files.push({ path, blob: await ask<File>((resolve, reject) => file.file(resolve, reject)) });
    }
    const reader = entry.createReader();
    // A reader gives a hundred entries at a time, and then none.
    for (;;) {
      const batch = await ask<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return;
      await Promise.all(batch.filter((each) => !isFolder(each)).map(visit));
      for (const folder of batch.filter(isFolder)) await visit(folder);
      onProgress({ what: `Listing files: ${formatCount(files.length)}`, done: files.length, total: 0 });
    }
  }

  for (const entry of top) await visit(entry);
  return files;
}
