import { useEffect, useState } from "preact/compat";
import { openFolder, openOrigin } from "../state/files.ts";
import { droppedFolder } from "../state/local-folder.ts";

/** Opens what is dropped anywhere but on a view that handles the drop itself. True while one hovers. */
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
      const folder = droppedFolder(event.dataTransfer);
      const [file] = event.dataTransfer.files;
      if (folder) openFolder(folder);
      else if (file) openOrigin({ kind: "file", file });
    };
    addEventListener("dragover", onOver, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), { signal });
    addEventListener("drop", onDrop, { signal });
    return () => listeners.abort();
  }, []);
  return hovering;
}
