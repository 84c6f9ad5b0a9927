import { useCallback, useMemo, useRef } from "preact/compat";
import { plural } from "../ui/format.ts";
import type { Surface } from "../ui/use-canvas.ts";
import { useSize } from "../ui/use-size.ts";
import { FileCanvas, fillFiles } from "./file-canvas.tsx";
import type { FilesProps } from "./file-list.tsx";
import { drawTitles, groupFiles, layOutFiles } from "./file-tiles.ts";

export function FileTreemap({ model: { files, opened }, colouring, ...selection }: FilesProps) {
  const keys = opened.table.overview.partitioned_by;
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  // biome-ignore lint/correctness/useExhaustiveDependencies: every listing has the same files, and grouping is costly
  const groups = useMemo(() => groupFiles(files, keys), [files.length, keys]);
  const tiles = useMemo(() => layOutFiles(groups, width, height), [groups, width, height]);
  const draw = useCallback(
    (surface: Surface) => {
      fillFiles(surface, colouring, tiles);
      drawTitles(surface, tiles);
    },
    [colouring, tiles],
  );
  const label = `Treemap of ${plural(files.length, "file")}`;
  return (
    <FileCanvas
      frame={frame}
      label={label}
      files={files}
      colouring={colouring}
      places={tiles}
      draw={draw}
      {...selection}
    >
      Areas are sizes{keys.length > 0 && `, grouped by ${keys.join(" and ")}`}. Click a file to open it.
    </FileCanvas>
  );
}
