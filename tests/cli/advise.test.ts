import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Advice, Estimate } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { type Figures, generate, readJson } from "../support/generated.ts";
import { fixture } from "../support/manifests.ts";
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
    await Promise.all([generate("twins", scratch), generate("writers", scratch)]);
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
      const gain = (original?.[measure] ?? NaN) - (twin?.[measure] ?? NaN);
      expect(
        Math.abs((before - after) / gain - 1),
        `${measure}: ${before} to ${after}, but gained ${gain}`,
      ).toBeLessThan(0.25);
    }
    if (code === "unsuited-encoding") expect(figures.twin.file_bytes).toBeLessThan(0.85 * figures.original.file_bytes);

    expect(advice.evidence.length).toBeGreaterThan(0);
    for (const { path } of advice.evidence) {
      expect((await underlay(["tree", `${name}.parquet`, path, "--depth", "0"])).code, path).toBe(0);
    }
    for (const { option, note } of Object.values(advice.writers)) expect(option ?? note).toBeTruthy();
  });

  test("every measure is estimated by some case, and no number is given without ground", () => {
    const measures = [...given.values()].flatMap((advice) => advice?.estimates.map(({ measure }) => measure) ?? []);
    expect(new Set(measures)).toEqual(
      new Set(["file_bytes", "footer_bytes", "page_header_bytes", "read_bytes", "requests", "elapsed_us"]),
    );
    expect(given.get("split-floats")?.estimates).toEqual([]);
  });

  test.each(["pyarrow", "duckdb", "polars"])("a default file by %s gets none", async (writer) => {
    expect(await advise(`${writer}.parquet`)).toEqual([]);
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

test("a URL gives the same advice from a sample", async () => {
  const path = join(scratch, "no-bloom-filter.parquet");
  await using server = await RangeServer.start(path);
  const { stdout } = await underlay(["advise", server.url, "--where", "visitor = 7919", "--json"]);
  expect(parseLines(stdout)).toEqual(await advise(path, "visitor = 7919"));
  expect(server.bytesSent).toBeLessThan(statSync(path).size / 10);
});

test("an unknown column in the condition is wrong usage", async () => {
  const { code, stderr } = await underlay(["advise", "no-bloom-filter.parquet", "--where", "visiter = 1"]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("visitor") });
});
