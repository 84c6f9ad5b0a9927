import type { Span, Tone, ValueSpan } from "../../wasm/host/protocol/index.ts";
import { overlaps } from "../../wasm/host/spans.ts";
import { holds, spanAt } from "../ui/span-search.ts";

/** Everything that decides how the bytes of one space are drawn. */
export interface Layers {
  held: { start: number; bytes: Uint8Array } | undefined;
  leaves: (Span & { tone: Tone })[];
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
  tone: Tone | undefined;
  state: string;
  /** Whether its part begins or ends with it. */
  opens: boolean;
  closes: boolean;
  /** A mask of the marked bits, where they are not the whole byte. */
  bits: number;
}

/** Which bits of the byte at `offset` belong to a value.  */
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

export function byteAt({ held, edits }: Layers, offset: number): number | undefined {
  return edits?.get(offset) ?? held?.bytes[offset - held.start];
}

function stateOf(layers: Layers, offset: number, bits: number): string {
  const edited = layers.edits?.has(offset) ? " edited" : "";
  if (holds(layers.picked, offset) || bits === 0xff) return `picked${edited}`;
  if (bits !== 0) return `lit partly${edited}`;
  if (holds(layers.lit, offset)) return `lit${edited}`;
  return (layers.planned && !spanAt(layers.planned, offset) ? "dim" : "") + edited;
}

export function runsOf(layers: Layers, { start, end }: Span): Run[] {
  const marks = layers.marks.filter((mark) => overlaps(mark, { start, end }));
  const runs: Run[] = [];
  for (let offset = start; offset < end; offset++) {
    const leaf = spanAt(layers.leaves, offset);
    const marked = marks.reduce((mask, mark) => mask | markedBits(mark, offset), 0);
    const bits = marked === 0xff ? 0 : marked;
    const state = stateOf(layers, offset, marked);
    const opens = leaf?.start === offset;
    let run = runs.at(-1);
    if (!run || run.closes || opens || run.state !== state || bits !== 0) {
      run = { start: offset, values: [], tone: leaf?.tone, state, opens, closes: false, bits };
      runs.push(run);
    }
    run.values.push(byteAt(layers, offset));
    run.closes = leaf?.end === offset + 1;
  }
  return runs;
}
