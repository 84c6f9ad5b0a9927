import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BlobSource } from "../../lib/blob-source.ts";
import { Session } from "../../lib/engine/session.ts";
import type { Fault, Finding, ParamsOf } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { loadEngine } from "../support/core.ts";
import { runPython } from "../support/python.ts";
import { scan } from "./support.ts";

type Row = Record<string, unknown>;
const made = runPython<{
  rows: Row[];
  indexes: Record<string, { path: string; rows: Row[]; where: string; ids: number[] }>;
  counts: Record<string, string>;
  damage: Record<string, { path: string; field: string; lost: number[] }>;
  narrow: { path: string; rows: Record<string, number>[] };
  wide: { path: string; moments: string[] };
  honest: string;
  large: string;
}>("false_metadata", scratch);
const core = await loadEngine();

/** A remote file is opened as the command opens one, so a small one is cached whole. */
async function open(path: string, remote = false) {
  const source = Object.assign(new BlobSource(new Blob([readFileSync(path)]), path), { remote });
  const reads: { start: number; end: number }[] = [];
  const read = source.read.bind(source);
  source.read = (range, options) => {
    reads.push(range);
    return read(range, options);
  };
  const session = new Session(core, source);
  await session.call("open", {});
  reads.length = 0;
  return Object.assign(session, { reads, [Symbol.dispose]: () => session.close() });
}

async function rowsOf(path: string, params: ParamsOf<"rows"> = {}, remote = false) {
  using session = await open(path, remote);
  const rows: Row[] = [];
  const faults: Fault[] = [];
  const warnings: string[] = [];
  await session.call("rows", params, {
    onLines: (lines) => rows.push(...lines),
    onFault: (fault) => faults.push(fault),
    onWarning: (warning) => warnings.push(warning),
  });
  return { rows, faults, warnings, reads: session.reads };
}

describe.for(Object.entries(made.indexes))("a false page index: %s", ([name, { path, rows, where, ids }]) => {
  test.for([false, true])("gives the rows that pyarrow and DuckDB do (remote: %s)", async (remote) => {
    const found = await rowsOf(path, { where }, remote);
    expect(ids).not.toEqual([]);
    expect(found).toMatchObject({ rows: ids.map((id) => rows[id]), faults: [] });
    expect(found.warnings.join()).toMatch(/Index is ignored, because/);
    expect(await rowsOf(path, {}, remote)).toMatchObject({ rows, faults: [] });
    for (const offset of [20, 25, 49]) {
      expect(await rowsOf(path, { offset, limit: 1 }, remote)).toMatchObject({ rows: [rows[offset]], faults: [] });
    }
  });

  test("is not needed with no pruning, nor believed by a cell", async () => {
    const unpruned = await rowsOf(path, { where, prune: "none" });
    expect(unpruned).toMatchObject({ rows: ids.map((id) => rows[id]), faults: [], warnings: [] });
    using session = await open(path);
    expect((await session.call("locate_cell", { row: 25, column: "list" })).text).toBe("[25]");
    expect((await session.call("cells", { from: 26, count: 1, fields: [0, 1] })).rows).toEqual([["26", "[26]"]]);
  });

  // A run reads only what its plan fetches, and in these two nothing there contradicts the index.
  if (name === "low-inner-maximum" || name === "shifted-middle") return;
  test("does not change a run's count in silence", async () => {
    using session = await open(path);
    const fault = { message: expect.stringContaining("--prune none") };
    const expected = name === "moved-boundary" ? { faults: [fault] } : { matches: ids.length, faults: [] };
    expect(await scan(session, { where, run: true })).toMatchObject(expected);
  });
});

test("the Pruning view says why it does not use an index", async () => {
  const { path, where } = made.indexes["low-maximum"]!;
  using session = await open(path);
  const pages = await session.call("pruned_pages", { where, predicate: 0, row_group: 0, from: 0, count: 9 });
  expect(pages).toMatchObject({ items: [], why_unreliable: expect.stringMatching(/end at 55.*maximum is 59/) });
});

describe("in a chunk too large to verify whole", () => {
  const row = { id: 250_500, list: [250_500] };

  test("the last page exposes a shifted index", async () => {
    for (const params of [{ offset: row.id, limit: 1 }, { where: `id = ${row.id}` }]) {
      expect(await rowsOf(made.large, params)).toMatchObject({ rows: [row], faults: [] });
    }
    const remote = await rowsOf(made.large, { columns: "list", offset: row.id, limit: 1 }, true);
    expect(remote).toMatchObject({ rows: [{ list: row.list }], faults: [] });
  });

  test("rows that were found by an index before it proved false are a fault", async () => {
    const { faults } = await rowsOf(made.large, { columns: "id", offset: 295_000 }, true);
    expect(faults).toMatchObject([{ code: "bad-offset-index", message: expect.stringContaining("--prune none") }]);
  });

  test("an honest index costs a remote file one request for the page", async () => {
    for (const params of [{ offset: row.id, limit: 1 }, { where: `id = ${row.id}` }]) {
      const { reads, ...found } = await rowsOf(made.honest, { ...params, columns: "id" }, true);
      expect(found).toEqual({ rows: [{ id: row.id }], faults: [], warnings: [] });
      expect(reads.map(({ start, end }) => Math.round((end - start) / 8000))).toEqual([2]);
    }
  });
});

