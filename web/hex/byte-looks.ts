import type { Span, Tone, ValueSpan } from "../../wasm/host/protocol/index.ts";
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

export interface ByteLook {
  /** Undefined while it is on its way. */
  value: number | undefined;
  tone: Tone | undefined;
  classes: string;
  /** A mask of the marked bits, where they are not the whole byte. */
  bits: number;
}

/** Which bits of the byte at `offset` belong to a value. Parquet packs from the least significant bit. */
export function markedBits(mark: ValueSpan, offset: number): number {
  if (!holds(mark, offset)) return 0;
  if (mark.bit_start === null || mark.bit_end === null) return 0xff;
  const skipped = (offset - mark.start) * 8;
  const below = (bit: number) => 2 ** Math.max(0, Math.min(8, bit - skipped)) - 1;
  return below(mark.bit_end) - below(mark.bit_start);
}

export function byteAt({ held, edits }: Layers, offset: number): number | undefined {
  return edits?.get(offset) ?? held?.bytes[offset - held.start];
}

export function lookOf(layers: Layers, offset: number): ByteLook {
  const leaf = spanAt(layers.leaves, offset);
  const bits = layers.marks.reduce((mask, mark) => mask | markedBits(mark, offset), 0);
  let classes = "";
  if (leaf?.start === offset) classes += " opens";
  if (leaf?.end === offset + 1) classes += " closes";
  if (holds(layers.picked, offset) || bits === 0xff) classes += " picked";
  else if (bits !== 0) classes += " lit partly";
  else if (holds(layers.lit, offset)) classes += " lit";
  else if (layers.planned && !spanAt(layers.planned, offset)) classes += " dim";
  if (layers.edits?.has(offset)) classes += " edited";
  return { value: byteAt(layers, offset), tone: leaf?.tone, classes, bits: bits === 0xff ? 0 : bits };
}
