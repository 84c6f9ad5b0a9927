import type { RangeEnd, TableColumn, ValueRange } from "../../lib/index.ts";

/** Only a column with one value a row has a range that a condition can be held against. */
export const hasRange = (column: TableColumn) => column.max_repetition_level === 0;

/** The column to show until one is chosen: one that the condition names, and if possible one that the files store. */
export function rangeColumn(columns: TableColumn[], where: string): string | undefined {
  const words = new Set(where.replace(/'[^']*'/g, "").split(/[\s(),=<>!]+/));
  const score = ({ name, partition }: TableColumn) => 2 * Number(words.has(name)) + Number(!partition);
  return columns.filter(hasRange).sort((a, b) => score(b) - score(a))[0]?.name;
}

export interface RangeScale {
  /** Where a range starts and ends, where the files span 0 to 1. An open end is infinite. */
  place(range: ValueRange): [from: number, to: number];
  /** Whether values are spaced evenly by their order, for want of numbers. */
  byRank: boolean;
  lowest: string;
  highest: string;
}

/** A scale that spans the files' ranges. Null if none has an end. */
export function scaleOf(ranges: ValueRange[], accepted: ValueRange[]): RangeScale | null {
  const endsOf = (some: ValueRange[]) => some.flatMap(({ min, max }) => [min, max]).filter((end) => end !== null);
  const ends = endsOf(ranges);

  if (ends.length === 0) return null;
  const byRank = ends.every(({ number }) => number === null);
  const texts = byRank ? [...new Set([...ends, ...endsOf(accepted)].map(({ text }) => text))].sort() : [];
  const ranks = new Map(texts.map((text, rank) => [text, rank]));
  const figureOf = (end: RangeEnd | null) => end && (byRank ? ranks.get(end.text) : end.number);

  let [low, high] = [
    { text: "", figure: Infinity },
    { text: "", figure: -Infinity },
  ];
  for (const end of ends) {
    const figure = figureOf(end) ?? Number.NaN;
    if (figure < low.figure) low = { text: end.text, figure };
    if (figure > high.figure) high = { text: end.text, figure };
  }
  const shareOf = (end: RangeEnd | null, open: number) => {
    const figure = figureOf(end);
    if (figure == null) return open;
    // Halved, since the span of two doubles may not be one.
    if (high.figure > low.figure) return (figure / 2 - low.figure / 2) / (high.figure / 2 - low.figure / 2);
    return 0.5 + Math.sign(figure - low.figure);
  };
  return {
    place: ({ min, max }) => [shareOf(min, -Infinity), shareOf(max, Infinity)],
    byRank,
    lowest: low.text,
    highest: high.text,
  };
}
