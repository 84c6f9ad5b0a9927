import { expect, test } from "vitest";
import type { ScanParams, Span } from "../../lib/protocol.ts";
import { lengthOf, subtract } from "../../lib/spans.ts";
import { fixture } from "../support/manifests.ts";
import { Dice, plainColumns, randomCondition } from "./random-conditions.ts";
import { open, rowNumbers, scan } from "./support.ts";

/** With the number of combinations for each: 1,700 in all. */
const FILES = {
  "cases/pruning-indexed": 400,
  "cases/pruning-unsized-filters": 150,
  "cases/pruning-polars": 200,
  "samples/sorted": 150,
  "samples/shuffled": 100,
  "samples/nested": 80,
  "cases/nested-page-index": 30,
  "cases/encrypted-columns": 60,
  "cases/encrypted-columns-ctr": 30,
  "cases/encrypted-pyarrow": 30,
  "cases/writer-duckdb-v2": 70,
  "cases/type-bytes": 50,
  "cases/type-decimal-byte-array": 30,
  "cases/type-decimal-fixed": 60,
  "cases/type-decimal-integer": 40,
  "cases/type-floats": 80,
  "cases/type-int96": 20,
  "cases/type-integers": 60,
  "cases/type-temporal": 60,
};

function randomStrategy(dice: Dice, size: number): ScanParams & { tail: number } {
  const tail = dice.pick([8, 8, 8 + dice.below(size), 65_536]);
  if (dice.below(8) === 0) return { preset: "best", tail, latency_us: dice.pick([0, 100, 20_000]), bandwidth: 1e6 };
  return {
    tail,
    size: dice.pick(["head", "known", "suffix"]),
    gap: dice.pick(["none", "none", 0, dice.below(300), 4096]),
    connections: dice.pick([1, 3, 16]),
    prune: dice.pick(["all", "all", "all", "none", "statistics", "bloom", "page-index", "statistics,page-index"]),
    bloom_blocks: dice.below(2) === 0,
    condition_first: dice.below(3) === 0,
  };
}

function overlapsOf(spans: Span[]): Span[] {
  const sorted = spans.filter(lengthOf).toSorted((a, b) => a.start - b.start);
  return sorted.filter(({ start }, index) => start < (sorted[index - 1]?.end ?? 0));
}

test.each(Object.entries(FILES))(
  "%s gives a plain filter's rows, from the planned bytes alone",
  async (name, rounds) => {
    const file = fixture(name);
    const columns = plainColumns(file.manifest);
    const dice = new Dice(file.manifest.size);
    const counts = new Set<number>();
    for (let round = 0; round < rounds; round++) {
      const condition = randomCondition(dice, columns);
      const query = { where: condition.text, columns: dice.pick(["", dice.pick(columns).name]) };
      const params = { ...query, ...randomStrategy(dice, file.manifest.size) };
      const context = JSON.stringify(params);
      const expected = [...file.manifest.rows.keys()].filter((row) => condition.holds(row));
      counts.add(expected.length);

      using session = await open(file, params.tail);
      const { matches, faults, requests, bytes } = await scan(session, { ...params, run: true });
      const real = session.traffic.requests;
      expect({ matches, faults }, context).toEqual({ matches: expected.length, faults: [] });
      expect(overlapsOf(requests), context).toEqual([]);
      expect(overlapsOf(real), context).toEqual([]);
      expect(
        requests.flatMap((request) => subtract(request, real)),
        context,
      ).toEqual([]);
      // A search also reads the indexes that it then decides against.
      if (!params.preset) expect(session.traffic.totals.bytes, context).toBe(bytes);
      expect(await rowNumbers(session, query), context).toEqual(expected);
    }
    expect(counts.size, "the conditions differ in what they match").toBeGreaterThan(2);
  },
);
