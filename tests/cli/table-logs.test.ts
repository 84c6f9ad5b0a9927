// tests/heavy/tables.test.ts compares healthy tables with their real engines. These logs are false, damaged or unusual.
import { readFileSync, renameSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLines, scratch, underlay } from "../support/command.ts";
import {
  deltaField,
  ICEBERG_FIELDS,
  ICEBERG_LOCATION,
  writeDelta,
  writeFile,
  writeIceberg,
} from "../support/tables.ts";

async function json(...args: string[]) {
  const { code, stdout, stderr } = await underlay([...args, "--json"]);
  return { code, stderr, lines: parseLines(stdout) };
}

const ids = async (...args: string[]) => (await json("rows", ...args)).lines.map(({ id }) => id);
const refused = (code: number, words: string) => ({ code, lines: [], stderr: expect.stringContaining(words) });
const commit = (version: number) => `_delta_log/${String(version).padStart(20, "0")}.json`;

test("only live files count, in the table, at a version, and through a glob or the folder above", async () => {
  const table = writeDelta("above/live", (add) => [[add(0), add(1)], [{ remove: { path: "0.parquet" } }]]);
  expect(await ids(table)).toEqual([10, 11]);
  expect(await ids(table, "--at-version", "0")).toEqual([0, 1, 10, 11]);
  expect(await ids(`${table}/*.parquet`)).toEqual([10, 11]);
  expect(await json("rows", "above")).toEqual(refused(4, "above/live is a Delta table"));
  expect((await underlay(["check", "above"])).stdout).toMatch(/Not checked:.*the logs of the tables inside/s);
  expect(await json("rows", `${table}/x*`)).toEqual(refused(3, "matches no live file"));
  expect(await json("rows", table, "--at-version", "2")).toEqual(refused(2, "its latest is 1"));
  expect(await json("check", table)).toMatchObject({
    code: 0,
    lines: [{ source: `${table}/2.parquet`, code: "orphan-file" }],
  });
});

test("the log's statistics rule a file out without its being opened", async () => {
  const table = writeDelta("pruned", (add) => [[add(0), add(1)]]);
  rmSync(join(scratch, table, "0.parquet"));
  expect(await json("files", table, "--where", "id > 5")).toMatchObject({
    code: 0,
    lines: [{ kept: false, rows: 2, why: "id > 5: by the log, its maximum is too low (0 to 1)" }, { kept: true }],
  });
  expect(await json("rows", table, "--where", "id > 5")).toMatchObject({ code: 0, lines: [{ id: 10 }, { id: 11 }] });
  expect(await json("rows", table, "--where", "id > 5", "--prune", "none")).toMatchObject({ code: 3, lines: [{}, {}] });
  expect((await json("check", table, "--quiet")).lines).toMatchObject([{ code: "missing-file", severity: "error" }]);
});

test("check names each thing that the log gets wrong", async () => {
  const stats = { numRecords: 3, minValues: { id: 11 }, maxValues: { seen: "2024-01-01" }, nullCount: { ratio: 0 } };
  const table = writeDelta("false", (add) => [[add(0, { size: 5 }), add(1, { stats: JSON.stringify(stats) }), add(2)]]);
  const { code, lines } = await json("check", table);
  expect(code).toBe(1);
  expect(lines.map((line) => [line.source.at(-9), line.code, line.measure, line.expected, line.actual])).toEqual([
    ["0", "wrong-file-size", "bytes", 5, readFileSync(join(scratch, table, "0.parquet")).length],
    ["1", "false-log-statistics", "rows", 3, 2],
    ["1", "false-log-statistics", "min", "11", "10"],
    ["1", "false-log-statistics", "nulls", 0, "null"],
    ["1", "false-log-statistics", "max", "2024-01-01", "2024-01-02"],
  ]);

  const partitioned = writeDelta(
    "partitioned",
    (add) => [["2024-01-01", "2024-01-09", "soon"].map((seen, number) => add(number, { partitionValues: { seen } }))],
    { partitionColumns: ["seen"] },
  );
  expect((await json("check", partitioned)).lines.map((line) => line.code)).toEqual([
    "false-partition-value",
    "bad-partition-value",
  ]);
  expect(await json("rows", partitioned)).toMatchObject({ code: 1, lines: [{}, {}, { seen: "2024-01-09" }, {}] });
});

test("a widened column has the table's type, in values and in conditions", async () => {
  const fields = [
    deltaField("id", "decimal(12,2)"),
    deltaField("ratio", "double"),
    deltaField("seen", "timestamp_ntz"),
  ];
  const table = writeDelta("widened", (add) => [[add(1)]], { fields });
  const row = { id: "10.00", ratio: Math.fround(0.1), seen: "2024-01-02T00:00:00.000000" };
  expect((await json("rows", table, "--where", "ratio > 0.1 AND id < 10.5")).lines).toEqual([row]);
  expect(await ids(table, "--where", "ratio = 0.1 OR seen > '2024-01-02 00:00:01'")).toEqual([]);
  expect(await json("check", table, "--quiet")).toMatchObject({ code: 0, lines: [] });
});

test("deletion vectors and unknown features refuse rows and matches, and nothing else", async () => {
  const deletionVector = { storageType: "i", pathOrInlineDv: "x", sizeInBytes: 1, cardinality: 1 };
  const protocol = { minReaderVersion: 3, readerFeatures: ["deletionVectors"] };
  const table = writeDelta(
    "vectors",
    (add) => [
      [add(0), add(1)],
      [add(1, { deletionVector }), { remove: { path: "1.parquet" } }],
    ],
    { protocol },
  );
  expect(await json("rows", table)).toEqual(refused(4, "deletion vectors"));
  expect(await json("scan", table, "--run")).toEqual(refused(4, "deletion vectors"));
  expect(await ids(table, "--where", "id < 5")).toEqual([0, 1]);
  expect((await json("schema", table)).lines).toMatchObject([{ num_rows: 3, deleted_rows: 1, files: 2 }]);
  expect(await json("scan", table)).toMatchObject({ code: 0 });

  const future = writeDelta("future", (add) => [[add(0)]], { protocol: { ...protocol, readerFeatures: ["teleport"] } });
  expect(await json("rows", future)).toEqual(refused(4, "teleport"));
  expect(await json("files", future)).toMatchObject({ code: 0, lines: [{ rows: 2 }] });
});

