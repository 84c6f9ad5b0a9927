import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Advice, Estimate, WhatIfTable } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { type Figures, generate, readJson } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";

interface Case {
  name: string;
  code: string;
  where: string;
  column: string | null;
  reads: string;
}

async function advise(source: string, where = "", reads = ""): Promise<Advice[]> {
  const { code, stdout, stderr } = await underlay(["advise", source, "--where", where, "--columns", reads, "--json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return parseLines(stdout);
}

await generate("cases", scratch);
const cases = readJson<Case[]>(scratch, "cases.json");

async function simulate(path: string, where: string, reads: string, model: string) {
  const preset = model.startsWith("DuckDB") ? "duckdb" : "pyarrow";
  const plan = JSON.parse(
    (await underlay(["scan", path, "--where", where, "--columns", reads, "--preset", preset, "--json"])).stdout,
  );
  return { read_bytes: plan.bytes, requests: plan.requests.length, elapsed_us: plan.elapsed_us };
}

describe("following the advice", () => {
  const given = new Map<string, Advice | undefined>();
  beforeAll(async () => {
    for (const { name, code, where, reads } of cases) {
      const advice = (await advise(`${name}.parquet`, where, reads)).find((item) => item.code === code);
      given.set(name, advice);
      if (advice) writeFileSync(join(scratch, `${name}.advice.json`), JSON.stringify(advice));
    }
    await generate("twins", scratch);
  }, 600_000);

  test.each(cases)("$name draws $code, and its twin does not", async ({ name, code, where, column, reads }) => {
    const advice = given.get(name) as Advice;
    expect(advice).toMatchObject({ code, column });
    expect((await advise(`${name}.twin.parquet`, where, reads)).map((item) => item.code)).not.toContain(code);

    const figures = readJson<Record<"original" | "twin", Figures>>(scratch, `${name}.figures.json`);
    const [original, twin] = [{ ...figures.original }, { ...figures.twin }] as Record<Estimate["measure"], number>[];
    if (advice.model) {
      Object.assign(original ?? {}, await simulate(`${name}.parquet`, where, reads, advice.model));
      Object.assign(twin ?? {}, await simulate(`${name}.twin.parquet`, where, reads, advice.model));
    }
    for (const { measure, before, after } of advice.estimates) {
      const [was = NaN, is = NaN] = [original?.[measure], twin?.[measure]];
      // A price of a few percent cannot be held to a quarter of itself.
      const allowed = Math.max(0.25 * Math.abs(was - is), 0.02 * was);
      const error = Math.abs(before - after - (was - is));
      expect(error, `${measure}: ${before} to ${after}, but ${was} to ${is}`).toBeLessThanOrEqual(allowed);
    }

    expect(advice.evidence.length).toBeGreaterThan(0);
    for (const { path } of advice.evidence) {
      expect((await underlay(["tree", `${name}.parquet`, path, "--depth", "0"])).code, path).toBe(0);
    }
    for (const { option, note } of Object.values(advice.writers)) expect(option ?? note).toBeTruthy();
  });

  test("every measure is estimated by some case", () => {
    const measures = [...given.values()].flatMap((advice) => advice?.estimates.map(({ measure }) => measure) ?? []);
    expect(new Set(measures)).toEqual(
      new Set(["file_bytes", "footer_bytes", "page_header_bytes", "read_bytes", "requests", "elapsed_us"]),
    );
  });

  test("a file that cannot be made smaller is told what was tried", async () => {
    const { code, stdout } = await underlay(["advise", "no-dictionary.twin.parquet", "--strict"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^No advice\. A dictionary and each encoding .* (none was smaller|the best would save)/s);
  });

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
