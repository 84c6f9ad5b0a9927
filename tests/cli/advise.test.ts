import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { WhatIfTable } from "../../lib/protocol.ts";
import { advise } from "../support/advice.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { generate } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";

await generate("cases", scratch);

test("--strict fails a file with advice, and --footer-only runs no trial", async () => {
  expect((await underlay(["advise", "no-dictionary.parquet", "--strict"])).code).toBe(1);
  const { code, stdout } = await underlay(["advise", "no-dictionary.parquet", "--strict", "--footer-only"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining("No encoding or codec was tried") });
});

test("--trials gives each column's size under each codec, as pyarrow writes it", async () => {
  const { columns }: WhatIfTable = JSON.parse(
    (await underlay(["advise", "no-dictionary.parquet", "--trials", "--json"])).stdout,
  );
  const real = runPython<Record<string, number>>("rewrites", "every_codec", join(scratch, "no-dictionary.parquet"));
  const trials = columns.flatMap((column) => column.trials);
  expect(trials.map(({ encoding, codec }) => `${encoding} ${codec}`).sort()).toEqual(Object.keys(real).sort());
  for (const { encoding, codec, bytes, decode_us } of trials) {
    expect(Math.abs(bytes / real[`${encoding} ${codec}`]! - 1), `${encoding} ${codec}`).toBeLessThan(0.1);
    expect(decode_us).toBeGreaterThan(0);
  }
});

test("a well-written file is told so", async () => {
  const { code, stdout } = await underlay(["advise", fixture("samples/sorted").path]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^No advice\./) });
});

test("people see the evidence, the estimate and each writer's option", async () => {
  const { stdout } = await underlay(["advise", "small-row-groups.parquet"]);
  expect(stdout).toMatch(/100 row groups hold 100 rows each.*evidence.*estimate +footer .* → /s);
  expect(stdout).toMatch(/pyarrow +row_group_size=.*DuckDB +ROW_GROUP_SIZE.*Polars +row_group_size=.*Spark +\.option/s);
});

test("a URL states its cost and gives the same advice, or with --footer-only is hardly read", async () => {
  const path = join(scratch, "no-bloom-filter.parquet");
  await using server = await RangeServer.start(path);
  await underlay(["advise", server.url, "--footer-only"]);
  expect(server.bytesSent).toBeLessThan(statSync(path).size / 10);
  const { stdout, stderr } = await underlay(["advise", server.url, "--where", "visitor = 7919", "--json"]);
  expect(stderr).toMatch(/This fetches .*9\.5\d MB.*a sample of pages for trials/s);
  expect(parseLines(stdout)).toEqual(await advise(path, "visitor = 7919"));
});

test("an unknown column in the condition is wrong usage", async () => {
  const { code, stderr } = await underlay(["advise", "no-bloom-filter.parquet", "--where", "visiter = 1"]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("visitor") });
});
