import type { Window } from "../../lib/index.ts";
import { useDocument, useDocumentState, useFocus, useSelection } from "../state/document.ts";
import { useBytes, useQuery } from "../state/queries.ts";
import { spanOf } from "../state/selection.ts";
import { useSettled } from "../ui/use-settled.ts";
import { windowAround } from "../ui/use-window.ts";
import type { Layers } from "./runs.ts";

/** Gathers what is drawn for the bytes on screen. Null `visible` asks for nothing. */
export function useLayers(space: string, size: number, visible: Window | null) {
  const { source } = useDocument();
  const inFile = space === "file";
  const around = (block: number) => {
    const window = visible && windowAround(visible, block);
    return window && size > 0 ? { space, start: window.from, end: Math.min(size, window.from + window.count) } : null;
  };
  const bytesSpan = useSettled(around(8192), source.remote && inFile);
  const paintSpan = useSettled(around(1024), source.remote && inFile);

  const bytes = useBytes(bytesSpan);
  const paint = useQuery("paint", bytes.loading ? null : paintSpan, { quiet: true });

  const selected = spanOf(useSelection());
  const { nodes, cell } = useFocus((focus) => focus);
  const planned = useDocumentState((state) => state.planned);
  const edits = useDocumentState((state) => state.edits.overlay);
  const layers: Layers = {
    cached: bytes.data,
    leaves: paint.data?.leaves,
    lit: nodes.findLast((node) => node.space === space && node.path !== ""),
    picked: selected?.space === space ? selected : undefined,
    marks: cell?.spans.filter((mark) => mark.space === space) ?? [],
    planned: inFile ? planned : null,
    edits: inFile ? edits : null,
  };
  return { layers, fault: bytes.fault, reload: bytes.reload };
}
