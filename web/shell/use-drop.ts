import { useEffect, useState } from "preact/compat";
import { openOrigin, refuse } from "../state/files.ts";

/** The one file of a drop. Anything else is refused with a message, and gives undefined. */
export function droppedFile(data: DataTransfer | null): File | undefined {
  const [file, ...others] = data?.files ?? [];
  if (!data || !file) return;
  if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    const advice = "A dataset is a folder of Parquet files: drop one of the files inside it.";
    return void refuse("folder", `“${file.name}” is a folder. ${advice}`);
  }
  if (others.length > 0)
    return void refuse("several-files", `${others.length + 1} files were dropped. Drop one at a time.`);
  return file;
}

/** Opens a file dropped anywhere but on a view that handles the drop itself. True while one hovers. */
export function useDrop(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    const onOver = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      setHovering(!event.defaultPrevented);
      event.preventDefault();
    };
    const onDrop = (event: DragEvent) => {
      setHovering(false);
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const file = droppedFile(event.dataTransfer);
      if (file) openOrigin({ kind: "file", file });
    };
    addEventListener("dragover", onOver, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), { signal });
    addEventListener("drop", onDrop, { signal });
    return () => listeners.abort();
  }, []);
  return hovering;
}
