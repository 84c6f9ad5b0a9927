import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { SizePart } from "../../lib/protocol.ts";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { type Figures, generate, readJson } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";

type Line = SizePart & { column: string | null; bits_per_value: number | null };

const PAGE_PARTS = ["dictionary", "data_pages", "page_headers", "levels", "values", "levels_and_values"];
const sum = (lines: Line[]) => lines.reduce((total, { bytes }) => total + bytes, 0);
const only = (lines: Line[], ...parts: string[]) => lines.filter(({ part }) => parts.includes(part));

async function sizes(...args: string[]): Promise<Line[]> {
  const { code, stdout, stderr } = await underlay(["sizes", ...args, "--json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return parseLines(stdout);
}

beforeAll(() => generate("writers", scratch));

describe.each(["pyarrow", "duckdb", "polars"])("a file by %s", (writer) => {
  test.each(["--footer-only", "--pages"])("with %s agrees with pyarrow and fastparquet", async (depth) => {
    const figures = readJson<Record<string, Figures>>(scratch, "writers.json")[writer] as Figures;
    const lines = await sizes(`${writer}.parquet`, depth);
    expect(sum(lines)).toBe(figures.file_bytes);
    expect(sum(only(lines, "footer", "key_value_metadata"))).toBe(figures.footer_bytes);
    expect(sum(only(lines, "page_headers"))).toBe(depth === "--pages" ? figures.page_header_bytes : 0);
    for (const [name, bytes] of Object.entries(figures.column_page_bytes)) {
      expect(sum(only(lines, ...PAGE_PARTS).filter(({ column }) => column === name))).toBe(bytes);
    }
  });
});

test("a compressed body is split by its uncompressed bytes", async () => {
  const lines = await sizes("duckdb.parquet");
  const [body] = only(lines, "levels_and_values").filter(({ column }) => column === "country");
  // A bit a row says whether it is null, and four more give each of the other 80% one of twelve countries.
  expect(body?.uncompressed_split?.levels).toBeGreaterThanOrEqual(200_000 / 8);
  expect(body?.uncompressed_split?.levels).toBeLessThan(200_000 / 7);
  expect(body?.uncompressed_split?.values).toBeCloseTo(80_000, -4);
  expect(body?.bits_per_value).toBeCloseTo((8 * (body?.bytes ?? 0)) / 200_000, 2);
  expect((await underlay(["sizes", "duckdb.parquet"])).stdout).toMatch(/levels, uncompressed +2\d\.\d KB/);
});

test("a URL is not downloaded unless the pages are asked for", async () => {
  await using server = await RangeServer.start(join(scratch, "pyarrow.parquet"));
  const lines = await sizes(server.url);
  expect(server.bytesSent).toBeLessThanOrEqual(65_536);
  expect(lines).toEqual(await sizes("pyarrow.parquet", "--footer-only"));
  expect((await underlay(["sizes", server.url])).stdout).toContain("--pages reads 4.");
  expect(await sizes(server.url, "--pages", "--yes")).toEqual(await sizes("pyarrow.parquet"));
});

test("a truncated file still adds up, and exits with 1", async () => {
  const cut = readFileSync(fixture("samples/sorted").path).subarray(0, 9000);
  const { code, stdout } = await underlay(["sizes", scratchFile("cut.parquet", cut), "--json"]);
  expect({ code, bytes: sum(parseLines(stdout)) }).toEqual({ code: 1, bytes: 9000 });
});

test("a damaged page is a part of its own", async () => {
  const bytes = readFileSync(fixture("samples/pages-v1").path).fill(0xff, 4, 8);
  const path = scratchFile("damaged.parquet", bytes);
  const { code, stdout, stderr } = await underlay(["sizes", path, "--pages", "--json"]);
  expect({ code, bytes: sum(parseLines(stdout)) }).toEqual({ code: 1, bytes: bytes.length });
  expect(only(parseLines(stdout), "damaged")).toHaveLength(1);
  expect(stderr).toContain("offset 4");
});
