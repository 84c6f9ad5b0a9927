// A treemap of a table's files, grouped by partition.
import { type HierarchyRectangularNode, hierarchy, treemap, treemapBinary } from "d3-hierarchy";
import type { FileLine } from "../../lib/index.ts";
import { escaped } from "../ui/format.ts";
import { shorten } from "../ui/shorten.ts";
import type { Surface } from "../ui/use-canvas.ts";
import type { FilePlaces } from "./file-canvas.tsx";

interface Group {
  name: string;
  groups: Map<string, Group>;
  files: number[];
}

/** A file is its index. */
type Tile = HierarchyRectangularNode<Group | number>;

const TITLE_HEIGHT = 15;
const NARROWEST_TITLED = 48;

const widthOf = (tile: Tile) => tile.x1 - tile.x0;
const heightOf = (tile: Tile) => tile.y1 - tile.y0;
const hasTitle = (tile: Tile) =>
  tile.depth > 0 && widthOf(tile) > NARROWEST_TITLED && heightOf(tile) > 2.4 * TITLE_HEIGHT;
const emptyGroup = (name: string): Group => ({ name, groups: new Map(), files: [] });

/** Files stay in the order of their paths, so that dates run in order. */
export function groupFiles(files: FileLine[], keys: string[]) {
  const top = emptyGroup("");
  for (const [index, { partition }] of files.entries()) {
    let group = top;
    for (const key of keys) {
      if (!(key in partition)) continue;
      const name = `${key}=${partition[key]}`;
      const inner = group.groups.get(name) ?? emptyGroup(name);
      group.groups.set(name, inner);
      group = inner;
    }
    group.files.push(index);
  }
  const childrenOf = (node: Group | number) =>
    typeof node === "number" ? null : [...node.groups.values(), ...node.files];
  // An empty file is just the kind that should be seen.
  const weightOf = (node: Group | number) => (typeof node === "number" ? Math.max(1, files[node]?.size ?? 0) : 0);
  return hierarchy<Group | number>(top, childrenOf).sum(weightOf);
}

/** Gaps would swallow tiles that have few pixels. */
function gapIn(tile: Tile): number {
  const side = Math.sqrt((widthOf(tile) * heightOf(tile)) / (tile.children?.length ?? 1));
  if (tile.height > 1) return side > 30 && tile.depth === 0 ? 3 : side > 8 ? 1 : 0;
  return side > 5 ? 1 : 0;
}

export interface FileTiles extends FilePlaces {
  titled: Tile[];
}

export function layOutFiles(groups: ReturnType<typeof groupFiles>, width: number, height: number): FileTiles {
  const root = treemap<Group | number>()
    .tile(treemapBinary)
    .size([width, height])
    .paddingInner(gapIn)
    .paddingTop((tile) => (hasTitle(tile) ? TITLE_HEIGHT : 0))(groups);
  const [leaves, titled]: [Map<number, Tile>, Tile[]] = [new Map(), []];
  root.eachBefore((tile) => {
    if (typeof tile.data === "number") leaves.set(tile.data, tile);
    else if (hasTitle(tile)) titled.push(tile);
  });
  return {
    titled,
    boxOf(index) {
      const tile = leaves.get(index);
      return tile && { x: tile.x0, y: tile.y0, width: widthOf(tile), height: heightOf(tile) };
    },
    fileAt(x, y) {
      let tile: Tile | undefined = root;
      // A gap counts for the tile before it, so that no click falls between two files.
      while (tile?.children)
        tile = tile.children.findLast(({ x0, x1, y0, y1 }) => x0 <= x && x < x1 + 1 && y0 <= y && y < y1 + 1);
      return typeof tile?.data === "number" ? tile.data : undefined;
    },
  };
}

const nameOf = ({ data }: Tile) => (typeof data === "number" ? "" : escaped(data.name));

/** Neighbouring dates differ at their ends, so a value loses its first parts before anything else. */
function endOf(name: string, fits: (text: string) => boolean): string {
  const ends = [...name.matchAll(/(?<=\d)-/g)].map(({ index }) => `…${name.slice(index + 1)}`);
  return [name, ...ends].find(fits) ?? shorten(name, fits);
}

export function drawTitles({ context, palette }: Surface, { titled }: FileTiles): void {
  const fitsIn = (tile: Tile) => (text: string) => context.measureText(text).width <= widthOf(tile) - 2;
  // Neighbours have one key, so all of them leave it out if one must.
  const cramped = new Set(titled.filter((tile) => !fitsIn(tile)(nameOf(tile))).map(({ depth }) => depth));
  context.fillStyle = palette.muted;
  for (const tile of titled) {
    const name = cramped.has(tile.depth) ? nameOf(tile).replace(/^.*?=/, "") : nameOf(tile);
    context.fillText(endOf(name, fitsIn(tile)), tile.x0 + 1, tile.y0 + TITLE_HEIGHT / 2 + 0.5);
  }
}
