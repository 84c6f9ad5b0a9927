import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseLines, scratch, spawnCommand, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runProgram } from "../support/programs.ts";

const sound = readFileSync(fixture("samples/tiny").path);
const cut = sound.subarray(0, 300);

function makeFolder(name: string, files: Record<string, Uint8Array | string>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), content);
  }
  return join(scratch, name);
}

async function check(...args: string[]) {
  const { code, stdout, stderr } = await underlay(["check", ...args, "--json"]);
  const failed = parseLines(stdout).filter(({ severity }) => severity === "error");
  return { code, stderr, failed: [...new Set(failed.map(({ source }) => source))] };
}

test("a linked folder is searched once, even if it links back", async () => {
  const table = makeFolder("linked", { "a.parquet": sound });
  const elsewhere = makeFolder("elsewhere", { "b.parquet": cut });
  symlinkSync(elsewhere, join(table, "day=1"));
  symlinkSync(table, join(elsewhere, "back"));
  expect(await check("linked")).toEqual({
    code: 1,
    failed: ["linked/day=1/b.parquet"],
    stderr: expect.stringContaining("already searched): day=1/back"),
  });
});

test("part files without an extension are checked when empty, zeroed or without their first bytes", async () => {
  const headless = Buffer.concat([Buffer.alloc(4), sound.subarray(4)]);
  makeFolder("hive", { "000000": "", "000001": sound, "000002_0": Buffer.alloc(99), data: headless, LICENSE: "text" });
  expect(await check("hive")).toEqual({
    code: 1,
    failed: ["hive/000000", "hive/000002_0", "hive/data"],
    stderr: expect.stringContaining("(not Parquet): LICENSE"),
  });
});

test("what is no part of the table is named, and does not fail the check", async () => {
  const table = makeFolder("mixed", { "a.parquet": sound, _SUCCESS: "", "_temporary/b.parquet": cut, DONE: "" });
  symlinkSync("nowhere", join(table, "latest"));
  symlinkSync("self", join(table, "self"));
  runProgram("mkfifo", join(table, "pipe"));
  const { code, stderr } = await check("mixed", "--strict");
  expect(code).toBe(0);
  for (const name of ["_SUCCESS", "_temporary", "DONE", "latest", "self", "pipe"]) expect(stderr).toContain(name);
});

test("a dangling link named as a part file is a warning", async () => {
  symlinkSync("nowhere", join(makeFolder("dangling", { "a.parquet": sound }), "b.parquet"));
  const { code, stdout, stderr } = await underlay(["check", "dangling"]);
  expect([code, stderr]).toEqual([0, "warning: dangling/b.parquet was not checked: it is a link to nothing.\n"]);
  expect(stdout).toContain("1 passed, 0 failed, 1 not wholly checked");
  expect((await check("dangling", "--strict")).code).toBe(1);
});

// Other systems refuse such names.
test.runIf(process.platform === "linux")("names that are not UTF-8 are read like any other", async () => {
  const table = makeFolder("latin1", { "a.parquet": sound });
  const inTable = (name: string) => Buffer.concat([Buffer.from(`${table}/`), Buffer.from(name, "latin1")]);
  writeFileSync(inTable("caf\xe9"), "text");
  expect(await check("latin1")).toMatchObject({ code: 0, stderr: expect.stringContaining("not Parquet") });
  mkdirSync(inTable("\xff"));
  writeFileSync(inTable("\xff/\xe9.parquet"), cut);
  expect(await check("latin1")).toMatchObject({ code: 1, failed: ["latin1/\ufffd/\ufffd.parquet"] });
});

test.for([[["--json"]], [[]]])("with %j, the verdict outlives a closed pipe", async ([flags]) => {
  const noted = readFileSync(fixture("cases/legacy-understated-chunk").path);
  makeFolder("piped", { "a.parquet": noted, "b.parquet": noted, "z.parquet": cut });
  for (const [source, expected] of [
    ["piped", 1],
    ["piped/z.parquet", 1],
    ["piped/a.parquet", 0],
  ] as const) {
    const child = spawnCommand(["check", source, ...flags!]);
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([code, stderr], source).toEqual([expected, []]);
  }
});
