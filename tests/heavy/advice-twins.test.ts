// Each rule has a file that draws its advice, and a twin that pyarrow writes by following it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { Advice, Estimate } from "../../lib/protocol.ts";
import { advise } from "../support/advice.ts";
import { scratch, underlay } from "../support/command.ts";
import { type Figures, generate, readJson } from "../support/generated.ts";

interface Case {
  name: string;
  code: string;
  where: string;
  column: string | null;
  reads: string;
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
