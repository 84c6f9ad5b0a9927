import { beforeAll, expect, test } from "vitest";
import type { SizeChange } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { runPython } from "../support/python.ts";

beforeAll(() => void runPython("one_setting", scratch), 120_000);

async function diff(a: string, b: string, ...flags: string[]) {
  const { stdout, stderr } = await underlay(["diff", `${a}.parquet`, `${b}.parquet`, ...flags, "--json"]);
  expect(stderr).toBe("");
  const lines = parseLines(stdout);
  return { lines, sizes: lines.filter(({ code }) => code === "size") as SizeChange[] };
}

const ENCODING = /^(A uses|in A the dictionary fell back).*, but (B uses|in B the dictionary fell back)/;

test.each<[string, string, RegExp]>([
  ["default", "zstd", /^SNAPPY in A, ZSTD in B$/],
  ["uncompressed", "default", /^no codec in A, SNAPPY in B$/],
  ["zstd", "zstd-3", /level/],
  ["zstd", "zstd-15", /at another level/],
  ["default", "no-dictionary", ENCODING],
  ["no-dictionary", "delta", /^A uses PLAIN, but B uses DELTA_BINARY_PACKED$/],
  ["default", "dictionary-limit", /in B the dictionary fell back/],
  ["default", "row-groups", /^1 row group in A, 10 in B$/],
  ["default", "pages", /^pages of up to [\d,]+ rows in A, 200 in B$|data pages in A/],
  ["pages", "checksums", /^only B has page checksums$/],
  ["pages", "page-index", /^only B has a page index$|^only A has statistics in its page headers$/],
  ["default", "no-statistics", /^only A has statistics/],
  ["default", "bloom", /^only B has Bloom filters$/],
  ["default", "int96", /^INT64 in A, INT96 in B$/],
  ["default", "sorted", /^the same values are in another order$/],
  ["duckdb", "duckdb-zstd", /^SNAPPY in A, ZSTD in B$/],
  ["duckdb", "duckdb-row-groups", /^1 row group in A, 5 in B/],
  ["duckdb", "duckdb-version-2", ENCODING],
  ["polars", "polars-snappy", /^ZSTD in A, SNAPPY in B$/],
  ["polars", "polars-row-groups", /^1 row group in A, 10 in B/],
])("from %s to %s, it names that one setting and no other", async (a, b, setting) => {
  const { sizes } = await diff(a, b);
  const clauses = sizes.flatMap(({ cause }) => cause?.replace(/ \([+-].*?\)/g, "").split("; ") ?? []);
  expect(clauses.filter((clause) => !setting.test(clause))).toEqual([]);
  const bytes = (changes: SizeChange[]) => changes.reduce((sum, { delta }) => sum + Math.abs(delta), 0);
  expect(bytes(sizes.filter(({ cause }) => cause !== null))).toBeGreaterThan(bytes(sizes) / 2);
});

test("the width of indices is told from the type, which is the same", async () => {
  const kind = (await diff("default", "duckdb")).sizes.find(({ column }) => column === "kind");
  // One bit for each of 50,000 rows.
  expect(Math.abs(kind!.delta - 6250)).toBeLessThan(500);
  expect(kind!.cause).toBe("dictionary indices take 3 bits in A, 4 in B");
  expect(kind!.cause_percent).toBeGreaterThan(90);
});

test("what the footers cannot show is unexplained", async () => {
  const { sizes } = await diff("zstd", "zstd-15", "--footer-only");
  expect(sizes[0]).toMatchObject({ cause: null, cause_percent: null, message: expect.stringMatching(/unexplained$/) });
});

test("a list is one column, whatever its element is called", async () => {
  const { lines } = await diff("default", "items");
  expect(lines.filter(({ code }) => code.startsWith("column-"))).toEqual([]);
  expect(lines).toContainEqual(expect.objectContaining({ code: "size", column: "tags.list.element", delta: -6 }));
});
