import { describe, expect, test } from "vitest";
import type { UnderlayError } from "../../lib/error.ts";
import { type Fixture, fixture, fixtures } from "../support/manifests.ts";
import { open, rowNumbers, scan } from "./support.ts";

const table = fixture("cases/pruning-indexed");
// biome-ignore lint/suspicious/noExplicitAny: each filter knows its columns
type Row = any;

async function rowsWhere(where: string, file: Fixture = table): Promise<number[]> {
  using session = await open(file);
  return await rowNumbers(session, { where });
}

describe("a condition gives the rows of a plain filter", () => {
  const cases: [where: string, holds: (row: Row) => boolean][] = [
    ["ID==7", (row) => row.id === 7],
    ["  where\tid\u00a0=\n7 ; ", (row) => row.id === 7],
    ["7 > id", (row) => row.id < 7],
    ["id ≥ 9_0", (row) => row.id >= 90],
    ["`id` = '0x10'", (row) => row.id === 16],
    ["id < 2.5", (row) => row.id <= 2],
    ["id = 2.5", () => false],
    ["id = 2.00e1", (row) => row.id === 20],
    ["id < 1e30 AND id > -1e30", () => true],
    ["small >= −40.5", (row) => row.small !== null && row.small >= -40],
    ["small > - 99999999999", (row) => row.small !== null],
    ["unsigned > -1", () => true],
    ["unsigned < -0.5", () => false],
    ["id < 3 or id > 90 and id < 93", (row) => row.id < 3 || (row.id > 90 && row.id < 93)],
    ["id=<2||id=>91&&id<93", (row) => row.id < 3 || (row.id > 90 && row.id < 93)],
    ["not id > 3 and id > 1", (row) => row.id <= 3 && row.id > 1],
    ["id not between 5 and null", (row) => row.id < 5],
    ["id = NULL OR NOT id = NULL", () => false],
    ["price <= -50.001", (row) => Number(row.price) < -50],
    ["real = 0", (row) => row.real === 0],
    ["real = 'NaN'", () => false],
    ["real != NaN", (row) => row.real !== null],
    ["real > 1e999", (row) => row.real === "Infinity"],
    ["NOT real < 100", (row) => row.real === "Infinity" || row.real === "NaN"],
    ["name = ‘elm’", (row) => row.name === "elm"],
    ["name like 'o''a%'", (row) => row.name?.startsWith("o'a")],
    ["name = X'656C6D'", (row) => row.name === "elm"],
    ["name = 0x656c6d", () => false],
    ["late", (row) => row.late === true],
    ["NOT late", (row) => row.late === false],
    ["late IS NOT TRUE", (row) => row.late !== true],
    ["day >= 1970-02-01", (row) => row.day >= "1970-02-01"],
    ["day < DATE '1969/6/1'", (row) => row.day < "1969-06-01"],
    ["day >= '1970-01-01 00:00:01'", (row) => row.day > "1970-01-01"],
    ["moment >= '2024-03-01'", (row) => row.moment >= "2024-03-01"],
    ["moment < TIMESTAMP '2024-03-01 01:00 +05:30'", (row) => row.moment < "2024-02-29T19:30"],
  ];
  test.each(cases)("%s", async (where, holds) => {
    expect(await rowsWhere(where)).toEqual(
      [...table.manifest.rows.keys()].filter((row) => holds(table.manifest.rows[row])),
    );
  });
});

describe("a mistake is named and pointed at", () => {
  const cases: [where: string, word: string, message: RegExp, file?: string][] = [
    ["prize > 5", "prize", /did you mean price/],
    ["name = 'é' AND id = abc", "abc", /id is INT64, so 'abc' should be a number/],
    ["name = elm", "elm", /single quotes/],
    ['name = "elm"', '"elm"', /single quotes/],
    ["name = 'elm", "'elm", /never closed/],
    ["(id = 1 OR id = 2", "(", /never closed/],
    ["id = 1,000", ",", /without commas/],
    ["id IN [1,2]", "[1", /round brackets/],
    ["id =", "", /expected a value, but found the end/],
    ["id LIKE '1%'", "'1%'", /LIKE is for text/],
    ["name LIKE '%elm'", "'%elm'", /only a prefix/],
    ["name LIKE 'a_h%'", "'a_h%'", /write \\_/],
    ["name = x'f'", "x'f'", /pairs of hex digits/],
    ["day = '01/02/2024'", "'01/02/2024'", /year first/],
    ["day = '2023-02-29'", "'2023-02-29'", /should be a date/],
    ["moment > 1700000000", "1700000000", /should be a date/],
    ["id = 1e99999", "1e99999", /more than 2000 digits/],
    [`${"(".repeat(5000)}id = 1`, "(", /nest more than 100/],
    ["local_ms > '2024-03-01T00:00Z'", "'2024-03-01T00:00Z'", /without a time zone/, "cases/type-temporal"],
    ["items.list.element.quantity = 1", "items.list.element.quantity", /one value a row/, "samples/nested"],
    ["moment > '2024-03-01 13:05.5'", "'2024-03-01 13:05.5'", /should be a date/],
    ["shape = 'POINT (30 10)'", "'POINT (30 10)'", /should be the stored bytes/, "cases/geometry"],
    ["address = 1", "address", /such as address.country/, "samples/nested"],
  ];
  test.each(cases)("%.40s", async (where, word, message, file) => {
    const { fault }: UnderlayError = await rowsWhere(where, file ? fixture(file) : table).then(
      () => expect.unreachable(),
      (error) => error,
    );
    expect(fault).toMatchObject({ kind: "misuse", message: expect.stringMatching(message) });
    expect(Buffer.from(where).toString("utf8", fault.start!, fault.end!)).toBe(word);
  });
});

test("bytes may be typed as they are shown", async () => {
  const file = fixture("cases/pruning-int128-bounds");
  const { wide }: Row = file.manifest.rows[2];
  expect(await rowsWhere(`wide = 0x${wide}`, file)).toEqual([2]);
});

test("offset and limit count the matching rows", async () => {
  using session = await open(table);
  expect(await rowNumbers(session, { where: "id >= 28", offset: 2, limit: 4 })).toEqual([30, 31, 32, 33]);
});

const traps = fixtures("ordinary", "flawed").flatMap((file) =>
  Object.entries((file.manifest as { matches?: object }).matches ?? {}).map(([where, count]) => ({
    file,
    name: file.name,
    where,
    count,
  })),
);

test.each(traps)("misleading metadata loses no row: $name, $where", async ({ file, where, count }) => {
  using session = await open(file);
  expect((await scan(session, { where, run: true })).matches).toBe(count);
});
