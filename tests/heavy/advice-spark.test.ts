// The programs that `advise --script spark` prints, run and read by Spark in one session.
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { runPython } from "../support/python.ts";
import { type Followed, NEAR_ROWS, ONE_RIDER, programFor, type Reading } from "../support/rewrites.ts";
import { ENGINE_TIME_LIMIT, runEngineModule } from "./tables/engines.ts";

const pathOf = (name: string) => join(scratch, `${name}.parquet`);

test("Spark writes the promised sizes, and reads what was promised", { timeout: ENGINE_TIME_LIMIT }, async () => {
  runPython("rewrites", "tables", scratch);
  const cases = [];
  for (const [table, where, isForReading] of [
    ["rides", "serial < 0", false],
    ["clicks", "id = ''", false],
    ["rides", NEAR_ROWS.sql, true],
    ["rides", ONE_RIDER.sql, true],
  ] as const) {
    const flags = isForReading ? ["--where", where, "--preset", "parquet-java"] : [];
    cases.push({ table, where, isForReading, ...(await programFor(pathOf(table), "spark", ...flags)) });
  }
  const where = NEAR_ROWS.sql;
  const byPyarrow = async (table: string, ...flags: string[]) => {
    const { script, out } = await programFor(pathOf(table), "pyarrow", ...flags);
    runPython("rewrites", "follow", script, out, pathOf(table));
    return out;
  };
  const split = await byPyarrow("rides");
  const jobs = [
    ...cases.map(({ script, out, where }) => ({ script, file: out, where })),
    { file: split, where },
    { file: split, where, vectorized: false },
    { file: await byPyarrow("rides", "--preset", "parquet-java"), where },
    { file: await byPyarrow("clicks"), where: "page LIKE '/products/77?%'" },
  ];
  const reads: Reading[] = JSON.parse(await runEngineModule("follow_advice", JSON.stringify(jobs)));
  for (const [at, { table, where, isForReading, out, after }] of cases.entries()) {
    const { bytes, same_rows } = runPython<Followed>("rewrites", "compare", out, pathOf(table));
    expect.soft(same_rows, where).toBe(true);
    expect.soft(Math.abs(bytes / after.file_bytes! - 1), `the size for ${where}`).toBeLessThan(0.1);
    if (!isForReading) continue;
    expect.soft(reads[at]!.rows, where).toBeGreaterThan(0);
    expect.soft(Math.abs(reads[at]!.bytes / after.read_bytes! - 1), `the read for ${where}`).toBeLessThan(0.25);
  }
  const { rows } = reads[2]!;
  const refused = { error: expect.stringContaining("Unsupported encoding: BYTE_STREAM_SPLIT") };
  expect(reads.slice(cases.length)).toMatchObject([refused, { rows }, { rows }, { rows: 1 }]);
});
