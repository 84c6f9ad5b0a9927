import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { open, openPath, scan } from "./support.ts";

type Case = { name: string; path: string; where: string; counts: Record<string, number> };

test.each(runPython<Case[]>("engine_counts", scratch))(
  "each model loses the rows that its engine loses, and no others: $name",
  async ({ path, where, counts }) => {
    using session = await openPath(path);
    const own = await scan(session, { where, run: true });
    for (const [preset, count] of Object.entries(counts)) {
      const { matches, warnings } = await scan(session, { where, preset, run: true });
      expect.soft(matches, preset).toBe(count);
      expect.soft(warnings.join().includes("may be too low"), preset).toBe(count < own.matches!);
    }
  },
);

test.each(["pyarrow", "duckdb", "polars", "datafusion", "parquet-java", "trino", "hyparquet"])(
  "the %s model believes Polars' false maximum, and says that it does",
  async (preset) => {
    using session = await open(fixture("cases/pruning-unsigned-bounds"));
    const query = { where: "u32 > 1e9", run: true };
    expect(await scan(session, { ...query, preset })).toMatchObject({
      matches: 0,
      warnings: [expect.stringMatching(/Polars compares unsigned bounds.*may be too low/)],
    });
    for (const options of [{}, { preset: "best" }, { preset, prune: "none" }])
      expect(await scan(session, { ...query, ...options })).toMatchObject({ matches: 1, warnings: [] });
  },
);
