import { expect, test } from "vitest";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { runPython } from "../support/python.ts";

type Footer = { row_groups: number; zone_has_page_index: boolean; smallest_noise_and_zone: number };
const footers = runPython<Record<string, Footer>>("layouts", scratch);
const WRITERS = ["pyarrow", "polars", "duckdb"];

/** Each preset's sentence. The requests that a step claims to save must be those by which the two plans differ. */
async function effectsOn(name: string, ...flags: string[]): Promise<Record<string, string>> {
  const { stdout } = await underlay(["scan", `${name}.parquet`, ...flags, "--compare", "--json"]);
  const scans = parseLines(stdout);
  for (let step = 1; scans[step].preset !== "pyarrow"; step++) {
    const claims = [...(scans[step].effect as string).matchAll(/(\d+) requests? (fewer|more)/g)];
    const claimed = claims.reduce((sum, [, count, way]) => sum + Number(count) * (way === "more" ? 1 : -1), 0);
    expect(claimed, scans[step].effect).toBe(scans[step].requests.length - scans[step - 1].requests.length);
  }
  return Object.fromEntries(scans.map(({ preset, effect }) => [preset, effect]));
}

test.for(WRITERS)("on a file from %s, a step that does not help says why", async (writer) => {
  const { row_groups, zone_has_page_index } = footers[writer]!;
  const effects = await effectsOn(writer, "--where", "zone = 7");
  expect(effects.statistics).toBe(
    `Statistics rule out nothing in ${row_groups} row groups: the bounds of zone include the value, and so overlap (no change).`,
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
