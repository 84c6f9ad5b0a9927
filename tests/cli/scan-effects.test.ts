import { expect, test } from "vitest";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { runPython } from "../support/python.ts";

type Footer = { row_groups: number; zone_has_page_index: boolean; smallest_noise_and_zone: number };
const footers = runPython<Record<string, Footer>>("layouts", scratch);
const WRITERS = ["pyarrow", "polars", "duckdb"];

/** Each preset's sentence. Each count of requests or waits in it must be true of the two plans. */
async function effectsOn(name: string, ...flags: string[]): Promise<Record<string, string>> {
  const { stdout } = await underlay(["scan", `${name}.parquet`, ...flags, "--compare", "--json"]);
  const scans = parseLines(stdout);
  for (let step = 1; scans[step].preset !== "pyarrow"; step++) {
    const [before, after] = scans.slice(step - 1);
    const effect: string = after.effect;
    const added = after.requests.length - before.requests.length;
    const claims = [...effect.matchAll(/(\d+) requests? (fewer|more)/g)];
    expect(
      claims.map(([, count, way]) => Number(count) * (way === "more" ? 1 : -1)),
      effect,
    ).toEqual(added === 0 ? [] : [added]);
    for (const [, now, was] of effect.matchAll(/(\d+) waits? in a row instead of (\d+)/g))
      expect([Number(now), Number(was)], effect).toEqual([after.waits, before.waits]);
  }
  return Object.fromEntries(scans.map(({ preset, effect }) => [preset, effect]));
}

test.for(WRITERS)("on a file from %s, a step that does not help says why", async (writer) => {
  const { row_groups, zone_has_page_index } = footers[writer]!;
  const effects = await effectsOn(writer, "--where", "zone = 7");
  expect(effects.statistics).toBe(
    `Statistics rule out nothing in ${row_groups} row groups: the value lies within the bounds of zone, so the row groups overlap in that column (no change).`,
  );
  expect(effects["page-index"]).toContain(zone_has_page_index ? "zone has only one page" : "zone has no page index");
  // Of the three, only DuckDB writes Bloom filters unasked.
  expect(effects.tail).toContain(writer === "duckdb" ? "filter of zone answers maybe" : "zone has no Bloom filter");
  expect(effects["big-tail"]).toContain("footer was already in the tail");
});

test.for(WRITERS)("on a file from %s, a step that helps says by how much", async (writer) => {
  const { row_groups } = footers[writer]!;
  const effects = await effectsOn(writer, "--where", "id = 5");
  const skipped = row_groups - 1;
  expect(effects.statistics).toContain(
    `rule out ${skipped} of ${row_groups} row groups (${3 * skipped} requests fewer`,
  );
  // Polars writes each chunk's metadata after it, so its chunks do not touch.
  const coalescing = writer === "polars" ? "saves no request" : "Range coalescing joins ranges that touch";
  expect((await effectsOn(writer)).merged).toContain(coalescing);
});

test("missing statistics and a condition that no row group can match are told apart", async () => {
  expect((await effectsOn("bare", "--where", "id = 5")).statistics).toContain("because it has no bounds");
  expect((await effectsOn("pyarrow", "--where", "id < 0"))["page-index"]).toContain("nothing left to rule out");
});

test("rows that only an OR keeps are put down to it", async () => {
  expect((await effectsOn("pyarrow", "--where", "id = 5 OR zone = 7")).statistics).toContain(
    "the rows ruled out for `id = 5` may match the other side of an OR",
  );
});

test("with nothing adjacent to coalesce, the distance is given", async () => {
  const effects = await effectsOn("duckdb", "--columns", "id");
  const distance = (footers.duckdb!.smallest_noise_and_zone / 1000).toFixed(1);
  expect(effects.merged).toContain(`saves no request: the closest two in a round are ${distance} KB apart`);
  expect(effects["sixteen-connections"]).toContain("saves no time: no round has more than 4 requests");
});

test("a flag that overrides a step leaves it nothing to claim", async () => {
  const effects = await effectsOn("pyarrow", "--where", "id = 5", "--prune", "none");
  expect(effects.statistics).toBe("With your options, this plan is the same as the one before.");
  expect(effects.pyarrow).toBeUndefined();
});

test("the text of --compare has the sentences too", async () => {
  const { stdout } = await underlay(["scan", "duckdb.parquet", "--where", "zone = 7", "--compare"]);
  expect(stdout).toMatch(/^page-index +The page index rules out nothing.*zone has no page index/m);
});
