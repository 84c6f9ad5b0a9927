import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lengthOf, overlaps } from "../../lib/spans.ts";
import { fixture, fixtures, type ManifestChunk } from "../support/manifests.ts";
import { open, scan } from "./support.ts";

const sorted = fixture("samples/sorted");
const { size, footer_length, row_groups } = sorted.manifest;
const falsePositive = (sorted.manifest as unknown as { bloom_false_positive: { value: number; row_group: number } })
  .bloom_false_positive;

function spanOf({ dictionary_page_offset, data_page_offset, total_compressed_size }: ManifestChunk) {
  const start = dictionary_page_offset ?? data_page_offset;
  return { start, end: start + total_compressed_size };
}
const chunks = row_groups.flatMap((group) => group.chunks.map(spanOf));
const chunksOf = (rowGroup: number) => row_groups[rowGroup]!.chunks.map(spanOf);
const inPhase = <Request extends { phase: string }>(requests: Request[], name: string) =>
  requests.filter(({ phase }) => phase === name);

test("by default it sends HEAD, then reads the trailer, the footer and each chunk in turn", async () => {
  using session = await open(sorted);
  const { requests, elapsed_us } = await scan(session, {});
  const spans = [
    { start: 0, end: 0 },
    { start: size - 8, end: size },
    { start: size - 8 - footer_length, end: size - 8 },
    ...chunks,
  ];
  expect(requests).toMatchObject(spans);
  expect(requests[0]?.method).toBe("HEAD");
  expect(elapsed_us).toBe(spans.reduce((sum, span) => sum + 20_000 + Math.ceil(lengthOf(span) / 100), 0));
});

test("statistics leave one row group, and the page index one page of each column", async () => {
  using session = await open(sorted);
  const where = "order_id = 431";
  expect(inPhase((await scan(session, { where, prune: "statistics" })).requests, "data")).toMatchObject(chunksOf(2));
  const { requests } = await scan(session, { where });
  expect(inPhase(requests, "index").map(({ why }) => why.split(" ")[1])).toEqual([
    "ColumnIndex",
    ...Array(4).fill("OffsetIndex"),
  ]);
  expect(inPhase(requests, "data").map(({ why }) => why.replace(" in row group 2", ""))).toEqual([
    "page 0 of order_id",
    "page 0 of customer_id",
    "the dictionary page of country",
    "page 0 of country",
    "page 0 of amount_cents",
  ]);
});

test("Bloom filters leave the row group that DuckDB says, and a run finds the maybe false", async () => {
  const where = `customer_id = ${falsePositive.value}`;
  for (const bloom_blocks of [false, true]) {
    using session = await open(sorted);
    const result = await scan(session, { where, prune: "bloom", bloom_blocks, run: true });
    expect(inPhase(result.requests, "data")).toMatchObject(chunksOf(falsePositive.row_group));
    expect(result.row_groups).toEqual([{ row_group: falsePositive.row_group, matches: 0, passing: [0] }]);
    const indexBytes = inPhase(result.requests, "index").reduce((sum, request) => sum + lengthOf(request), 0);
    expect(indexBytes <= 4 * (64 + 32)).toBe(bloom_blocks);
  }
  using session = await open(sorted);
  const { items } = await session.call("bloom_probes", { where, predicate: 0, key: 0, from: 0, count: 9 });
  expect(items).toMatchObject(row_groups.map((_, index) => ({ maybe: index === falsePositive.row_group })));
});

test("the condition's columns first fetches only the other columns' pages with a match", async () => {
  const shuffled = fixture("samples/shuffled");
  const row = shuffled.manifest.rows.findIndex(({ order_id }) => order_id === 431);
  using session = await open(shuffled);
  const { requests } = await scan(session, {
    where: "order_id = 431",
    columns: "amount_cents",
    condition_first: true,
    run: true,
  });
  const last = requests.filter(({ round }) => round === requests.at(-1)?.round);
  expect(last.map(({ why }) => why)).toEqual([
    `page ${Math.floor((row % 200) / 40)} of amount_cents in row group ${Math.floor(row / 200)}`,
  ]);
  await expect(scan(session, { where: "order_id = 431", condition_first: true })).rejects.toThrow(/must be run/);
});

