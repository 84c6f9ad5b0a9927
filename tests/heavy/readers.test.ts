// Every claim of lib/readers/properties.ts against the real reader, on a file with that property; and the same
// readers on the fixtures, which were not made for it.
import { mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { ReaderClaim, ReaderFinding } from "../../lib/common.ts";
import { PROPERTIES } from "../../lib/readers/properties.ts";
import { READER_NAMES, READERS, type Reader } from "../../lib/readers/readers.ts";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixturePath } from "../support/paths.ts";
import { runModule } from "../support/python.ts";
import { ENGINE_TIME_LIMIT, runEngineModule } from "./tables/engines.ts";

type Answers = Record<Reader, { version: string; files: Record<string, { error?: string; values?: string }> }>;

const folder = join(scratch, "probes");
mkdirSync(folder);
const shown: Record<string, string> = JSON.parse(runModule("tests.heavy.readers.probes", folder));
const probes = Object.entries(shown).map(([name, text]) => ({ name, text, path: join(folder, `${name}.parquet`) }));
const fixtures = readdirSync(fixturePath("cases"))
  .filter((name) => name.endsWith(".parquet"))
  .map((name) => fixturePath(`cases/${name}`));
const paths = [...probes.map(({ path }) => path), ...fixtures];

const settings = Object.entries(PROPERTIES).flatMap(([code, text]) =>
  READER_NAMES.flatMap((reader) => {
    const setting = text[reader]?.setting;
    const probe = probes.find(({ name }) => name === code);
    return setting ? [{ code, reader, request: `${probe?.path}?${setting}`, text: probe?.text }] : [];
  }),
);

let answers: Answers;
let findings: ReaderFinding[];

beforeAll(async () => {
  const requestsOf = (reader: Reader) => [
    ...paths,
    ...settings.filter((each) => each.reader === reader).map(({ request }) => request),
  ];
  const requests = Object.fromEntries(READER_NAMES.map((reader) => [reader, requestsOf(reader)]));
  const list = scratchFile("requests.json", JSON.stringify(requests));
  const spark = runEngineModule("tests.heavy.readers.read_spark", list);
  findings = parseLines((await underlay(["check", ...paths, "--json", "--for", READER_NAMES.join()])).stdout);
  answers = { ...JSON.parse(runModule("tests.heavy.readers.read_in_process", list)), ...JSON.parse(await spark) };
}, ENGINE_TIME_LIMIT);

function claimsOf(path: string, reader: Reader) {
  return findings
    .filter(({ source }) => source === path)
    .flatMap(({ code, readers = [] }) =>
      readers.filter((each) => each.reader === reader).map((each) => ({ ...each, code })),
    );
}

function explains({ outcome, symptoms }: ReaderClaim, error: string): boolean {
  const patternOf = (symptom: string) => symptom.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*");
  return outcome === "refuses" && symptoms.some((symptom) => new RegExp(patternOf(symptom)).test(error));
}

const isRefusal = ({ outcome, certain }: ReaderClaim) => certain && outcome === "refuses";

test("each property has a probe, in which check finds it", () => {
  const found = probes.flatMap(({ name, path }) => {
    const [code] = name.split(".");
    const codes = findings.filter(({ source, readers }) => source === path && readers).map(({ code }) => code);
    if (code === "none") expect.soft(codes, name).toEqual([]);
    else expect.soft(codes, name).toContain(code);
    return codes;
  });
  expect([...new Set(found)].sort()).toEqual(Object.keys(PROPERTIES).sort());
});

test.for(READER_NAMES)("%s does with each probe what check says, and each claim about it is seen", (reader) => {
  expect(answers[reader].version).toBe(READERS[reader].version);
  // DuckDB refuses that one probe in about a third of its reads and gets the others right, so one read need not show it.
  const seen = new Set(reader === "duckdb" ? ["missing-run"] : []);
  for (const { name, text, path } of probes) {
    const { error, values } = answers[reader].files[path]!;
    const claims = claimsOf(path, reader);
    const isRight = error === undefined && values!.includes(text);
    const borneOut = claims.filter((claim) =>
      error === undefined ? !isRight && claim.outcome === "misreads" : explains(claim, error),
    );
    for (const { code } of borneOut) seen.add(code);
    const what = `${name}: ${error ?? values}`.slice(0, 1500);
    if (isRight)
      expect
        .soft(
          claims.filter(({ certain }) => certain),
          what,
        )
        .toEqual([]);
    else expect.soft(borneOut, what).not.toEqual([]);
  }
  expect([...seen].sort()).toEqual(
    Object.keys(PROPERTIES)
      .filter((code) => PROPERTIES[code]![reader])
      .sort(),
  );
});

test("each setting that is offered as a way out lets its reader read the probe", () => {
  expect(settings).not.toEqual([]);
  for (const { code, reader, request, text } of settings)
    expect
      .soft(answers[reader].files[request], `${code} in ${reader}`)
      .toEqual({ values: expect.stringContaining(text!) });
});

test("on the fixtures no refusal is false, and only a Variant's newer types are missed", () => {
  const missed: string[] = [];
  for (const path of fixtures) {
    for (const reader of READER_NAMES) {
      const { error } = answers[reader].files[path]!;
      const claims = claimsOf(path, reader);
      if (error === undefined) expect.soft(claims.filter(isRefusal), `${reader} reads ${path}`).toEqual([]);
      else if (!claims.some((claim) => explains(claim, error))) missed.push(`${reader}: ${basename(path)}`);
    }
  }
  expect(missed).toEqual(["spark: variant-primitives.parquet"]);
});
