import { useEffect, useState } from "preact/compat";
import { droppedFile, openOrigin } from "../state/files.ts";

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
      const origin = droppedFile(event.dataTransfer);
      if (origin) openOrigin(origin);
    };
    addEventListener("dragover", onOver, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), { signal });
    addEventListener("drop", onDrop, { signal });
    return () => listeners.abort();
  }, []);
  return hovering;
}
