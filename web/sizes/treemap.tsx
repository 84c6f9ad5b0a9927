import { type MouseEvent, useCallback, useMemo, useRef, useState } from "preact/compat";
import { formatBytes, formatPercent } from "../ui/format.ts";
import { type Surface, useCanvas } from "../ui/use-canvas.ts";
import { useSize } from "../ui/use-size.ts";
import { ancestry, type SizeNode } from "./size-tree.ts";
import { drawTiles, layOut, tileAt } from "./tiles.ts";

interface Props {
  top: SizeNode;
  fileSize: number;
  selected: SizeNode | null;
  onSelect: (node: SizeNode) => void;
  onZoom: (node: SizeNode) => void;
}

function describe(node: SizeNode, fileSize: number): string {
  const names = ancestry(node).map(({ name }) => name);
  const name = names.slice(node.parent ? 1 : 0).join(" › ");
  if (node.stored === null) return `${name}: ${formatBytes(node.uncompressed ?? 0)}`;
  return `${name}: ${formatBytes(node.stored)}, ${formatPercent(node.stored, fileSize)} of the file`;
}

/** A picture of the table beside it, which offers the same to the keyboard. */
export function Treemap({ top, fileSize, selected, onSelect, onZoom }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const tiles = useMemo(() => layOut(top, width, height), [top, width, height]);
  const [hovered, setHovered] = useState<SizeNode | null>(null);
  const draw = useCallback(
    (surface: Surface) => drawTiles(surface, tiles, { selected: selected?.id, hovered: hovered?.id }),
    [tiles, selected, hovered],
  );
  const canvas = useCanvas(draw);
  const nodeAt = ({ offsetX, offsetY }: MouseEvent) => tileAt(tiles, offsetX, offsetY).data;
  const zoomToward = (node: SizeNode) => {
    const next = ancestry(node).find(({ parent }) => parent === top);
    if (next && next.children.length > 0) onZoom(next);
  };
  const inside = top.children[0]?.stored === null;
  const hint = inside ? "Areas are uncompressed bytes." : "Areas are stored bytes. Double-click to zoom in.";
  return (
    <div className="sizes-map">
      <div ref={frame} className="sizes-canvas">
        <canvas
          ref={canvas.ref}
          role="img"
          aria-label={`Treemap of ${describe(top, fileSize)}`}
          onPointerMove={(event) => setHovered(nodeAt(event))}
          onPointerLeave={() => setHovered(null)}
          onClick={(event) => event.detail < 2 && onSelect(nodeAt(event))}
          onDblClick={(event) => zoomToward(nodeAt(event))}
        />
      </div>
      <p className="sizes-readout muted clip">{hovered ? describe(hovered, fileSize) : hint}</p>
    </div>
  );
}
