import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Finding } from "../../lib/protocol.ts";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { projectRoot } from "../support/paths.ts";
import { runPython } from "../support/python.ts";

const folder = runPython<string>("known_bugs", scratch);
const all = parseLines<Finding>((await underlay(["check", folder, "--json"])).stdout);
const findingsOf = (name: string) =>
  all.filter(({ source, severity }) => source === join(folder, `${name}.parquet`) && severity !== "note");
const kindsOf = (name: string) => [...new Set(findingsOf(name).map(({ severity, code }) => `${severity} ${code}`))];

test.each<[string, string, string[]]>([
  ["long-list", "pyarrow", ["warning miscounted-levels"]],
  ["long-list-indexed", "pyarrow", ["warning miscounted-levels"]],
  ["infer-numbers", "fastparquet", ["warning boolean-repetition"]],
  ["infer-text", "fastparquet", ["error missing-field"]],
  ["missing-time", "fastparquet", ["error false-bounds"]],
  ["categories", "fastparquet", ["error false-bounds"]],
  ["duration", "fastparquet", ["warning value-out-of-range"]],
  ["list-of-structs", "DuckDB", ["warning inflated-null-count"]],
  ["nan", "Polars", ["warning nan-bound", "error false-null-page", "error false-bounds"]],
  ["null-count", "Polars", ["warning inflated-null-count"]],
  ["unsigned", "Polars", ["error false-bounds"]],
  ["decimal", "Polars", ["error false-bounds"]],
])("%s names the bug of %s, and is as severe from any writer", (name, writer, kinds) => {
  expect(kindsOf(name).sort()).toEqual(kinds.sort());
  for (const { known_bug, message } of findingsOf(name)) {
    expect(known_bug).toMatch(new RegExp(`^${writer} `));
    expect(message).toContain(`no sign of damage: ${known_bug}`);
  }
  expect(kindsOf(`${name}.unknown`).sort()).toEqual(kinds);
  expect(findingsOf(`${name}.unknown`).filter(({ known_bug }) => known_bug)).toEqual([]);
});

test("a known bug is not blamed where the values could not have set it off", () => {
  expect(findingsOf("unexplained")).toMatchObject([{ severity: "error", code: "false-bounds", known_bug: null }]);
  expect(kindsOf("null-array")).toEqual(["warning inflated-null-count"]);
  expect(findingsOf("null-array").filter(({ known_bug }) => known_bug)).toEqual([]);
});

test("signed comparison is not blamed for a categorical's ASCII bounds", async () => {
  for (const { message } of findingsOf("categories.unknown")) expect(message).not.toContain("signed");
  const query = ["--where", "x = 'low'", "--preset", "duckdb", "--run"];
  const { stderr } = await underlay(["scan", join(folder, "categories.parquet"), ...query]);
  expect(stderr).toContain("the order of its categories");
});

test("a column whose repetition_type is the boolean true is read as it was written", async () => {
  const { stdout } = await underlay(["rows", join(folder, "infer-text.parquet"), "--json"]);
  expect(parseLines(stdout)).toEqual([{ x: "a" }, { x: null }, { x: "c" }]);
});

test("docs/findings.md lists the table of known bugs", () => {
  const read = (path: string) => readFileSync(join(projectRoot, path), "utf8");
  const entries = [...read("core/format/writer.cpp").matchAll(/\{WriterBug::.*\n\s*"(.*?)",\s*"(.*?)"\}/g)];
  expect(entries.length).toBeGreaterThan(20);
  for (const [, effect, evidence] of entries) expect(read("docs/findings.md")).toContain(`| ${effect} | ${evidence} |`);
});
