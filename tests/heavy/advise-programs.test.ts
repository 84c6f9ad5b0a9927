// The programs that `advise --script` prints, run by the real writers and read by the real engines.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runModule, sharedPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";
import { type Followed, NEAR_ROWS, ONE_RIDER, programFor, type Reading } from "../support/rewrites.ts";
import { type Query, query } from "./recording/engines.ts";

const python = sharedPython();
beforeAll(() => python("rewrites", "tables", scratch), 120_000);

const WRITERS = ["pyarrow", "duckdb", "polars"];
const pathOf = (name: string) => join(scratch, `${name}.parquet`);

async function follow(source: string, writer: string, ...flags: string[]) {
  const program = await programFor(source, writer, ...flags);
  const result = await python<Followed>("rewrites", "follow", program.script, program.out, source);
  expect(Math.abs(result.bytes / program.after.file_bytes! - 1), "the error of the size").toBeLessThan(0.1);
  expect(result.same_rows).toBe(true);
  return { ...program, ...result };
}

describe.each(["rides", "clicks"])("for the size of %s", (table) => {
  test.each(WRITERS)("%s writes the same rows in the promised size", async (writer) => {
    const { out, bytes, before, same_order } = await follow(pathOf(table), writer);
    expect(same_order).toBe(true);
    expect(bytes).toBeLessThan(before.file_bytes!);
    if (writer !== "pyarrow") return;
    expect(bytes).toBeLessThan(1.1 * (await python<number>("rewrites", "smallest", pathOf(table))));
    expect(await python("rewrites", "others_agree", out)).toEqual([true, true]);
  });
});

async function read(engine: string, path: string, asked: Query): Promise<Reading> {
  await using server = await RangeServer.start(path);
  const source = engine === "polars" ? server.url : path;
  const { rows, bytes } = await python<Reading>("rewrites", "read", engine, source, JSON.stringify(asked));
  return { rows, bytes: bytes + server.bytesSent };
}

describe.each([NEAR_ROWS, ONE_RIDER])("for $sql", (asked) => {
  test.each(WRITERS)("%s really reads what was promised of the file that it wrote", async (engine) => {
    const { out, after } = await follow(pathOf("rides"), engine, "--where", asked.sql, "--preset", engine);
    const [was, is] = [await read(engine, pathOf("rides"), asked), await read(engine, out, asked)];
    expect(is.rows).toBe(was.rows);
    expect(is.rows).toBeGreaterThan(0);
    expect(is.bytes).toBeLessThan(was.bytes / 4);
    expect(Math.abs(is.bytes / after.read_bytes! - 1), "the error of the read").toBeLessThan(0.25);
  });
});

test.for<[string, string, Query]>([
  ["duckdb", "prunes nothing for an OR across columns", query("", [["serial", "<", 5000]], [["distance", ">", 9000]])],
  ["duckdb", "rules out the file for an OR that is never true", query("", [["serial", "<", 0]], [["zone", ">", 9000]])],
  ["duckdb", "fetches other columns only where a row passes", ONE_RIDER],
  ["polars", "prunes by a list of INT64", query("", [["serial", "in", [-7, -8]]])],
  ["polars", "does not prune by a categorical", query("", [["half", "=", "first"]])],
  ["pyarrow", "does not prune by a categorical", query("", [["half", "=", "first"]])],
])("%s %s, before the rewrite and after it", async ([engine, , asked]) => {
  const source = pathOf("grouped");
  const { out, before, after } = await follow(source, engine, "--where", asked.sql, "--preset", engine);
  expect(Math.abs((await read(engine, source, asked)).bytes / before.read_bytes! - 1)).toBeLessThan(0.1);
  expect(Math.abs((await read(engine, out, asked)).bytes / after.read_bytes! - 1)).toBeLessThan(0.25);
});

test("DuckDB's Bloom filters are priced with the dictionaries that they need", async () => {
  const query = ["--where", ONE_RIDER.sql, "--preset", "duckdb"];
  const { plan } = await programFor(pathOf("rides"), "duckdb", ...query);
  const unsorted = plan.layouts.filter((each) => !each.sorted && each.row_group_rows === 51_200);
  const real = await python<number>("rewrites", "with_duckdb_filters", pathOf("rides"), "51200");
  const priced = unsorted.find(({ bloom }) => bloom)!.file_bytes;
  expect(priced).toBeGreaterThan(1.2 * unsorted.find(({ bloom }) => !bloom)!.file_bytes);
  expect(Math.abs(priced / real - 1)).toBeLessThan(0.1);
});

