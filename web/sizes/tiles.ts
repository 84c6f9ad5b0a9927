import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import { fitText } from "../ui/fit-text.ts";
import { formatBytes } from "../ui/format.ts";
import type { Surface } from "../ui/use-canvas.ts";
import type { SizeNode } from "./size-tree.ts";

export type Tile = HierarchyRectangularNode<SizeNode>;

const titleHeight = 17;
/** More owners than this would be smaller than a few pixels each, so the smallest share a tile. */
const maxTiles = 2000;

const widthOf = (tile: Tile) => tile.x1 - tile.x0;
const heightOf = (tile: Tile) => tile.y1 - tile.y0;
const hasTitle = (tile: Tile) => tile.depth > 0 && widthOf(tile) > 44 && heightOf(tile) > 2.2 * titleHeight;

/** Areas are stored bytes. Only when zoomed into a compressed part are they its uncompressed halves. */
export function layOut(top: SizeNode, width: number, height: number): Tile {
  const weight = (node: SizeNode) => node.stored ?? node.uncompressed ?? 0;
  const childrenOf = (node: SizeNode) => {
    const shown = node.children.filter((child) => node === top || child.stored !== null);
    shown.sort((a, b) => weight(b) - weight(a));
    const rest = shown.splice(maxTiles);
    if (rest.length === 0) return shown;
    const stored = rest.reduce((sum, child) => sum + weight(child), 0);
    return [
      ...shown,
      { ...node, name: "smaller columns", parent: node, children: [], stored, category: "data" as const },
    ];
  };
  const root = hierarchy(top, childrenOf);
  const parents = new Set(root.descendants().flatMap((node) => (node.children ? [node.data] : [])));
  return treemap<SizeNode>()
    .size([width, height])
    .paddingInner((tile) => (tile.depth > 0 ? 0 : (tile.children?.length ?? 0) > 100 ? 1 : 3))
    .paddingTop((tile) => (hasTitle(tile) ? titleHeight : 0))(
    root.sum((node) => (parents.has(node) ? 0 : weight(node))),
  );
}

/** The innermost tile at a point. */
export function tileAt(tile: Tile, x: number, y: number): Tile {
  const child = tile.children?.find(({ x0, x1, y0, y1 }) => x0 <= x && x < x1 && y0 <= y && y < y1);
  return child ? tileAt(child, x, y) : tile;
}

function drawLabel({ context, palette }: Surface, tile: Tile): void {
  const { stored, uncompressed } = tile.data;
  const untitled = tile.depth > 1 && tile.parent && !hasTitle(tile.parent);
  const name = untitled ? `${tile.parent?.data.name} › ${tile.data.name}` : tile.data.name;
  const size = formatBytes(stored ?? uncompressed ?? 0);
  const [x, y] = [tile.x0 + 4, tile.y0 + titleHeight / 2 + 0.5];
  const room = widthOf(tile) - 7;
  const shown = fitText(context, name, room);
  const nameWidth = context.measureText(`${shown}  `).width;
  context.fillStyle = palette.text;
  context.fillText(shown, x, y);
  context.fillStyle = tile.children ? palette.muted : palette.text;
  if (nameWidth + context.measureText(size).width <= room) context.fillText(size, x + nameWidth, y);
  else if (!tile.children && heightOf(tile) > 2 * titleHeight) context.fillText(size, x, y + 14, room);
}

export function drawTiles(surface: Surface, root: Tile, marked: { selected?: string; hovered?: string }): void {
  const { context, palette } = surface;
  const tiles = root.descendants().filter((tile) => tile !== root || !root.children);
  for (const tile of tiles) {
    const box = [tile.x0, tile.y0, widthOf(tile), heightOf(tile)] as const;
    const { category } = tile.data;
    // Colours are made paler so that text reads on them in both themes.
    context.globalAlpha = tile.children ? 1 : tile.data.id === marked.hovered ? 0.68 : 0.5;
    context.fillStyle = tile.children || !category ? palette.raised : palette.category[category];
    context.fillRect(...box);
    context.globalAlpha = 1;
    if (tile.children ? hasTitle(tile) : widthOf(tile) > 44 && heightOf(tile) >= titleHeight) drawLabel(surface, tile);
  }
  const selected = tiles.find((tile) => tile.data.id === marked.selected);
  if (!selected) return;
  context.strokeStyle = palette.text;
  context.lineWidth = 2;
  context.strokeRect(selected.x0 + 1, selected.y0 + 1, widthOf(selected) - 2, heightOf(selected) - 2);
}