test("trying every preset reads no page and no byte twice, and none beats the best", async () => {
  using session = await open(sorted);
  const { presets } = await session.call("presets", {});
  for (const network of [
    {},
    { latency_us: 1000, bandwidth: 1e6 },
    { latency_us: 0, bandwidth: 1000 },
    { bandwidth: 0 },
  ]) {
    const query = { where: "order_id = 431 OR customer_id = 7", ...network };
    const best = await scan(session, { ...query, preset: "best" });
    expect(best.why).toMatch(/fastest/);
    for (const { name } of presets)
      expect((await scan(session, { ...query, preset: name })).elapsed_us).toBeGreaterThanOrEqual(best.elapsed_us);
  }
  const real = session.traffic.requests;
  expect(
    real.filter((request) => [...chunks, ...real].some((other) => other !== request && overlaps(request, other))),
  ).toEqual([]);
});

test("a search keeps the options that were set", async () => {
  using session = await open(sorted);
  const { strategy } = await scan(session, { preset: "BEST", connections: 3, gap: "none", tail: "1KiB" });
  expect(strategy).toMatchObject({ connections: 3, gap: "none", tail: 1024 });
});

test("a bridged gap is not counted as needed", async () => {
  using session = await open(sorted);
  const [merged, ...others] = inPhase((await scan(session, { columns: "order_id", gap: "1MB" })).requests, "data");
  const needed = row_groups.map((group) => spanOf(group.chunks[0]!));
  expect(others).toEqual([]);
  expect(merged).toMatchObject({
    start: 4,
    end: needed.at(-1)?.end,
    needed: needed.reduce((sum, span) => sum + lengthOf(span), 0),
  });
});

test("a damaged index is ignored with a warning, and a damaged page is a fault that hides only its rows", async () => {
  using sound = await open(sorted);
  const { requests } = await scan(sound, { where: "order_id = 431" });
  const damaged = ({ start }: { start: number }) => readFileSync(sorted.path).fill(0xff, start, start + 8);

  using badIndex = await open(sorted, 8, damaged(inPhase(requests, "index")[0]!));
  expect(await scan(badIndex, { where: "order_id = 431", run: true })).toMatchObject({
    matches: 1,
    faults: [],
    warnings: [expect.stringMatching(/ColumnIndex/)],
  });

  using badPage = await open(sorted, 8, damaged(inPhase(requests, "data")[0]!));
  expect(await scan(badPage, { where: "order_id > 300", run: true })).toMatchObject({
    matches: 500 - 40,
    faults: [{ code: "bad-page-header" }],
  });
});

test("checksums are those of pyarrow's values", async () => {
  using session = await open(sorted);
  const { checksums } = await scan(session, { columns: "amount_cents, country", run: true, checksum: true });
  const { rows } = sorted.manifest;
  const countries = Buffer.from(rows.map(({ country }) => country ?? "").join(""));
  const sum = (values: Iterable<number>) => String([...values].reduce((a, b) => a + b));
  expect(checksums).toEqual([
    { column: "country", values: countries.length / 2, bytes: countries.length, sum: sum(countries) },
    { column: "amount_cents", values: 800, bytes: 6400, sum: sum(rows.map((row) => row.amount_cents as number)) },
  ]);

  const bytes = fixture("cases/type-bytes");
  using longer = await open(bytes);
  const texts = Buffer.from(bytes.manifest.rows.map((row) => row.string ?? "").join(""));
  expect((await scan(longer, { columns: "string", run: true, checksum: true })).checksums).toMatchObject([
    { sum: sum(texts) },
  ]);
});

test.each(fixtures("ordinary", "encrypted"))("$name decodes whole from its plan", async (file) => {
  using session = await open(file);
  expect(await scan(session, { run: true })).toMatchObject({ faults: [], matches: file.manifest.rows.length });
});

test.each(["4 KiB", "1 MiB"])("a gap of %s is named as it was typed", async (gap) => {
  using session = await open(sorted);
  const { effect } = await scan(session, { preset: "parallel", where: "order_id = 431", gap, explain: "options" });
  expect(effect).toContain(`ranges within ${gap}`);
});