test("rows that are nearly sorted need only smaller row groups", async () => {
  const { plan } = await programFor(pathOf("rides"), "pyarrow", "--where", NEAR_ROWS.sql);
  expect(plan).toMatchObject({ sort_by: null, row_group_rows: 51_200 });
});

test("INT96 is named as the reason that nothing is skipped, and no sort is asked for", async () => {
  const where = ["--where", "at < '2024-01-01 06:00:00'"];
  const { stdout } = await underlay(["advise", pathOf("int96"), ...where]);
  expect(stdout).toMatch(/^1\. INT96 timestamps have no usable bounds/);
  expect(stdout).not.toContain("overlapping-ranges");
  const { out } = await follow(pathOf("int96"), "pyarrow", ...where);
  expect((await underlay(["schema", out])).stdout).toMatch(/at +.*TIMESTAMP\(MICROS/);
});

test("numbers stored as text are pointed out apart from the plan", async () => {
  const { stdout } = await underlay(["advise", pathOf("clicks")]);
  expect(stdout).toMatch(/Narrower types.*value of account fits INT64/s);
});

test("a program keeps the settings that it does not change, and never overwrites", async () => {
  const source = fixture("samples/sorted").path;
  const { script, out } = await programFor(source, "pyarrow");
  await python("rewrites", "follow", script, out, source);
  const { stdout } = await underlay(["diff", source, out, "--json"]);
  expect(stdout).not.toMatch(/"code":"(column-\w+|row-groups|sort-order|codec|statistics|page-index|bloom-filter)"/);

  const kept = scratchFile("kept.parquet", "precious");
  expect(() => runModule("tests.cli.inputs.rewrites", "follow", script, kept, source)).toThrow(/exists already/);
  expect(readFileSync(kept, "utf8")).toBe("precious");
});

test.each(WRITERS)("names of columns and files stay text in the program for %s", async (writer) => {
  const { source, where } = await python<{ source: string; where: string }>("rewrites", "odd_names", scratch);
  const { plan } = await follow(source, writer, "--where", where);
  expect(plan.sort_by).toBe(0);
  expect(existsSync(join(scratch, "ran"))).toBe(false);
});

test.each(WRITERS)("%s keeps the key-value metadata, and writes no deltas that pyarrow refuses", async (writer) => {
  await python("rewrites", "hashes", scratch);
  const { out } = await follow(pathOf("hashes"), writer);
  expect(readFileSync(out).includes("afterwards")).toBe(true);
});

test("no program would write an encrypted file's rows in the clear", async () => {
  const { path } = fixture("cases/encrypted-columns");
  const keys = path.replace(".parquet", ".keys.json");
  const { code, stdout, stderr } = await underlay(["advise", path, "--keys", keys, "--script", "pyarrow"]);
  expect({ stdout, stderr }).toEqual({ stdout: "", stderr: expect.stringContaining("encrypted") });
  expect(code).not.toBe(0);
});

test.for([
  ["duckdb", "nanosecond_time", "cannot keep TIME(NANOS"],
  ["duckdb", "two_cases", "would rename"],
  ["polars", "uuid", "cannot keep UUID"],
] as const)("there is no program for %s where it would change the file %s", async ([writer, name, words]) => {
  await python("rewrites", "fragile", scratch);
  const { code, stdout, stderr } = await underlay(["advise", pathOf(name), "--script", writer]);
  expect({ code, stdout, stderr }).toEqual({ code: 4, stdout: "", stderr: expect.stringContaining(words) });
});

test.for(["geometry", "type-enum-bson-interval", "type-temporal"])(
  "a refusal says truly whether pyarrow keeps the types of %s",
  async (name) => {
    const { path } = fixture(`cases/${name}`);
    const { stderr } = await underlay(["advise", path, "--script", "polars"]);
    const { script, out } = await programFor(path, "pyarrow");
    const keepsTypes = await python<boolean>("rewrites", "keeps_types", script, out, path);
    expect(stderr).toContain(keepsTypes ? "pyarrow can." : "pyarrow keeps its bytes, but not the type.");
  },
);

test("the Polars program stops at an INT96 date that it would change, and takes others", async () => {
  await python("rewrites", "fragile", scratch);
  const { script, out } = await programFor(pathOf("far_int96"), "polars");
  expect(() => runModule("tests.cli.inputs.rewrites", "follow", script, out, pathOf("far_int96"))).toThrow(/1677/);
  expect(existsSync(out)).toBe(false);
  const sound = await programFor(pathOf("int96"), "polars");
  expect(await python("rewrites", "follow", sound.script, sound.out, pathOf("int96"))).toMatchObject({
    same_rows: true,
  });
});
