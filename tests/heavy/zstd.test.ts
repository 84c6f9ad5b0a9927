// tools/third-party/zstd_patch.cmake changes the decoder only on 32-bit targets, where the native tests never go. This
// runs it in WebAssembly under ASan and UBSan. Each round has its own seed, and so new frames. For a longer search:
//
//   UNDERLAY_ZSTD_ROUNDS=20 npm test -- --all tests/heavy/zstd
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { buildDecoders, type Decoder, loadDecoder } from "./zstd/decoders.ts";
import {
  blocksOf,
  everydaySamples,
  FAR_COPY_BYTES,
  FAR_SOURCE_BYTES,
  farSample,
  mutate,
  type Random,
  type Sample,
  seededRandom,
} from "./zstd/frames.ts";

const seeds = Array.from({ length: Number(process.env.UNDERLAY_ZSTD_ROUNDS ?? 1) }, (_, index) => index + 1);

let patched: Decoder;
let published: Decoder;
beforeAll(buildDecoders, 900_000);
// A sanitizer that has reported a fault still holds its lock, and would wait for it forever at the next fault.
beforeEach(async () => {
  [patched, published] = await Promise.all([loadDecoder("zstd_patched"), loadDecoder("zstd_published")]);
});

function expectContent({ name, frame, content }: Sample): void {
  expect(patched(frame, content.length)?.equals(content), name).toBe(true);
  expect(patched(frame, content.length - 1), `${name}, with one byte too little room`).toBeNull();
}

/** Returns how many of the damaged frames both decoders accept. They may give different reasons for refusing one. */
function compareMutations({ name, frame, content }: Sample, count: number, random: Random): number {
  const blocks = blocksOf(frame).filter(({ kind }, index) => index === 0 || kind !== "RLE");
  let accepted = 0;
  for (let index = 0; index < count; index++) {
    const damaged = mutate(frame, blocks[random(blocks.length)]!, random);
    const capacity = content.length + random(2) * random(2 ** random(18));
    const [expected, actual] = [published(damaged, capacity), patched(damaged, capacity)];
    if (expected && actual ? !expected.equals(actual) : expected !== actual) {
      const verdicts = [expected, actual].map((output) => (output ? `${output.length} bytes` : "a refusal"));
      expect.fail(`Mutation ${index} of ${name}: the published and patched decoders differ (${verdicts.join(", ")})`);
    }
    if (actual) accepted++;
  }
  return accepted;
}

describe.each(seeds)("the patched Zstandard decoder, with seed %i,", (seed) => {
  let samples: Sample[];
  beforeAll(() => {
    samples = everydaySamples(seededRandom(seed));
  });

  test("decodes valid frames with every kind of Huffman literals", () => {
    samples.forEach(expectContent);
    const kinds = new Set(samples.flatMap(({ frame }) => blocksOf(frame).map(({ kind }) => kind)));
    const huffman = ["Huffman", "earlier Huffman table"].flatMap((kind) => [`${kind}, 1 stream`, `${kind}, 4 streams`]);
    expect([...kinds]).toEqual(expect.arrayContaining(["raw", "RLE", "raw literals", ...huffman]));
  });

  test("treats damaged frames as the published decoder does", () => {
    const random = seededRandom(seed);
    let [tried, accepted] = [0, 0];
    for (const sample of samples) {
      const count = Math.ceil(5_000_000 / (sample.content.length + 5000));
      accepted += compareMutations(sample, count, random);
      tried += count;
    }
    // Both verdicts must be common, or the comparison would say little.
    expect(accepted / tried).toBeGreaterThan(0.1);
    expect(accepted / tried).toBeLessThan(0.9);
  });

  // From 25 bits, the published decoder reads an offset in two parts, and the patched one does not. Later rounds go on to
  // 28 bits, the most that a page of 512 MiB can have.
  test.each([22, 25 + ((seed - 1) % 4)])("decodes offsets of %i bits, with long lengths", (bits) => {
    const random = seededRandom(seed);
    const sample = farSample(bits, random);
    // The frame is this small only if the compressor found the far copies.
    expect(sample.frame.length).toBeLessThan(FAR_SOURCE_BYTES + 0.75 * FAR_COPY_BYTES);
    expectContent(sample);
    compareMutations(sample, 2 ** Math.max(1, 28 - bits), random);
  });
});
