import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLines, underlay } from "../support/command.ts";
import { type Fixture, fixture, fixtures, parseExactly } from "../support/manifests.ts";

const named = (all: Fixture[]) => all.map((each) => [each.name, each] as const);
const keysFor = ({ manifest, keysPath }: Fixture) => (manifest.kind === "encrypted" ? ["--keys", keysPath] : []);

/** A large 32-bit float has several shortest spellings: 1073741824 and 1073741800 are one value. */
const asStored =
  ({ manifest }: Fixture) =>
  (row: Record<string, unknown>) => {
    const floats = manifest.columns.filter(({ physical_type }) => physical_type === "FLOAT").map(({ path }) => path[0]);
    const isLargeFloat = (name: string, value: unknown) => floats.includes(name) && Number.isInteger(value);
    return Object.entries(row).map(([name, value]) => [
      name,
      isLargeFloat(name, value) ? Math.fround(Number(value)) : value,
    ]);
  };

test.for(named(fixtures("ordinary", "flawed", "encrypted")))("%s has the rows of its manifest", async ([, file]) => {
  const { code, stdout, stderr } = await underlay(["rows", file.path, "--json", ...keysFor(file)]);
  expect(code, stderr).toBe(0);
  expect(stdout.split("\n").filter(Boolean).map(parseExactly).map(asStored(file))).toEqual(
    file.manifest.rows.map(asStored(file)),
  );
});

const varied = fixtures("ordinary", "encrypted").filter(({ name }) =>
  /samples|writer|names|encrypted-columns/.test(name),
);

describe.for(named(varied))("%s", ([, file]) => {
  const { manifest, path } = file;

  test("has the schema of its manifest", async () => {
    const { stdout } = await underlay(["schema", path, "--json", ...keysFor(file)]);
    const columns = manifest.columns.map(({ path, physical_type }) => ({ path, physical_type }));
    expect(JSON.parse(stdout)).toMatchObject({ num_rows: manifest.num_rows, columns });
  });

  test("has pages that fill each chunk and hold its values", async () => {
    const pages = parseLines((await underlay(["pages", path, "--json", ...keysFor(file)])).stdout);
    for (const [group, { chunks }] of manifest.row_groups.entries()) {
      for (const [column, chunk] of chunks.entries()) {
        const own = pages.filter((page) => page.row_group === group && page.column === column);
        const start = chunk.dictionary_page_offset || chunk.data_page_offset;
        expect([...own.map((page) => page.start), start + chunk.total_compressed_size]).toEqual([
          start,
          ...own.map((page) => page.end),
        ]);
        const data = own.filter((page) => page.type !== "DICTIONARY_PAGE");
        expect(data.reduce((sum, page) => sum + page.num_values, 0)).toBe(chunk.num_values);
      }
    }
  });
});

describe("the tiny sample", () => {
  const { path, manifest } = fixture("samples/tiny");

  test("is tiled by the top of its tree", async () => {
    const nodes = parseLines((await underlay(["tree", path, "--depth", "1", "--json"])).stdout);
    const top = nodes.filter((node) => node.path !== "");
    expect([...top.map((node) => node.start), manifest.size]).toEqual([0, ...top.map((node) => node.end)]);
    expect(top.find((node) => node.path === "footer").start).toBe(manifest.size - 8 - manifest.footer_length);
  });

  test("takes an offset in every spelling", async () => {
    const answers = parseLines((await underlay(["at", path, "629", "0x275", "end-8", " END - 8 ", "--json"])).stdout);
    expect(answers.map(({ offset, nodes }) => [offset, nodes.at(-1).start, nodes.at(-1).end])).toEqual(
      Array(4).fill([629, 629, 633]),
    );
  });

  test("has a cell where locate says", async () => {
    const { value, spans } = JSON.parse(
      (await underlay(["locate", path, "--row", "2", "--column", "amount_cents", "--json"])).stdout,
    );
    const { start } = spans.find((span: { role: string }) => span.role === "value");
    expect([value, Number(readFileSync(path).readBigInt64LE(start))]).toEqual([8600, 8600]);
  });

  test("gives a window of chosen columns", async () => {
    const { stdout } = await underlay([
      "rows",
      path,
      "--columns",
      "country",
      "--offset",
      "1",
      "--limit",
      "2",
      "--json",
    ]);
    expect(parseLines(stdout)).toEqual(manifest.rows.slice(1, 3).map(({ country }) => ({ country })));
  });

  test("prints as an aligned table", async () => {
    expect((await underlay(["rows", path, "--limit", "2"])).stdout.split("\n")).toEqual([
      "row  order_id  country  amount_cents",
      "  0         1  NZ               1250",
      "  1         2  JP                399",
      "",
    ]);
  });
});

test.for(named(fixtures("unsupported")))("%s exits 4, and its other columns read", async ([, { path, manifest }]) => {
  expect((await underlay(["rows", path, "--json"])).code).toBe(4);
  const columns = Object.keys(manifest.rows[0]!).join(",");
  const { code, stdout } = await underlay(["rows", path, "--json", "--columns", columns]);
  expect([code, parseLines(stdout)]).toEqual([0, manifest.rows]);
});
