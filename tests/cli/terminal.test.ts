import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { measure, wrapCell } from "../../cli/terminal/cells.ts";
import { outcomeOf, parseLines, SEALED_ENVIRONMENT, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { commandPath, fixturePath, projectRoot } from "../support/paths.ts";

// Short relative names, so that the width of the output does not depend on where the project lies.
const [sorted, nested] = ["sorted.parquet", "nested.parquet"];
for (const name of [sorted, nested]) scratchFile(name, readFileSync(fixturePath("samples", name)));
scratchFile("cut.parquet", readFileSync(fixture("samples/sorted").path).subarray(0, 9000));

async function onTerminal(width: number, args: string[], variables = {}) {
  const program = [join(projectRoot, "tests/cli/inputs/terminal.py"), `${width}`, process.execPath, commandPath];
  const env = { ...SEALED_ENVIRONMENT, PATH: process.env.PATH, TERM: "xterm", ...variables };
  const { code, stdout } = await outcomeOf(spawn("python", [...program, ...args], { cwd: scratch, env }));
  // A carriage return alone belongs to the progress bar, which is drawn over.
  const lines = stdout.split("\r\n").map((line) => stripVTControlCharacters(line.slice(line.lastIndexOf("\r") + 1)));
  return { code, raw: stdout, lines };
}

const widest = (lines: string[]) => Math.max(...lines.map((line) => stringWidth(line)));
const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean).sort();

test.each([
  ["schema", nested],
  ["pages", sorted],
  ["scan", sorted, "--where", "order_id = 431", "--preset", "best", "--run"],
  ["scan", sorted, "--where", "order_id = 431", "--compare", "--run"],
  ["diff", sorted, nested, "--where", "order_id = 4"],
])("%s fits 80 columns, and names what it leaves out", async (...args) => {
  const [piped, shown] = await Promise.all([underlay(args), onTerminal(80, args)]);
  expect(widest(piped.stdout.split("\n"))).toBeGreaterThan(80);
  expect(widest(shown.lines)).toBeLessThanOrEqual(80);
  expect(shown.code).toBe(piped.code);
  expect(shown.lines).toContainEqual(expect.stringMatching(/^A wider terminal, or a pipe, also gets: \w/));
});

test.each([
  ["tree", sorted, "footer/row_groups/0", "--depth", "4"],
  ["at", sorted, "end-8", "5000"],
  ["locate", sorted, "--row", "431", "--column", "country"],
  ["check", "cut.parquet"],
  ["schema", "cut.parquet"],
])("%s fits 80 columns with every word kept", async (...args) => {
  const [{ stdout, stderr }, { lines }] = await Promise.all([underlay(args), onTerminal(80, args)]);
  expect(widest((stdout + stderr).split("\n"))).toBeGreaterThan(80);
  expect(widest(lines)).toBeLessThanOrEqual(80);
  expect(wordsOf(lines.join("\n"))).toEqual(wordsOf(stdout + stderr));
});

test("a wide terminal gets what a pipe does", async () => {
  const args = ["pages", sorted];
  expect((await onTerminal(200, args)).lines.join("\n")).toBe((await underlay(args)).stdout);
});

test("rows that do not fit side by side are printed as records", async () => {
  const { path, manifest } = fixture("samples/tiny");
  const { lines } = await onTerminal(30, ["rows", path]);
  const records = manifest.rows.flatMap((row, index) => [
    ...Object.entries({ row: index, ...row }).map(([name, value]) => `${name.padEnd(12)}  ${value}`),
    "",
  ]);
  expect(lines).toEqual([...records, ""]);
});

test("a cell wraps by the width of its characters", () => {
  const lines = wrapCell(measure("  東京都 千代田区千代田 abcdefghijkl"), 10);
  expect(lines.map(({ text }) => text)).toEqual(["  東京都", "  千代田区", "千代田", "  abcdefgh", "ijkl"]);
});

test("JSON is neither wrapped nor coloured", async () => {
  const args = ["sizes", sorted, "--json"];
  expect(parseLines((await onTerminal(40, args)).raw)).toEqual(parseLines((await underlay(args)).stdout));
});

test("a terminal gets colour, unless NO_COLOR is set", async () => {
  const { path } = fixture("samples/tiny");
  expect((await onTerminal(80, ["schema", path])).raw).toContain("\x1b[36morder_id");
  expect((await onTerminal(80, ["schema", path], { NO_COLOR: "1" })).raw).not.toContain("\x1b");
});
