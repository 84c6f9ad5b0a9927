import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import type { Finding } from "../../lib/protocol.ts";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture, fixtures } from "../support/manifests.ts";
import { projectRoot } from "../support/paths.ts";
import { runPython } from "../support/python.ts";

async function check(...args: string[]) {
  const { code, stdout, stderr } = await underlay(["check", ...args, "--json"]);
  return { code, stderr, findings: parseLines<Required<Finding>>(stdout) };
}

function folder(name: string): string {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

/** The sample with checksums, and a bit flipped in the last page of its second column. */
function flipped() {
  const { path, manifest } = fixture("samples/pages-v2");
  const bytes = readFileSync(path);
  const next = manifest.row_groups[0]?.chunks[2];
  const offset = (next?.dictionary_page_offset ?? next?.data_page_offset ?? 0) - 1;
  bytes[offset] = (bytes[offset] ?? 0) ^ 4;
  return { path: scratchFile("flipped.parquet", bytes), offset, manifest };
}

test("the fixtures have no errors or warnings but those that they were made with", async () => {
  const { findings } = await check(...fixtures("ordinary", "flawed", "summary").map(({ path }) => path));
  const grave = findings.filter(({ severity }) => severity !== "note");
  expect([
    ...new Set(grave.map(({ source, severity, code }) => `${basename(source, ".parquet")}: ${severity} ${code}`)),
  ]).toEqual([
    "false-null-page: warning nan-bound",
    "false-null-page: error false-null-page",
    "inflated-null-count: error false-null-count",
    "legacy-maps-irregular: warning irregular-nesting",
    "legacy-signed-bounds: warning unreliable-bounds",
    "legacy-understated-chunk: warning understated-chunk",
    "old-arrow-category-bounds: error false-bounds",
    "old-arrow-decimal-bounds: error false-bounds",
    "old-arrow-null-count: error false-null-count",
    "old-arrow-v2-rows: warning miscounted-page",
    "pruning-category-bounds: error false-bounds",
    "pruning-decimal-bounds: error false-bounds",
    "pruning-int128-bounds: error false-bounds",
    "pruning-polars: error false-null-count",
    "pruning-polars: warning inflated-null-count",
    "pruning-polars: warning nan-bound",
    "pruning-polars: error false-null-page",
    "pruning-polars: error false-bounds",
    "pruning-unsigned-bounds: error false-bounds",
    "type-bytes: error invalid-utf8",
    "unsigned-old-bounds: warning unreliable-bounds",
  ]);
});

test("files from pyarrow, DuckDB, Polars and fastparquet pass", async () => {
  runPython("writers", folder("healthy"));
  const written = readdirSync(folder("healthy")).length;
  expect(written).toBeGreaterThan(20);
  const { code, stdout } = await underlay(["check", folder("healthy")]);
  expect([code, stdout]).toEqual([0, expect.stringContaining(`${written} passed, 0 failed`)]);
});

test("each broken rule gives its one error, at the node that is to blame", async () => {
  const expected = runPython<{ source: string }[]>("lies", folder("lies"));
  const { code, findings } = await check(folder("lies"));
  const isGrave = ({ severity, code }: Finding) => severity === "error" || code === "false-unencoded-size";
  const errorsOf = (source: string) => {
    const errors = findings.filter((finding) => finding.source === source && isGrave(finding));
    return [...new Map(errors.map(({ code, path }) => [code + path, { code, path }])).values()];
  };
  expect(expected.map(({ source }) => ({ source, errors: errorsOf(source) }))).toEqual(expected);
  expect(code).toBe(1);
});

test("a finding gives the planted value and the true one, in a measure that the docs list for its code", async () => {
  const planted = runPython<Required<Finding>[]>("discrepancies", folder("discrepancies"));
  const { findings } = await check(folder("discrepancies"));
  const firstLike = ({ source, code }: Finding) =>
    findings.find((each) => each.source === source && each.code === code);
  expect(planted.map(firstLike)).toMatchObject(planted);

  const section = readFileSync(join(projectRoot, "docs/findings.md"), "utf8").split("## Expected and actual")[1]!;
  const rows = section.split("\n## ")[0]!.split("\n");
  for (const { code, measure, expected, actual } of findings) {
    if (measure === null) expect([expected, actual]).toEqual([null, null]);
    else expect(rows).toContainEqual(expect.stringMatching(`^\\|[^|]*\`${code}\`[^|]*\\|[^|]*\`${measure}\``));
  }
});

test.each(fixtures("encrypted"))("$name passes with its keys, and exits 4 without", async ({ path, keysPath }) => {
  const [locked, unlocked] = await Promise.all([check(path), check(path, "--keys", keysPath, "--strict")]);
  expect(unlocked).toMatchObject({ code: 0, stderr: "" });
  expect(locked).toEqual({ code: 4, findings: [], stderr: expect.stringMatching(/key/) });
});

test("a flipped bit is placed by column, rows and bytes", async () => {
  const { path, offset, manifest } = flipped();
  const { code, findings } = await check(path);
  const column = manifest.columns[1]?.path.join(".");
  expect([code, findings]).toMatchObject([
    1,
    [
      {
        source: path,
        severity: "error",
        code: "checksum-mismatch",
        column,
        end: offset + 1,
        rows: { end: manifest.row_groups[0]?.num_rows },
      },
    ],
  ]);
  expect((await underlay(["check", path])).stdout).toMatch(
    /1 error\n {2}error checksum-mismatch .*CRC-32.*\n.*row group 0/,
  );
  expect((await check(path, "--footer-only")).code).toBe(0);
});

test("warnings fail only under --strict, and a codec that is lacking exits 4", async () => {
  const { path } = fixture("cases/legacy-understated-chunk");
  const outcomes = await Promise.all([check(path), check(path, "--strict"), check(fixture("cases/codec-lzo").path)]);
  expect(outcomes.map(({ code }) => code)).toEqual([0, 1, 4]);
});

test("a folder is searched for Parquet files, and one bad source does not stop the rest", async () => {
  const table = folder("table");
  copyFileSync(flipped().path, join(folder("table/_day=1"), "000000_0"));
  for (const name of ["_SUCCESS", ".part-0.parquet.crc", "README.md", "empty.parquet"])
    writeFileSync(join(table, name), "");
  const { code, findings, stderr } = await check("absent.parquet", table);
  expect(findings.map(({ source, code }) => [basename(source), code])).toEqual([
    ["000000_0", "checksum-mismatch"],
    ["empty.parquet", "not-parquet"],
    ["empty.parquet", "uneven-partitions"],
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("absent.parquet: no such file")]);
  expect((await check(folder("nothing"))).code).toBe(3);
});

test("an all-clear says what it rests on, from the file itself", async () => {
  const expected = runPython<{ source: string; pages: number }[]>("all_clear", folder("all-clear"));
  const [plain, checksummed] = await Promise.all(expected.map(({ source }) => underlay(["check", source])));
  expect(plain?.stdout).toMatch(/Checked: .*every page of 2 column chunks decodes; the statistics of 1 chunk against/);
  expect(plain?.stdout).toContain("Not checked: no page has a checksum, so a changed value can go unnoticed.");
  expect(checksummed?.stdout).toContain(
    `the checksums of ${expected[1]?.pages} pages; the statistics of 1 chunk and 2 page indexes against`,
  );
  expect(checksummed?.stdout).not.toContain("Not checked");
  expect((await underlay(["check", folder("all-clear")])).stdout).toContain("6 of 12 pages have no checksum");
  expect((await underlay(["check", folder("all-clear"), "--footer-only"])).stdout).toContain("no page was read");
  expect((await underlay(["pages", expected[0]!.source])).stdout).toContain("6 pages; no page has a checksum");
});
