import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { sharedPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";
import { bytesOf, files, pathOf, recover } from "../support/recovery.ts";

const askPython = sharedPython();
const pagesOf = (name: string) => bytesOf(name).subarray(0, files[name]?.at(-1)?.end);

test("pages that fit two assignments are not guessed at", async () => {
  const like = ["--like", pathOf("pair-40000")];
  expect(pagesOf("pair-20000").equals(pagesOf("pair-40000"))).toBe(true);

  const asked = await recover(pagesOf("pair-40000"), ...like);
  expect(asked).toMatchObject({ code: 1, out: null, stderr: expect.stringMatching(/rows 20000.*rows 40000/s) });
  expect(asked.report.candidates).toEqual([
    { row_group_rows: 20_000, row_groups: 2, rows: 40_000, as_in_sibling: false },
    { row_group_rows: 40_000, row_groups: 1, rows: 40_000, as_in_sibling: true },
  ]);
  for (const rows of ["20000", "40000"]) {
    const { out } = await recover(pagesOf("pair-40000"), ...like, "--row-group-rows", rows);
    expect(await askPython("first_rows", pathOf(`pair-${rows}`), out ?? "")).toEqual([40_000]);
  }
  expect(await recover(pagesOf("pair-40000"), ...like, "--row-group-rows", "30,000")).toMatchObject({
    code: 2,
    out: null,
  });
});

test("three pages of one row group are not taken for a smaller one", async () => {
  const cut = bytesOf("pair-40000").subarray(0, (files["pair-40000"]?.[0]?.end ?? 0) - 1);
  expect(await recover(cut, "--like", pathOf("pair-40000"))).toMatchObject({ code: 1, out: null });
});

test("with a footer, a damaged row group is dropped and named", async () => {
  const bytes = bytesOf("pyarrow-v2-nested");
  const [, , third, last] = files["pyarrow-v2-nested"] ?? [];
  bytes.fill(0x55, (last?.end ?? 0) - 3, last?.end);
  const { code, report, out } = await recover(bytes);
  expect([code, report]).toMatchObject([
    0,
    { dropped: [{ row_group: 3, start: third?.end, end: last?.end, reason: expect.stringContaining("CRC-32") }] },
  ]);
  expect(await askPython("first_rows", pathOf("pyarrow-v2-nested"), out ?? "")).toEqual([3 * 2048]);
});

test.each([
  ["pyarrow-v2-flat", "by its checksum"],
  ["pyarrow-flat", "in the codec"],
  ["duckdb-flat", "in the codec"],
])("without a footer, a page of %s that fails %s costs only its row group", async (name) => {
  for (const damaged of [0, 2]) {
    const bytes = pagesOf(name);
    const start = files[name]?.[damaged - 1]?.end ?? 4;
    bytes.fill(0xff, start + 200, start + 210);
    const { report, out, stderr } = await recover(bytes, "--like", pathOf(`${name}.sibling`));
    expect(report.dropped, stderr).toMatchObject([
      { start, end: files[name]?.[damaged]?.end, reason: expect.stringContaining("is damaged") },
    ]);
    expect(await askPython("true_rows", pathOf(name), "--", out ?? "")).toEqual([7000 - 2048]);
  }
});

test("a page that runs into zeros is dropped as suspect, unless forced", async () => {
  const [, second] = files["fastparquet-flat"] ?? [];
  const bytes = bytesOf("fastparquet-flat").fill(0, (second?.end ?? 0) - 100);
  const like = ["--like", pathOf("fastparquet-flat.sibling")];
  const { report } = await recover(bytes, ...like);
  expect(report).toMatchObject({
    row_groups_recovered: 1,
    dropped: [{ suspect: true, reason: expect.stringContaining("runs into zeros") }],
  });
  const forced = await recover(bytes, ...like, "--force");
  expect(forced.report.row_groups_recovered).toBe(2);
  expect(forced.report.unverified.join()).toMatch(/Kept by force.*runs into zeros/);
  expect(forced.report.verified.join()).not.toMatch(/ends where it should/);
});

test("a sibling whose columns have changed places is refused, unless forced", async () => {
  const like = ["--like", pathOf("order-swapped")];
  expect(await recover(pagesOf("order"), ...like)).toMatchObject({
    code: 1,
    out: null,
    stderr: expect.stringMatching(/column amount are more like the sibling's column id.*--force/s),
  });
  const { report } = await recover(pagesOf("order"), ...like, "--force");
  expect(report.unverified.join()).toMatch(/Kept by force.*column amount/);
});

test("a sibling's range index is not copied, and a whole file keeps its own", async () => {
  const withSibling = await recover(pagesOf("order"), "--like", pathOf("order-sibling"));
  const whole = await recover(bytesOf("order").subarray(0, -1));
  expect(await askPython("first_labels", withSibling.out ?? "", whole.out ?? "")).toEqual([0, 500]);
});

test("the report counts the pages that a checksum confirms", async () => {
  const checked = (await recover(bytesOf("pyarrow-v2-flat"))).report;
  expect([checked.pages_with_checksum, checked.unverified]).toEqual([checked.pages, []]);
  // Four row groups of seven columns, with a dictionary for all but the boolean.
  expect((await recover(bytesOf("pyarrow-flat"))).report).toMatchObject({
    pages: 4 * 13,
    pages_with_checksum: 0,
    unverified: [expect.stringContaining("no checksum for 52 of the 52 pages")],
  });
});

test("of joined files with two schemas, each can be recovered, and the other is reported", async () => {
  const [flat, nested] = [bytesOf("duckdb-flat"), bytesOf("polars-nested")];
  const both = Buffer.concat([flat, nested]);
  const first = await recover(both);
  expect(first.report).toMatchObject({
    parts: 2,
    dropped: [
      { start: flat.length, end: both.length, reason: expect.stringContaining("7,000 rows in another schema") },
    ],
  });
  expect(await askPython("first_rows", pathOf("duckdb-flat"), first.out ?? "")).toEqual([7000]);
  const second = await recover(both, "--part", "2");
  expect(await askPython("first_rows", pathOf("polars-nested"), second.out ?? "")).toEqual([7000]);
  expect(await recover(both, "--part", "3")).toMatchObject({ code: 2, out: null });
});

test.each([
  ["no sibling", [], /--like/],
  ["another schema", ["--like", pathOf("pyarrow-nested")], /sibling does not fit/],
  ["another codec", ["--like", pathOf("pyarrow-pages-flat")], /sibling does not fit.*ZSTD/],
  [
    "a sibling that is cut off too",
    ["--like", scratchFile("cut", bytesOf("pyarrow-flat").subarray(0, 999))],
    /sibling.*cut off.*\n$/,
  ],
  ["a sibling that is not Parquet", ["--like", scratchFile("table.csv", "a,b\n1,2\n")], /sibling.*table.csv.*CSV/],
])("with %s, nothing is written", async (_, flags, message) => {
  const outcome = await recover(pagesOf("pyarrow-flat"), ...flags);
  expect(outcome).toMatchObject({ code: 1, out: null, stderr: expect.stringMatching(message) });
});

test("an existing file is never overwritten, and no temporary file stays", async () => {
  const { path } = fixture("samples/tiny");
  const out = scratchFile("taken.parquet", "precious");
  expect((await underlay(["recover", path, out])).code).toBe(2);
  expect(readFileSync(out, "utf8")).toBe("precious");
  expect((await underlay(["recover", path, join(scratch, "absent", "out.parquet")])).code).toBe(3);
  expect((await underlay(["recover", path, pathOf("fresh")])).stdout).toMatch(/^Wrote .*\nNo data was dropped/);
  expect(readdirSync(scratch).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("a remote object is checked, and recovered with a remote sibling", async () => {
  const [, second] = files["pyarrow-pages-flat"] ?? [];
  const whole = bytesOf("pyarrow-pages-flat");
  await using sibling = await RangeServer.start(whole);
  await using cut = await RangeServer.start(whole.subarray(0, (second?.end ?? 0) + 5000));
  expect((await underlay(["check", sibling.url])).code).toBe(0);
  expect(sibling.bytesSent).toBeLessThanOrEqual(whole.length);
  expect((await underlay(["recover", cut.url, pathOf("remote"), "--like", sibling.url])).code).toBe(0);
  expect(await askPython("first_rows", pathOf("pyarrow-pages-flat"), pathOf("remote"))).toEqual([2 * 2048]);
});