test("a damaged log is refused by name, and is a finding", async () => {
  const commits = (add: (number: number) => object) => [[add(0)], [add(1)], [add(2)]];
  rmSync(join(scratch, writeDelta("gap", commits), commit(1)));
  truncateSync(join(scratch, writeDelta("cut", commits), commit(2)), 30);
  writeFile(`${writeDelta("empty", commits)}/${commit(2)}`, "");
  truncateSync(join(scratch, await writeIceberg("manifest", [[0]]), "metadata/m0.avro"), 700);
  for (const [table, words] of [
    ["gap", "lacks the commit 1"],
    ["cut", commit(2)],
    ["empty", "it is empty"],
    ["manifest", "m0.avro"],
  ] as const) {
    expect(await json("rows", table)).toEqual(refused(1, words));
    expect(await json("check", table)).toMatchObject({ code: 1, lines: [{ code: "bad-log" }] });
  }
});

test("a path that climbs out of the table is not followed", async () => {
  const table = writeDelta("climbing", (add) => [[add(0, { path: "../loose/0.parquet" }), add(1)]]);
  expect(await json("rows", table)).toMatchObject({
    code: 3,
    lines: [{ id: 10 }, { id: 11 }],
    stderr: expect.stringContaining("outside"),
  });
});

test("Iceberg's deletes refuse the files that they apply to, by their sequence numbers", async () => {
  const vector = { content: 1, file_format: "PUFFIN", referenced_data_file: `${ICEBERG_LOCATION}/1.parquet` };
  for (const [name, deletes, words, deleted] of [
    ["position", { content: 1 }, "position delete files", [null, null, 0]],
    ["equality", { content: 2 }, "equality delete files", [null, 0, 0]],
    ["puffin", vector, "deletion vectors", [0, 1, 0]],
  ] as const) {
    const table = await writeIceberg(name, [[0], [1, deletes], [2]]);
    expect(await json("rows", table)).toEqual(refused(4, words));
    expect((await json("files", table)).lines.map(({ deleted_rows }) => deleted_rows)).toEqual(deleted);
  }
});

test("Iceberg's columns go by id, and one that is added later has its default", async () => {
  const [id, ratio] = ICEBERG_FIELDS;
  const added = { id: 4, name: "seen", type: "string", required: true, "initial-default": "never" };
  const table = await writeIceberg("swapped", [[1]], [{ ...ratio, name: "id" }, { ...id, name: "ratio" }, added]);
  const metadata = `${table}/metadata/v1.metadata.json`;
  expect((await json("rows", metadata, "--where", "ratio = 10 AND seen = 'never'")).lines).toEqual([
    { id: 0.1, ratio: 10, seen: "never" },
  ]);
  const columns = (await json("sizes", table)).lines.map(({ column }) => column);
  expect([...new Set(columns)]).toEqual(["id", "ratio", "seen (dropped)", null]);

  writeFile(`${table}/metadata/00001-other.metadata.json`, readFileSync(join(scratch, metadata)));
  expect(await json("rows", table)).toEqual(refused(2, "Only the table's catalog can say"));
});

test("an Iceberg table opens that was written at a relative location", async () => {
  expect(await ids(await writeIceberg("relative", [[2]], ICEBERG_FIELDS, "./warehouse/db/table"))).toEqual([20, 21]);
});

test("a link to a partition gives only its live rows", async () => {
  const inPartition = (number: number) => ({ path: `k=1/${number}.parquet` });
  const table = writeDelta("linked", (add) => [
    [add(0, inPartition(0)), add(1, inPartition(1))],
    [{ remove: inPartition(0) }],
  ]);
  for (const name of ["0.parquet", "1.parquet"])
    writeFile(`${table}/k=1/${name}`, readFileSync(join(scratch, table, name)));
  symlinkSync(join(scratch, table, "k=1"), join(scratch, "link"));
  expect(await ids("link")).toEqual([10, 11]);
  expect(await ids("link/*.parquet")).toEqual([10, 11]);
});

test("an Iceberg table that was dropped does not pass for the one created after it", async () => {
  const table = await writeIceberg("dropped", [[2]]);
  const first = join(scratch, table, "metadata/v1.metadata.json");
  const metadata = JSON.parse(readFileSync(first, "utf8"));
  renameSync(first, `${first}.unused`);
  const write = (name: string, uuid: string, time: number) =>
    writeFile(
      `${table}/metadata/${name}.metadata.json`,
      JSON.stringify({ ...metadata, "table-uuid": uuid, "last-updated-ms": time }),
    );
  write("00007-a", "a", 2000);
  write("00000-b", "b", 1000);
  expect(await ids(table)).toEqual([20, 21]);
  write("00000-b", "b", 3000);
  expect(await json("rows", table)).toEqual(refused(2, "begins a later table"));
});

test("a list of files may have each in quotes", async () => {
  const table = writeDelta("listed", () => [[]]);
  writeFile("quoted.txt", `"${table}/0.parquet"\r\n  '${table}/1.parquet' \r\n`);
  const { code, stdout } = await underlay(["check", "--files-from", "quoted.txt", "--quiet"]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("2 files: 2 passed")]);
});
