import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { outcomeOf, parseLines, scratch, scratchFile, spawnCommand, underlay } from "../support/command.ts";
import { libraryPath } from "../support/paths.ts";
import { type Written, writeFile, writeFolders } from "../support/tables.ts";

const { openTable }: typeof import("../../lib/node/index.ts") = await import(libraryPath);

let written: Written;
beforeAll(() => {
  written = writeFolders();
});

async function json(...args: string[]) {
  const { code, stdout, stderr } = await underlay([...args, "--json"]);
  return { code, stderr, lines: parseLines(stdout) };
}

const byId = <Row extends { id: number }>(rows: Row[]) => rows.toSorted((a, b) => a.id - b.id);
const parquetFiles = (name: string) =>
  readdirSync(join(scratch, name), { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".parquet"));

test.each(["pyarrow", "duckdb", "polars"])("the partitions that %s writes are typed columns", async (name) => {
  const { code, stderr, lines } = await json("rows", name);
  expect([code, stderr, byId(lines)]).toEqual([0, "", written.rows]);
  expect(await json("check", name, "--strict")).toMatchObject({ code: 0 });

  await using table = await openTable(join(scratch, name));
  for (const [where, ids] of Object.entries(written.matches)) {
    const rows = await table.rows<{ id: bigint }>({ where, columns: "id" }).toArray();
    expect(
      rows.map(({ id }) => Number(id)).sort((a, b) => a - b),
      where,
    ).toEqual(ids);
    expect((await table.scan({ where, run: true })).matches, where).toBe(ids.length);
  }
});

test("files gives the stage that rules out each file, and the funnel adds up", async () => {
  await using table = await openTable(join(scratch, "pyarrow"));
  const lines = table.files({ where: "day = '2024-01-01' AND id = 17", column: "id" });
  const files = await lines.toArray();
  expect(files.map(({ path }) => path).sort()).toEqual(parquetFiles("pyarrow").sort());
  for (const { partition, ruled_out_by, range, why } of files) {
    const holds = range!.min!.number! <= 17 && range!.max!.number! >= 17;
    expect(ruled_out_by).toBe(partition.day !== "2024-01-01" ? "partition" : holds ? null : "footer");
    expect(why ?? "id = 17").toContain(ruled_out_by === "partition" ? `day=${partition.day}` : "id = 17");
  }
  const kept = files.filter((file) => file.kept);
  expect(lines.summary.funnel.map(({ files, rows }) => [files, rows])).toEqual([
    [45, 60],
    [15, 20],
    [kept.length, kept.reduce((sum, { rows }) => sum + rows!, 0)],
  ]);
  expect(lines.summary.accepted).toMatchObject([{ min: { text: "17" }, max: { text: "17" } }]);
});

test("a glob chooses among partitions, and a partition's own folder lacks its column", async () => {
  const { lines } = await json("rows", "pyarrow/day=2024-01-0[23]/*/month=11");
  expect(byId(lines)).toEqual(written.rows.filter(({ day, month }) => day !== "2024-01-01" && month === 11));
  expect(Object.keys((await json("rows", "pyarrow/day=2024-01-02")).lines[0])).toEqual(["id", "region", "month"]);
  expect(await json("rows", "pyarrow/*.orc")).toMatchObject({ code: 3, stderr: expect.stringContaining("matches no") });
});

test("an offset and a limit count across files, with a condition too", async () => {
  await using table = await openTable(join(scratch, "duckdb"));
  for (const where of [undefined, "id >= 7"]) {
    const all = await table.rows({ where }).toArray();
    for (const [offset, limit] of [
      [0, 0],
      [1, 1],
      [3, 11],
      [50, 99],
      [99, 1],
    ] as const)
      expect(await table.rows({ where, offset, limit }).toArray()).toEqual(all.slice(offset, offset + limit));
  }
});

test("a column or a field that only some files have is null in the others", async () => {
  const [schema] = (await json("schema", "evolved")).lines;
  expect(schema).toMatchObject({
    num_rows: 8,
    files: 4,
    schemas: [{ files: 3 }, { example: "evolved/part-3.parquet" }],
  });
  expect(schema.columns.map(({ name, files }: never) => [name, files])).toEqual([
    ["id", 4],
    ["point.x", 4],
    ["point.y", 1],
    ["fee", 1],
  ]);
  expect(schema.schemas[1].differences.map(({ kind }: never) => kind).sort()).toEqual(["added", "added", "order"]);
  expect((await json("rows", "evolved", "--columns", "point.y,fee", "--where", "id > 3")).lines).toEqual([
    { point: { y: null }, fee: null },
    { point: null, fee: null },
    { point: { y: 1.5 }, fee: 1 },
    { point: null, fee: null },
  ]);
  expect((await json("rows", "evolved", "--where", "fee IS NULL")).lines).toHaveLength(7);
  expect(await json("rows", "evolved", "--where", "fe > 1")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("did you mean fee"),
  });
  expect(await json("check", "evolved", "--strict")).toMatchObject({ code: 0, lines: [] });
});

