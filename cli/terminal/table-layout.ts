import type { Style } from "./text.ts";

export interface TableColumn {
  title: string;
  align?: "right";
  style?: Style;
  /**
   * How it gives way in a terminal that is too narrow. "trail": it leaves the grid and ends its row, flush right.
   * "drop": it is left out, the last such column first. "wrap": its text takes several lines.
   */
  narrow?: "trail" | "drop" | "wrap";
}

/** Columns by their index. Those in neither list are left out. */
export interface Layout {
  grid: number[];
  trailing: number[];
  fits: boolean;
}

export const GAP = 2;
const LAST_RESORT_WRAP = 12;
/** A layout fits if it leaves this much for wrapped text, which a timestamp takes. */
const NARROWEST_WRAP = 28;
/** Columns are dropped to keep this much for wrapped text. */
const COMFORTABLE_WRAP = 36;

/** The columns' widths with wrapping ones cut to `longest`. */
function cut(columns: TableColumn[], widths: number[], longest: number): number[] {
  return widths.map((width, index) => (columns[index]?.narrow === "wrap" ? Math.min(width, longest) : width));
}

function total(grid: number[], widths: number[]): number {
  return grid.reduce((sum, index) => sum + (widths[index] ?? 0) + GAP, -GAP);
}

export function layOut(columns: TableColumn[], widths: number[], room: number): Layout {
  const all = [...columns.keys()];
  if (total(all, widths) <= room) return { grid: all, trailing: [], fits: true };
  const those = (narrow: TableColumn["narrow"]) => all.filter((index) => columns[index]?.narrow === narrow);
  const trailing = those("trail");
  let grid = all.filter((index) => !trailing.includes(index));
  for (const spare of those("drop").reverse()) {
    if (total(grid, cut(columns, widths, COMFORTABLE_WRAP)) > room) grid = grid.filter((index) => index !== spare);
  }
  return { grid, trailing, fits: total(grid, cut(columns, widths, NARROWEST_WRAP)) <= room };
}

/** Takes what is lacking from the widest of the wrapping columns. */
export function fittedWidths(columns: TableColumn[], widths: number[], { grid }: Layout, room: number): number[] {
  if (total(grid, widths) <= room) return widths;
  let longest = room;
  while (longest > LAST_RESORT_WRAP && total(grid, cut(columns, widths, longest)) > room) longest--;
  return cut(columns, widths, longest);
}
