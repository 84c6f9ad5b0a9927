import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { Pairing, SizeChange } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { type Figures, generate, readJson } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";

const PAGE_PARTS = ["dictionary", "data_pages", "page_headers", "levels_and_values"];
const sum = (changes: { delta: number }[]) => changes.reduce((total, { delta }) => total + delta, 0);

async function diff(...args: string[]) {
  const { code, stdout, stderr } = await underlay(["diff", ...args, "--json"]);
  expect(stderr).toBe("");
  const lines = parseLines(stdout);
  const sizes: SizeChange[] = lines.filter(({ code }) => code === "size");
  return { code, sizes, others: lines.filter(({ code }) => code !== "size") as Pairing[] };
}

beforeAll(() => generate("writers", scratch));

test.each([
  ["pyarrow", "duckdb", "--pages"],
  ["duckdb", "polars", "--pages"],
  ["polars", "pyarrow", "--footer-only"],
] as const)("accounts for the whole difference from %s to %s (%s)", async (from, to, depth) => {
  const { [from]: a, [to]: b } = readJson<Record<typeof from | typeof to, Figures>>(scratch, "writers.json");
  const { code, sizes } = await diff(`${from}.parquet`, `${to}.parquet`, depth);
  expect(code).toBe(1);
  expect(sum(sizes)).toBe(b.file_bytes - a.file_bytes);
  const distances = sizes.map(({ delta }) => Math.abs(delta));
  expect(distances).toEqual(distances.toSorted((x, y) => y - x));
  for (const [name, bytes] of Object.entries(a.column_page_bytes)) {
    const change = sizes.find(({ column }) => column === name) as SizeChange;
    expect(sum(change.parts)).toBe(change.delta);
    expect(sum(change.parts.filter(({ part }) => PAGE_PARTS.includes(part)))).toBe(
      (b.column_page_bytes[name] ?? 0) - bytes,
    );
  }
});

test("names the causes, and both sides' values", async () => {
  const { sizes, others } = await diff("polars.parquet", "pyarrow.parquet");
  expect(sizes[0]?.message).toMatch(/^note: \+1\.\d\d MB, ZSTD in A, SNAPPY in B \(explains 9\d%\)$/);
  expect(others).toContainEqual(expect.objectContaining({ code: "codec", column: "note", a: "ZSTD", b: "SNAPPY" }));
  expect(others).toContainEqual(expect.objectContaining({ code: "page-index", column: null, a: "yes", b: "no" }));
});

test("lists the columns that only one file has", async () => {
  const [a, b] = [fixture("samples/tiny"), fixture("samples/nested")];
  const { sizes, others } = await diff(a.path, b.path);
  const named = (wanted: string) => others.filter(({ code }) => code === wanted).map(({ column }) => column);
  const [inA, inB] = [a, b].map(({ manifest }) => manifest.columns.map(({ path }) => path.join("."))) as [
    string[],
    string[],
  ];
  expect(named("column-added")).toEqual(inB.filter((name) => !inA.includes(name)));
  expect(named("column-removed")).toEqual(inA.filter((name) => !inB.includes(name)));
  expect(sum(sizes)).toBe(b.manifest.size - a.manifest.size);
});

test("a file and its copy at a URL do not differ, and the copy is not downloaded", async () => {
  await using server = await RangeServer.start(join(scratch, "polars.parquet"));
  expect(await diff("polars.parquet", server.url)).toEqual({ code: 0, sizes: [], others: [] });
  expect(server.bytesSent).toBeLessThanOrEqual(65_536);
  const { stdout } = await underlay(["diff", "polars.parquet", server.url]);
  expect(stdout).toMatch(/No difference in layout.*compares layout, not rows/s);
});

test("a missing second file exits with 3", async () => {
  expect((await underlay(["diff", "polars.parquet", "absent.parquet"])).code).toBe(3);
});

test("a condition compares the two files' reads", async () => {
  const [sorted, shuffled] = [fixture("samples/sorted"), fixture("samples/shuffled")];
  const query = ["--where", `${sorted.manifest.columns[0]?.path[0]} BETWEEN 430 AND 440`, "--preset", "statistics"];
  const read = (await diff(sorted.path, shuffled.path, ...query)).others.find(({ code }) => code === "read");
  // HEAD, the trailer and the footer, then the chunks of one row group or of all.
  const { columns, row_groups } = sorted.manifest;
  expect(read).toMatchObject({
    a: { requests: 3 + columns.length },
    b: { requests: 3 + columns.length * row_groups.length },
  });
  const { code, stderr } = await underlay(["diff", sorted.path, "polars.parquet", ...query]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("polars.parquet: ") });
});
