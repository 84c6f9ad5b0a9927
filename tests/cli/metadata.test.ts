// meta, chunks, rows --csv, diff --schema-only, nested sizes and check --for, against pyarrow and Python's csv.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";

const truth = runPython<{
  created_by: string;
  keys: Record<string, string>;
  chunks: object[];
  texts: (string | null)[];
}>("everyday", scratch);
const run = (line: string, ...more: string[]) => underlay([...line.split(" "), ...more]);

async function records(line: string, ...more: string[]): Promise<string[][]> {
  const { stdout, code } = await run(line, ...more);
  expect(code).toBe(0);
  return runPython("read_csv", scratchFile("out.csv", stdout));
}

test("meta --json has the footer's facts and every value whole", async () => {
  const { stdout } = await run("meta described.parquet --json");
  const sorted_by = [{ column: "id", descending: true, nulls_first: false }];
  expect(JSON.parse(stdout)).toMatchObject({
    created_by: truth.created_by,
    num_rows: 4,
    row_groups: 2,
    groups: [
      { num_rows: 2, sorted_by },
      { num_rows: 2, sorted_by },
    ],
    key_value_metadata: truth.keys,
  });
  expect(stdout).not.toContain("\u202e");
});

test("meta lays out JSON with all its digits, and decodes the Arrow schema", async () => {
  const { stdout } = await run("meta described.parquet");
  expect(stdout).toMatch(/id descending.*\n {4}"id": 9223372036854775809,\n/s);
  expect(stdout).toMatch(/took: Duration<MILLISECOND>\n {2}at: Timestamp<MILLISECOND, Europe\/Stockholm>/);
  expect(stdout).not.toContain(truth.keys["ARROW:schema"]!.slice(0, 20));
});

test("meta --key prints one value as stored, and names the keys if there is no such one", async () => {
  expect((await run("meta described.parquet --key GEO")).stdout).toBe(`${truth.keys.geo}\n`);
  expect(await run("meta described.parquet --key pandas")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("geo"),
  });
});

test.for(["meta awkward", "chunks awkward", "diff awkward awkward --schema-only"])(
  "%s says that it takes one file",
  async (line) => {
    expect(await run(line)).toMatchObject({ stdout: "", stderr: expect.stringContaining("takes one Parquet file") });
  },
);

test("chunks says what pyarrow does, with bounds as values", async () => {
  const { stdout } = await run("chunks described.parquet --json");
  expect(parseLines(stdout)).toMatchObject(truth.chunks);
  expect(stdout).toContain('"min":4611686018427387906,"max":4611686018427387907');
  expect(parseLines((await run("chunks described.parquet at --row-group 1 --json")).stdout)).toMatchObject([
    { row_group: 1, column: 3, min: "2024-07-01T10:00:00.000Z", max: "2024-12-01T11:00:00.000Z" },
  ]);
  expect((await run("chunks described.parquet kind")).stdout).toMatch(/\n +1 +kind +a +b +0 +2 +SNAPPY/);
});

test("chunks --dictionary lists each chunk's entries in their order", async () => {
  const entries = parseLines((await run("chunks described.parquet kind --dictionary --json")).stdout);
  expect(entries.map(({ row_group, index, value }) => [row_group, index, value])).toEqual([
    [0, 0, "b"],
    [1, 0, "a"],
    [1, 1, "b"],
  ]);
});

test("rows shows durations and time zones as the Arrow schema means them, but not in JSON", async () => {
  expect((await run("rows described.parquet")).stdout).toMatch(
    /00:00:01\.500 +2024-01-01T12:00:00\.000\+01:00\n.* 1d 01:01:01\.001 +2024-04-01T12:00:00\.000\+02:00\n.*-00:00:00\.001/,
  );
  expect(parseLines((await run("rows described.parquet --json")).stdout)[0]).toMatchObject({
    took: 1500,
    at: "2024-01-01T11:00:00.000Z",
  });
});

