import { useState } from "preact/compat";
import { faultOf, type HostFault } from "../../lib/index.ts";
import { Document, useDocument } from "./document.ts";
import { addDocument, closeDocument, droppedFile } from "./files.ts";
import { type Origin, openFile } from "./reader.ts";
import { useApp } from "./store.ts";

/** Opens and closes the file that serves the view's document in a role. It gets the same keys. */
export function useBeside(role: "compared" | "sibling", onOpened?: () => void) {
  const doc = useDocument();
  const [status, setStatus] = useState<{ opening?: boolean; fault?: HostFault }>({});
  const replace = (other?: Document) => {
    if (doc.state[role]) closeDocument(doc.state[role]);
    doc.update({ [role]: other });
  };
  const open = async (origin: Origin | undefined) => {
    if (!origin) return;
    setStatus({ opening: true });
    try {
      const file = await openFile(origin, { keys: doc.file.keys });
      if (!useApp.getState().documents.includes(doc)) return file.close();
      replace(addDocument(new Document(file, origin)));
      setStatus({});
      onOpened?.();
    } catch (error) {
      setStatus({ fault: faultOf(error) });
    }
  };
  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    void open(droppedFile(event.dataTransfer));
  };
  return { ...status, open, onDrop, close: () => replace(), dismiss: () => setStatus({}) };
}
