import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { runPython } from "../support/python.ts";
import { openPath, scan } from "./support.ts";

const AGREED = [
  "day = CAST('2024-03-02' AS DATE)",
  "day >= '2024-03-02'::date",
  "day = DATE '2024-03-02 10:00'",
  "day = date('2024-03-02')",
  "try_cast ( '2024-03-02' as date ) < day",
  "'2024-03-02' :: DATE >= day",
  "DATE '2024-03-02' < date",
  "day BETWEEN '2024-03-02'::DATE AND CAST('2024-03-03' AS DATE)",
  "day IN (DATE '2024-03-01', '2024-03-04'::DATE)",
  "day >= TIMESTAMP '2024-03-01 10:00:00'",
  "day = '2024-03-01 00:00:00'",
  "local > '2024-03-01 05:00:00'::DATE",
  "local = TIMESTAMP WITHOUT TIME ZONE '2024-03-01 03:00:00'",
  "local = '2024-03-02 03:00:00.5'::TIMESTAMP(3)",
  "local < TIMESTAMP_NS '2024-03-02 03:00:00.500001'",
  "local > CAST('2024-03-01 02:00:00' AS DATETIME)",
  "utc = TIMESTAMP WITH TIME ZONE '2024-03-01 05:00:00+02'",
  "utc = '2024-03-01 05:00:00+02'::timestamptz",
  "clock > '01:30:00'::TIME",
  "id = '2'::BIGINT",
  "id < CAST(1.50 AS DECIMAL(9, 1))",
  "code = 1::VARCHAR",
  "code = '1'",
  "flag = 'true'::BOOLEAN",
  "whole > CAST('5' AS DOUBLE PRECISION)",
  "whole > 2",
  "gappy < 5",
  "gappy != 1",
  "gappy >= 1 AND gappy <= 5",
  "gappy IS NOT NULL",
  "narrow < 2",
  "narrow != 7",
  "narrow IS NOT NULL",
  "big = 9007199254740993",
  "id = 2::DOUBLE",
  "id < 1e30",
  "price >= 0.251::DECIMAL",
  "utc = TIMESTAMP '2024-03-01 03:00:00+00'",
  "nanos = '1970-01-01 00:00:00.0000004'",
  "name LIKE 'a\\_%' ESCAPE '\\'",
  "name LIKE 'a\\b%'",
  "single = 0.1",
  "single = 5e-1",
  "LOWER = 'b'",
  '"a-c" = 3',
];