test.for(Object.entries(made.counts))("row counts that disagree are a fault: %s", async ([, path]) => {
  const codes = expect.arrayContaining([expect.stringMatching(/^((row|value)-count-mismatch|false-row-count)$/)]);
  for (const params of [{}, { columns: "list" }, { where: "id >= 0" }, { where: "id = 38" }]) {
    const { rows, faults } = await rowsOf(path, params);
    if (params.where === "id = 38" && rows.length === 1) continue;
    expect(faults.map(({ code }) => code)).toEqual(codes);
  }
  using session = await open(path);
  expect((await scan(session, { run: true })).faults.map(({ code }) => code)).toEqual(codes);
  expect(await rowsOf(path, { limit: 5 })).toMatchObject({ rows: made.rows.slice(0, 5), faults: [] });
});

// In the others the footer agrees with itself, and only the pages show more rows.
const contradictory = Object.entries(made.counts).filter(([name]) => !/^short-(everywhere|by-a-page)$/.test(name));
test.for(contradictory)("locate reports the contradiction that hides a row: %s", async ([, path]) => {
  const { code, stderr } = await underlay(["locate", path, "--row", `${made.rows.length - 1}`, "--column", "id"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/rows may be missing|its pages hold/)]);
});

test.for(Object.entries(made.damage))("rows after a damaged page are read: %s", async ([, { path, field, lost }]) => {
  const expected = made.rows.map(({ [field]: value, ...rest }, row) =>
    lost.includes(row) ? rest : { ...rest, [field]: value },
  );
  const { rows, faults } = await rowsOf(path);
  expect(rows).toEqual(expected);
  expect(faults).not.toEqual([]);
  expect((await rowsOf(path, { offset: 45, limit: 2 })).rows).toEqual(made.rows.slice(45, 47));
  expect((await rowsOf(path, { where: "id = 45" })).rows).toEqual([made.rows[45]]);
});

test("intact rows between two damaged pages are not called damaged", async () => {
  const { code, stdout, stderr } = await underlay(["rows", made.damage["list-twice"]!.path, "--columns", "list"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/rows 10 to 39 cannot be read.*intact pages/s)]);
  expect(stdout).toMatch(/\b25 +<position lost>\n.*\b40 +\[40\]\n/s);
  expect(stdout).not.toContain("<damaged>");
});

test("the command takes --prune as scan does", async () => {
  const { path, where, rows } = made.indexes["low-maximum"]!;
  const { code, stdout, stderr } = await underlay(["rows", path, "--where", where, "--prune", "None", "--json"]);
  expect([code, parseLines(stdout), stderr]).toEqual([0, [rows[58]], ""]);
  expect(await underlay(["rows", path, "--prune", "pages"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("page-index"),
  });
});

test("8- and 16-bit integers that are out of range read and match as in pyarrow, DuckDB and Polars", async () => {
  const { path, rows } = made.narrow;
  expect((await rowsOf(path)).rows).toEqual(rows);
  for (const [column, value] of rows.flatMap((row) => Object.entries(row))) {
    expect((await rowsOf(path, { where: `${column} = ${value}` })).rows).toEqual(
      rows.filter((row) => row[column] === value),
    );
    expect((await rowsOf(path, { where: `${column} < ${value}` })).rows).toEqual(
      rows.filter((row) => row[column]! < value),
    );
  }
});

test("a TIMESTAMP of twelve bytes is read, compared, pruned and checked as a signed integer", async () => {
  const { path, moments } = made.wide;
  const rows = moments.map((moment) => ({ t: `${moment}.000000000Z` }));
  expect((await rowsOf(path)).rows).toEqual(rows);
  expect((await rowsOf(path, { where: "t > '2000-01-01'" })).rows).toEqual(rows.slice(3));
  expect((await rowsOf(path, { where: "t < '1970-01-01'" })).rows).toEqual(rows.slice(0, 2));
  using session = await open(path);
  const { row_groups } = await scan(session, { where: "t = '0001-01-01'", run: true });
  expect(row_groups).toMatchObject([{ row_group: 0, matches: 1 }]);
  const findings: Finding[] = [];
  await session.call("check", {}, { onLines: (lines) => findings.push(...lines) });
  expect(findings.filter(({ severity }) => severity !== "note")).toEqual([]);
  const explanation = await session.call("explain", {
    path: "footer/row_groups/1/columns/0/meta_data/statistics/max_value",
  });
  expect(JSON.stringify(explanation)).toContain("9999-12-31T23:59:59");
});
