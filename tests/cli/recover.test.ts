import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";

const files = runPython<Record<string, { rows: number; end: number }[]>>("writers", scratch);
const pathOf = (name: string) => join(scratch, `${name}.parquet`);
const bytesOf = (name: string) => readFileSync(pathOf(name));

let serial = 0;
async function recover(bytes: Uint8Array, ...flags: string[]) {
  const out = pathOf(`out-${++serial}`);
  const { code, stdout, stderr } = await underlay([
    "recover",
    scratchFile(`in-${serial}`, bytes),
    out,
    "--json",
    ...flags,
  ]);
  return { code, stderr, report: stdout && JSON.parse(stdout), out: existsSync(out) ? out : null };
}

const writers = Object.entries(files).filter(([name]) => !name.startsWith("pair"));

test.each(writers)("%s, cut off, gives pyarrow every complete row group", async (name, groups) => {
  const whole = bytesOf(name);
  const [first = 0, second = 0, , last = 0] = groups.map(({ end }) => end);
  const cuts = [
    first - 1,
    first,
    Math.floor(first * 1.37),
    second - 1,
    Math.floor(second * 1.3),
    last,
    whole.length - 9,
  ];
  const kept: { out: string; rows: number }[] = [];
  for (const cut of cuts) {
    const complete = groups.filter(({ end }) => end <= cut);
    const rows = complete.reduce((sum, group) => sum + group.rows, 0);
    const { code, report, out, stderr } = await recover(whole.subarray(0, cut), "--like", pathOf(`${name}.sibling`));
    if (rows === 0) {
      expect([code, out, stderr]).toEqual([1, null, expect.stringContaining("nothing to recover")]);
      continue;
    }
    const dropped = cut - (complete.at(-1)?.end ?? 0);
    expect(report, `cut at ${cut}: ${stderr}`).toMatchObject({
      rows_recovered: rows,
      row_groups_recovered: complete.length,
      bytes_dropped: dropped,
    });
    kept.push({ out: out ?? "", rows });
  }
  const outs = kept.map(({ out }) => out);
  expect(runPython("first_rows", pathOf(name), ...outs)).toEqual(kept.map(({ rows }) => rows));
  expect((await underlay(["check", ...outs])).code).toBe(0);
});

test("pages that fit two assignments are not guessed at", async () => {
  const pages = (name: string) => bytesOf(name).subarray(0, files[name]?.at(-1)?.end);
  const like = ["--like", pathOf("pair-40000")];
  expect(pages("pair-20000").equals(pages("pair-40000"))).toBe(true);

  const asked = await recover(pages("pair-40000"), ...like);
  expect(asked).toMatchObject({ code: 1, out: null, stderr: expect.stringMatching(/rows 20000.*rows 40000/s) });
  expect(asked.report.candidates).toEqual([
    { row_group_rows: 20_000, row_groups: 2, rows: 40_000, as_in_sibling: false },
    { row_group_rows: 40_000, row_groups: 1, rows: 40_000, as_in_sibling: true },
  ]);
  for (const rows of ["20000", "40000"]) {
    const { out } = await recover(pages("pair-40000"), ...like, "--row-group-rows", rows);
    expect(runPython("first_rows", pathOf(`pair-${rows}`), out ?? "")).toEqual([40_000]);
  }
  expect(await recover(pages("pair-40000"), ...like, "--row-group-rows", "30,000")).toMatchObject({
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
  expect(runPython("first_rows", pathOf("pyarrow-v2-nested"), out ?? "")).toEqual([3 * 2048]);
});

test("without a footer, the row groups before a damaged page are kept", async () => {
  const [, second] = files["pyarrow-v2-flat"] ?? [];
  const bytes = bytesOf("pyarrow-v2-flat").subarray(0, -20);
  bytes.fill(0x55, (second?.end ?? 0) + 200, (second?.end ?? 0) + 210);
  const { out } = await recover(bytes, "--like", pathOf("pyarrow-v2-flat.sibling"));
  expect(runPython("first_rows", pathOf("pyarrow-v2-flat"), out ?? "")).toEqual([2 * 2048]);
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
  const outcome = await recover(bytesOf("pyarrow-flat").subarray(0, -20), ...flags);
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
  expect(runPython("first_rows", pathOf("pyarrow-pages-flat"), pathOf("remote"))).toEqual([2 * 2048]);
});
