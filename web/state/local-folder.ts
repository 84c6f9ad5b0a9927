import type { TableFile } from "../../lib/index.ts";
import type { WorkOptions } from "./queries.ts";

/** Files on this machine that open as one table. */
export interface LocalFolder {
  name: string;
  list(options: WorkOptions): Promise<TableFile[]>;
}

/** Null where one file alone was dropped. A drop's entries can be taken only during its event. */
export function droppedFolder({ items, files }: DataTransfer): LocalFolder | null {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const dropped = [...files];
  const hasFolder = entries.some(({ isDirectory }) => isDirectory);
  if (!hasFolder && dropped.length < 2) return null;
  const name = dropped.length > 1 ? `${dropped[0]?.name} and ${dropped.length - 1} more` : (dropped[0]?.name ?? "");
  if (!hasFolder) return { name, list: async () => dropped };
  return { name, list: async (options) => (await import("./walk-entries.ts")).walkEntries(entries, options) };
}

/** Shows the browser's chooser of folders. */
export function chooseFolder(onChosen: (folder: LocalFolder) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    onChosen({ name: files[0]?.webkitRelativePath.split("/")[0] ?? "folder", list: async () => files });
  });
  input.click();
}
