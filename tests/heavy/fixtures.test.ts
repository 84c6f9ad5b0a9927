// What the command prints for each fixture, beside its manifest.
import { describe, expect, test } from "vitest";
import { parseLines, underlay } from "../support/command.ts";
import { type Fixture, fixtures, parseExactly } from "../support/manifests.ts";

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
