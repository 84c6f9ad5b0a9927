import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLines, underlay } from "../support/command.ts";
import { fixture, fixtures } from "../support/manifests.ts";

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

test.for(fixtures("unsupported"))("$name exits 4, and its other columns read", async ({ path, manifest }) => {
  expect((await underlay(["rows", path, "--json"])).code).toBe(4);
  const columns = Object.keys(manifest.rows[0]!).join(",");
  const { code, stdout } = await underlay(["rows", path, "--json", "--columns", columns]);
  expect([code, parseLines(stdout)]).toEqual([0, manifest.rows]);
});