const DISPUTED: [where: string, ours: number[], warning: RegExp][] = [
  ["gappy > 5", [2], /gappy holds NaN, which does not match `gappy > 5`/],
  ["NOT gappy > 5", [0, 1], /gappy holds NaN, which matches/],
  ["gappy < 'NaN'", [], /NaN is the largest number/],
  ["narrow < 5", [1, 2, 3], /narrow holds NaN, which does not match.*from bounds/],
  ["NOT narrow < 5", [0], /narrow holds NaN, which matches.*from bounds/],
  ["narrow BETWEEN 0 AND 5", [1, 2, 3], /from bounds/],
  ["narrow >= 0 AND narrow <= 5", [1, 2, 3], /from bounds/],
  ["narrow NOT BETWEEN 0 AND 5", [0], /from bounds/],
  ["utc = TIMESTAMP '2024-03-01 05:00:00+02:00'", [1], /drops the offset/],
  ["utc = '2024-03-01 01:00:00-02'::TIMESTAMP WITHOUT TIME ZONE", [1], /drops the offset/],
  ["local = '2024-03-02 03:00:00.5000004'", [], /finest digits/],
  ["nanos = TIMESTAMP '1970-01-01 00:00:00.0000004'", [1], /finest digits/],
  ["clock = '01:00:00.0000004'", [], /finest digits/],
  ["big = 9007199254740993::DOUBLE", [1], /floating point/],
  ["big = 9.007199254740992e15", [0], /floating point/],
  ["id < 2.00000001::FLOAT", [0, 1, 2], /floating point/],
  ["name LIKE 'a\\_%'", [0], /DuckDB needs ESCAPE/],
  ["code = 1", [0], /as text/],
  ["code > 5", [3], /as text/],
  ["day = '2024-03-01 10:00:00'", [], /drop the time/],
  ["id = '1.6'", [], /rounds it/],
  ["single = 1e-1", [0], /column's precision/],
];

const path = join(scratch, "awkward.parquet");
const duckdb = runPython<Record<string, number[] | null>>(
  "duckdb_rows",
  path,
  ...AGREED,
  ...DISPUTED.map(([where]) => where),
);

async function query(where: string) {
  using session = await openPath(path);
  const rows: number[] = [];
  const warnings: string[] = [];
  await session.call(
    "row_cells",
    { where },
    { onLines: (lines) => rows.push(...lines.map(({ row }) => row)), onWarning: (line) => warnings.push(line) },
  );
  expect(await scan(session, { where, run: true })).toMatchObject({ matches: rows.length, warnings });
  return { rows, warnings };
}

test.each(AGREED)("DuckDB's rows, and no warning: %s", async (where) => {
  expect(await query(where)).toEqual({ rows: duckdb[where], warnings: [] });
});

test.each(DISPUTED)("a warning where DuckDB differs: %s", async (where, rows, warning) => {
  expect(await query(where)).toEqual({ rows, warnings: [expect.stringMatching(warning)] });
  expect(duckdb[where]).not.toEqual(rows);
});

test.each<[string, number[], string?]>([
  ["net-price = 3", [3]],
  ["NET - Price = 3", [3]],
  ["3 = net-price", [3]],
  ["COUNT( * ) > 3", [3]],
  ["Unit  Price = 2", [1]],
  ["a-c = 3", [1], '"a-c"'],
  ["netprice = 3", [3], '"net-price"'],
  ["ab = 3", [2], "a_b"],
])("an odd name is found, with a warning if it could surprise: %s", async (where, rows, column) => {
  expect(await query(where)).toEqual({ rows, warnings: column ? [expect.stringContaining(`column ${column}.`)] : [] });
});

test.each([
  ["a-b", ["'a-b' is read as the name of the column a_b."]],
  ["A_B, Unit  Price", []],
])("a list of columns warns only of other punctuation: %s", async (columns, expected) => {
  using session = await openPath(path);
  const warnings: string[] = [];
  await session.call("row_cells", { columns }, { onLines: () => {}, onWarning: (line) => warnings.push(line) });
  expect(warnings).toEqual(expected);
  expect(await scan(session, { columns })).toMatchObject({ warnings });
});

test("a long decimal is shown whole beside its bounds", async () => {
  using session = await openPath(path);
  const { items } = await session.call("pruned_groups", { where: "vast > 5", predicate: 0, from: 0, count: 1 });
  expect(items[0]!.max!.text).toBe(String(10n ** 50n + 3n));
});

test.each<[string, RegExp]>([
  ["a-b = 3", /arithmetic \(-\) is not supported.*if you meant the column named a_b/],
  ["id+1 = 5", /arithmetic \(\+\)/],
  ["5 = id + 1", /arithmetic \(\+\)/],
  ['"a"-"c" = 3', /arithmetic \(-\)/],
  ["(id * 2) > 1", /arithmetic \(\*\)/],
  ["-id < 0", /arithmetic \(-\)/],
  ["id = 1+1", /arithmetic \(\+\)/],
  ["id = 4 / 2", /arithmetic \(\/\)/],
  ["!flag", /write NOT/],
  ["id[1] = 5", /operator \[/],
  ["lower(code) = 'a'", /function lower\(\) is not supported/],
  ["code = upper ('a')", /function upper\(\)/],
  ["CAST(local AS DATE) = '2024-03-01'", /function CAST\(\)/],
  ["local::DATE = '2024-03-01'", /cast of a column/],
  ["day > DATE '2024-03-01' - INTERVAL 1 DAY", /arithmetic \(-\)/],
  ["day > current_date", /write the date or time out/],
  ["id = a", /two columns cannot be compared/],
  ["day < date", /two columns cannot be compared/],
  ["price >= 0.2504::DECIMAL", /would round/],
  ["code = 01::VARCHAR", /single quotes/],
  ["id = 2.5::INT", /would round/],
  ["local = TIMESTAMP_S '2024-03-02 03:00:00.5'", /would round/],
  ["id = '2'::DATE", /given that type/],
  ["id = '2'::POINT", /expected a type/],
])("refused by name: %s", async (where, message) => {
  await expect(query(where)).rejects.toMatchObject({
    fault: { kind: "misuse", message: expect.stringMatching(message) },
  });
});