test("rows --csv reads back, and tells a null from an empty string", async () => {
  const [header, ...rows] = await records("rows awkward.parquet --csv");
  expect(header).toEqual(["text", "=name, odd", "list", "price"]);
  expect(rows.map(([text, number, list, price]) => [text, number, JSON.parse(list!), price])).toEqual(
    truth.texts.map((text, at) => [text ?? "", String(at - 5), [text], "-12.50"]),
  );
  expect((await run("rows awkward.parquet --csv --columns text,price --offset 1 -n 2")).stdout).toBe(
    'text,price\r\n"",-12.50\r\n,-12.50\r\n',
  );
});

test("--guard-formulas keeps formulas as text, and leaves numbers", async () => {
  const [header, ...rows] = await records("rows awkward.parquet --csv --guard-formulas");
  expect(header![1]).toBe("'=name, odd");
  expect(rows.map(([text]) => text)).toEqual(
    truth.texts.map((text) => (text === "=1+1" || text === "@x" ? `'${text}` : (text ?? ""))),
  );
  expect(rows[0]).toEqual(["plain", "-5", '["plain"]', "-12.50"]);
});

test("a table's CSV has one header, and its window counts records rather than lines", async () => {
  const rows = await records("rows awkward --csv --columns text,price --offset 6 --limit 12", "--where", "price < 0");
  expect(rows.map(([text]) => text)).toEqual([
    "text",
    ...[...truth.texts, ...truth.texts].slice(6, 18).map((text) => text ?? ""),
  ]);
});

test.for(["--csv --json", "--guard-formulas", "--csv --where text=", "--csv --columns nope"])(
  "rows %s prints nothing",
  async (flags) => {
    expect(await run(`rows awkward.parquet ${flags}`)).toMatchObject({ code: 2, stdout: "" });
  },
);

test("JSON in a pipe has no direction or C1 control", async () => {
  const { stdout } = await run("rows awkward.parquet --json");
  expect(stdout).toContain("é\\u202e\\u0085😀");
  expect(parseLines(stdout).map(({ text }) => text)).toEqual(truth.texts);
});

test("diff --schema-only ignores everything else", async () => {
  expect(await run("diff described.parquet same-schema.parquet --schema-only --json")).toMatchObject({
    code: 0,
    stdout: "",
  });
  expect(await run("diff described.parquet same-schema.parquet --schema-only")).toMatchObject({ code: 0 });
  const { code, stdout } = await run("diff described.parquet required.parquet --schema-only --json");
  expect([code, parseLines(stdout)]).toMatchObject([1, [{ code: "column-type", column: "id" }]]);
});

test("sizes ranks a struct by its total", async () => {
  expect((await run("sizes struct.parquet")).stdout).toMatch(
    /\n"s\.t" \(4 columns\) .* 7\d\.\d%.*\n {2}"s\.t"\.[a-d] .*\nflat /s,
  );
});

test("another reader's refusal is a note, and an error under --for, in a file or a folder", async () => {
  mkdirSync(join(scratch, "lake"));
  copyFileSync(fixture("cases/codec-brotli-v1").path, join(scratch, "lake/a.parquet"));
  for (const source of ["lake/a.parquet", "lake"]) {
    const plain = await run(`check ${source} --strict`);
    expect(plain.code).toBe(0);
    expect(plain.stdout).toMatch(
      /Spark [\d.]+ +refuses it\n +pyarrow [\d.]+ +no known obstacle.*BrotliCodec.*Way out/s,
    );
    expect((await run(`check ${source} --for duckdb,polars`)).code).toBe(0);
    const { code, stdout } = await run(`check ${source} --json --for`, "Polars, Spark");
    expect([code, parseLines(stdout)[0]]).toMatchObject([
      1,
      { severity: "error", code: "brotli-codec", readers: [{ reader: "spark" }] },
    ]);
  }
  expect(await run("check lake --for ,")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No reader is named"),
  });
  expect(await run("check lake --for hive")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("spark, pyarrow"),
  });
});