test("conflicting schemas fail a table, and unrelated files only with --table", async () => {
  const conflicts = (folder: string) =>
    [
      ["2", "STRING"],
      ["3", "INT32"],
    ].map(([number, actual]) => ({
      source: `${folder}/part-${number}.parquet`,
      code: "schema-conflict",
      column: "id",
      expected: "INT64",
      actual,
    }));
  expect(await json("check", "conflict")).toMatchObject({ code: 1, lines: conflicts("conflict") });
  expect(await json("check", "unrelated")).toMatchObject({ code: 0, lines: [] });
  expect(await json("check", "unrelated", "--table")).toMatchObject({ code: 1, lines: conflicts("unrelated") });

  const list = parquetFiles("unrelated")
    .sort()
    .map((path) => `unrelated/${path}`);
  const fromWindows = scratchFile("list.txt", Buffer.from(`\ufeff${list.join("\r\n")}\r\n\r\n`, "utf16le"));
  expect(await json("check", "--files-from", fromWindows, "--table")).toMatchObject({
    code: 1,
    lines: conflicts("unrelated"),
  });
  const child = spawnCommand(["check", "--files-from", "-", "--quiet"]);
  child.stdin.end([...list, "gone.parquet"].join("\n"));
  expect(await outcomeOf(child)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^\n5 files: 4 passed, 0 failed, 1 not wholly checked/),
    stderr: expect.stringContaining("gone.parquet: no such file"),
  });
});

test("a condition is not guessed at in a file whose type it does not fit", async () => {
  const { code, stderr, lines } = await json("rows", "conflict", "--where", "id > 3");
  expect([code, lines]).toEqual([1, [{ id: 4 }, { id: 7 }, { id: 8 }]]);
  expect(stderr).toMatch(/part-2.parquet: the file stores id as STRING.*incomplete/s);
});

test("check finds a row outside its partition, and a file outside any", async () => {
  expect(await json("check", "misplaced")).toMatchObject({
    code: 1,
    lines: [
      {
        source: "misplaced/day=2/a.parquet",
        code: "false-partition-value",
        expected: "day=2",
        actual: "3",
        rows: { start: 1, end: 2 },
      },
      { source: "misplaced/stray.parquet", code: "uneven-partitions" },
    ],
  });
});

test("one unreadable file is named, and stops nothing else", async () => {
  cpSync(join(scratch, "evolved"), join(scratch, "cut"), { recursive: true });
  truncateSync(join(scratch, "cut/part-1.parquet"), 100);
  for (const command of [["rows"], ["schema"], ["files"], ["sizes"], ["scan", "--run"]]) {
    const { code, stderr, lines } = await json(...command, "cut");
    expect([code, stderr], command[0]).toEqual([
      1,
      expect.stringMatching(/cut\/part-1.parquet.*totals are incomplete/s),
    ]);
    if (command[0] === "rows") expect(lines.map(({ id }) => id)).toEqual([0, 1, 4, 5, 6, 7]);
    if (command[0] === "scan") expect(lines[0].matches).toBe(6);
  }
});

test("sizes add up to the files, and a scan's requests are each file's own on shared lanes", async () => {
  const paths = parquetFiles("evolved").map((path) => `evolved/${path}`);
  const total = paths.reduce((sum, path) => sum + statSync(join(scratch, path)).size, 0);
  for (const flags of [[], ["--pages"]])
    expect((await json("sizes", "evolved", ...flags)).lines.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(total);

  const flags = ["--columns", "id", "--size", "known", "--connections", "3"];
  const [{ requests, elapsed_us }] = (await json("scan", "evolved", ...flags)).lines;
  const [alone] = (await json("scan", paths[1]!, ...flags)).lines;
  const spans = (list: { start: number; end: number }[]) => list.map(({ start, end }) => [start, end]);
  expect(spans(requests.filter(({ source }: never) => source === paths[1]))).toEqual(spans(alone.requests));
  // One listing, and then three rounds of four requests, each of which takes two turns on three lanes.
  expect(Math.round(elapsed_us / 20_000)).toBe(7);
});

test("advice prices small files and too many partitions, and has none for a few files", async () => {
  const { lines } = await json("advise", "pyarrow");
  expect(lines).toMatchObject([
    { code: "over-partitioned", estimates: [{ measure: "requests", before: 90, after: 2 }, {}] },
  ]);
  const content = readFileSync(join(scratch, "loose/0.parquet"));
  for (let number = 0; number < 20; number++) writeFile(`small/${number}.parquet`, content);
  expect((await json("advise", "small")).lines).toMatchObject([
    { code: "small-files", estimates: [{ before: 40, after: 2 }, {}] },
  ]);
  expect((await json("advise", "evolved")).lines).toEqual([]);
});

test("a sample says that it is one", async () => {
  const { stderr, lines } = await json("files", "pyarrow", "--sample", "3");
  expect(lines.map(({ partition }) => partition.day)).toEqual(["2024-01-01", "2024-01-02", "2024-01-03"]);
  expect(stderr).toContain("a sample of 3 of the table's 45 files");
});

test("a check on workers gives what one thread does", async () => {
  const content = readFileSync(join(scratch, "loose/0.parquet"));
  // Bytes that nothing refers to make the files large enough for workers, and give each a finding.
  const padded = Buffer.concat([
    content.subarray(0, -8 - content.readInt32LE(content.length - 8)),
    Buffer.alloc(3e6),
    content.subarray(-8 - content.readInt32LE(content.length - 8)),
  ]);
  for (let number = 0; number < 7; number++)
    writeFile(`padded/${number}.parquet`, number === 4 ? padded.subarray(0, -1) : padded);
  const [one, three] = await Promise.all(["1", "3"].map((jobs) => json("check", "padded", "--jobs", jobs)));
  expect(one!.lines).toContainEqual(expect.objectContaining({ source: "padded/4.parquet", severity: "error" }));
  expect(three).toEqual(one);
});
