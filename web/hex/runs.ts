import { type ColourCategory, overlaps, type Span, type ValueSpan } from "../../lib/index.ts";
import { holds, spanAt } from "../ui/span-search.ts";

/** Everything that decides how the bytes of one space are drawn. */
export interface Layers {
  cached: { start: number; bytes: Uint8Array } | undefined;
  leaves: (Span & { category: ColourCategory })[] | undefined;
  /** The selected node. */
  lit: Span | undefined;
  /** The selected bytes. */
  picked: Span | undefined;
  /** The bytes and bits of a located value. */
  marks: ValueSpan[];
  planned: Span[] | null;
  edits: ReadonlyMap<number, number> | null;
}

/** Neighbouring bytes of a row that look alike. Drawing these, not single bytes, keeps the document small. */
export interface Run {
  start: number;
  /** Undefined for a byte that is on its way. */
  values: (number | undefined)[];
  category: ColourCategory | undefined;
  state: string;
  /** A mask of the marked bits, where they are not the whole byte. */
  bits: number;
}

/** Which bits of the byte at `offset` belong to a value. */
export function markedBits(mark: ValueSpan, offset: number): number {
  if (!holds(mark, offset)) return 0;
  if (mark.bit_start === null || mark.bit_end === null) return 0xff;
  const skipped = (offset - mark.start) * 8;
  const before = (bit: number) => {
    const count = Math.max(0, Math.min(8, bit - skipped));
    return mark.msb_first ? 256 - 2 ** (8 - count) : 2 ** count - 1;
  };
  return before(mark.bit_end) - before(mark.bit_start);
}

export function byteAt({ cached, edits }: Layers, offset: number): number | undefined {
  return edits?.get(offset) ?? cached?.bytes[offset - cached.start];
}

function stateOf(layers: Layers, offset: number, bits: number): string {
  const edited = layers.edits?.has(offset) ? " edited" : "";
  if (holds(layers.picked, offset) || bits === 0xff) return `picked${edited}`;
  if (bits !== 0) return `lit partly${edited}`;
  if (holds(layers.lit, offset)) return `lit${edited}`;
  return (layers.planned && !spanAt(layers.planned, offset) ? "dim" : "") + edited;
}

/** True when two sets of layers are sure to give a row the same runs. */
export function lookAlike(a: Layers, b: Layers, row: Span): boolean {
  const within = (span: Span | undefined) =>
    span && overlaps(span, row) ? `${Math.max(span.start, row.start)} ${Math.min(span.end, row.end)}` : "";
  const marks = (layers: Layers) => JSON.stringify(layers.marks.filter((mark) => overlaps(mark, row)));
  return (
    a.cached === b.cached &&
    a.leaves === b.leaves &&
    a.planned === b.planned &&
    a.edits === b.edits &&
    within(a.picked) === within(b.picked) &&
    within(a.lit) === within(b.lit) &&
    marks(a) === marks(b)
  );
}

/** Where parts begin or end in a row, in bytes from its start. */
export function edgesOf({ leaves = [] }: Layers, { start, end }: Span): number[] {
  const edges = new Set<number>();
  for (let offset = start; offset < end; offset++) {
    const leaf = spanAt(leaves, offset);
    if (leaf?.start === offset) edges.add(offset - start);
    if (leaf?.end === offset + 1) edges.add(offset + 1 - start);
  }
  return [...edges];
}

export function runsOf(layers: Layers, { start, end }: Span): Run[] {
  const marks = layers.marks.filter((mark) => overlaps(mark, { start, end }));
  const runs: Run[] = [];
  for (let offset = start; offset < end; offset++) {
    const leaf = layers.leaves && spanAt(layers.leaves, offset);
    const marked = marks.reduce((mask, mark) => mask | markedBits(mark, offset), 0);
    const bits = marked === 0xff ? 0 : marked;
    const state = stateOf(layers, offset, marked);
    let run = runs.at(-1);
    if (!run || run.category !== leaf?.category || run.state !== state || bits !== 0) {
      run = { start: offset, values: [], category: leaf?.category, state, bits };
      runs.push(run);
    }
    run.values.push(byteAt(layers, offset));
  }
  return runs;
}
