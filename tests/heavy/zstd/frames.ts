// Valid Zstandard frames of known content, written by the `zstd` program, and damaged copies of them.

import { readFileSync } from "node:fs";
import { scratchFile } from "../../support/command.ts";
import { runProgram } from "../../support/programs.ts";

/** Gives a whole number from 0 up to, and not including, `limit`. */
export type Random = (limit: number) => number;

export function seededRandom(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
}

export interface Sample {
  name: string;
  content: Buffer;
  frame: Buffer;
}

function bytes(size: number, byteAt: (index: number) => number): Buffer {
  const content = Buffer.alloc(size);
  for (let index = 0; index < size; index++) content[index] = byteAt(index);
  return content;
}

/** Fills `content` from `start` with noise and copies of what lies before `sourceEnd`, in lengths of every magnitude. */
function addCopies(content: Buffer, start: number, random: Random, sourceEnd = Infinity): Buffer {
  const length = () => 1 + random(2 ** (2 + random(Math.min(16, Math.log2(content.length) - 3))));
  for (let at = start; at < content.length; ) {
    at += bytes(length(), () => random(256)).copy(content, at);
    const from = random(Math.min(at, sourceEnd));
    at += content.copy(content, at, from, Math.min(at, from + length()));
  }
  return content;
}

const SHAPES: Record<string, (size: number, random: Random) => Buffer> = {
  constant: (size) => Buffer.alloc(size, 7),
  noise: (size, random) => bytes(size, () => random(256)),
  // Few matches, and Huffman codes of every length up to the longest.
  skewed: (size, random) => bytes(size, () => Math.clz32(random(2 ** 32)) * 16 + random(16)),
  integers: (size, random) => bytes(size, (index) => [random(16), index >> 6, index >> 14][index % 8] ?? 0),
  words(size, random) {
    const words = Array.from({ length: 500 }, () => `${bytes(2 + random(9), () => 97 + random(1 + random(26)))} `);
    const text = Array.from({ length: size / 3 + 1 }, () => words[random(1 + random(words.length))]);
    return Buffer.from(text.join("").slice(0, size));
  },
  copies: (size, random) => addCopies(Buffer.alloc(size), 0, random),
};

/** Under 256 literals take one Huffman stream. A block holds 128 KiB, and over 64 KiB of literals are kept in two parts. */
const SIZES = [1, 60, 250, 1000, 6000, 40_000, 280_000];

const SETTINGS = [
  "--fast=5",
  "-1",
  "-3 --no-content-size",
  "-7 --zstd=wlog=10",
  "-9 --target-compressed-block-size=1400",
  "-13",
  "-19",
];

/** With no checksum, which would make a decoder refuse most damaged frames whatever it had decoded. */
function compress(contents: { name: string; content: Buffer }[], settings: string): Sample[] {
  const paths = contents.map(({ content }, index) => scratchFile(`content-${index}`, content));
  runProgram("zstd", "--quiet", "--force", "--single-thread", "--no-check", ...settings.split(" "), ...paths);
  return contents.map(({ name, content }, index) => ({
    name: `${name}, zstd ${settings}`,
    content,
    frame: readFileSync(`${paths[index]}.zst`),
  }));
}

export function everydaySamples(random: Random): Sample[] {
  const contents = Object.entries(SHAPES).flatMap(([shape, make]) =>
    SIZES.map((size) => ({ name: `${size} bytes of ${shape}`, content: make(size, random) })),
  );
  return SETTINGS.flatMap((settings) => compress(contents, settings));
}

export const FAR_SOURCE_BYTES = 2 ** 19;
export const FAR_COPY_BYTES = 2 ** 21;

/** Noise, a gap of zeros, then copies of that noise: each sequence has a long offset, and many have long lengths too. */
export function farSample(offsetBits: number, random: Random): Sample {
  const start = FAR_SOURCE_BYTES + 2 ** offsetBits;
  const content = Buffer.alloc(start + FAR_COPY_BYTES);
  bytes(FAR_SOURCE_BYTES, () => random(256)).copy(content);
  addCopies(content, start, random, FAR_SOURCE_BYTES);
  return compress([{ name: `offsets of ${offsetBits} bits`, content }], `-3 --long=${offsetBits + 1}`)[0]!;
}

export interface Block {
  start: number;
  end: number;
  kind: string;
}

/** The blocks of a valid frame, by RFC 8878, section 3.1.1. */
export function blocksOf(frame: Buffer): Block[] {
  const singleSegment = (frame[4]! >> 5) & 1;
  const blocks: Block[] = [];
  for (let start = 6 - singleSegment + [singleSegment, 2, 4, 8][frame[4]! >> 6]!; start < frame.length; ) {
    const header = frame.readUIntLE(start, 3);
    const type = (header >> 1) & 3;
    const end = start + 3 + (type === 1 ? 1 : header >> 3);
    const literals = frame[start + 3]!;
    const streams = literals & 12 ? "4 streams" : "1 stream";
    const literalKinds = ["raw literals", "RLE literals", `Huffman, ${streams}`, `earlier Huffman table, ${streams}`];
    blocks.push({ start, end, kind: ["raw", "RLE", literalKinds[literals & 3]!][type]! });
    start = end;
  }
  return blocks;
}

/** A copy with one to three faults in one block. Tables stand at a block's start and sequences at its end. */
export function mutate(frame: Buffer, { start, end }: Block, random: Random): Buffer {
  let copy = Buffer.from(frame);
  for (let faults = 1 + random(1 + random(3)); faults > 0; faults--) {
    const near = random(Math.min(end - start, 2 ** random(10)));
    const at = [start + near, end - 1 - near, start + random(end - start), random(end)][random(4)]!;
    if (at >= copy.length) continue;
    const kind = random(12);
    if (kind < 6) copy[at]! ^= 1 << random(8);
    else if (kind < 8) copy[at] = random(256);
    else if (kind < 9) copy.fill(random(2) * 255, at, Math.min(copy.length, at + 1 + random(12)));
    else if (kind < 10) frame.copy(copy, at, start + near, start + near + 1 + random(16));
    else if (kind < 11) copy.copyWithin(at, at + 1, end);
    else copy = copy.subarray(0, at);
  }
  return copy;
}
