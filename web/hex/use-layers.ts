import type { Window } from "../../lib/index.ts";
import { useEdits } from "../edit/edits.ts";
import { useFocus } from "../state/focus.ts";
import { spanOf, useSelection } from "../state/selection.ts";
import { useApp, useFile } from "../state/store.ts";
import { useLoad, useQuery } from "../state/use-load.ts";
import { useSettled } from "../ui/use-settled.ts";
import { windowAround } from "../ui/use-window.ts";
import type { Layers } from "./runs.ts";

/** Gathers what is drawn for the bytes on screen. Null `visible` asks for nothing. */
export function useLayers(space: string, size: number, visible: Window | null) {
  const { source } = useFile();
  const inFile = space === "file";
  const around = (block: number) => {
    const window = visible && windowAround(visible, block);
    return window && size > 0 ? { space, start: window.from, end: Math.min(size, window.from + window.count) } : null;
  };
  const bytesSpan = useSettled(around(8192), source.remote && inFile);
  const paintSpan = useSettled(around(1024), source.remote && inFile);

  const bytes = useLoad(bytesSpan && JSON.stringify(bytesSpan), async (file, options) => {
    return bytesSpan ? { start: bytesSpan.start, ...(await file.bytes(bytesSpan, options)) } : undefined;
  });
  const paint = useQuery("paint", bytes.loading ? null : paintSpan, { quiet: true });

  const selected = spanOf(useSelection());
  const { nodes, cell } = useFocus();
  const planned = useApp((app) => app.planned);
  const edits = useEdits((state) => state.overlay);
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
