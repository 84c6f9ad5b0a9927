import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { outcomeOf, scratch, spawnCommand, underlay } from "../support/command.ts";
import { runPython } from "../support/python.ts";

/**
 * 64 MiB for the core, and 32 MiB for JavaScript's objects. The young generation is kept small, since V8 promotes it
 * all at once: at its default size, garbage alone can pass the cap.
 */
const CAP = ["--wasm-max-mem-pages=1024", "--max-old-space-size=32", "--max-semi-space-size=1"];
const OUT_OF_MEMORY = /not enough memory|more memory/;

const claims = runPython<string[]>("claims", scratch);

const ARGUMENTS = {
  schema: [],
  rows: ["--limit", "100"],
  pages: [],
  tree: ["--depth", "all"],
  locate: ["--row", "0", "--column", "n"],
  scan: ["--run", "--checksum"],
  check: [],
  sizes: ["--pages"],
  advise: [],
  recover: [],
};
type CommandName = keyof typeof ARGUMENTS;
type ExitCodes = Partial<Record<CommandName, number>>;

async function capped(command: CommandName, name: string, ...flags: string[]) {
  const out = command === "recover" ? [`${name}.out`] : [];
  const args = [command, `${name}.parquet`, ...out, ...ARGUMENTS[command], ...flags];
  const { code, stdout, stderr } = await outcomeOf(spawnCommand(args, {}, CAP));
  return { code, said: command === "check" ? stdout + stderr : stderr };
}

const all = (code: number, ...commands: CommandName[]): ExitCodes =>
  Object.fromEntries(commands.map((command) => [command, code]));
const opening = (code: number) => all(code, "schema", "rows", "pages", "tree", "scan", "check", "sizes", "advise");
const decoding = (code: number) => all(code, "rows", "locate", "scan", "check");
const DAMAGED_PAGE = { ...decoding(1), ...all(1, "tree", "recover") };
const DAMAGED_INDEX = { check: 1, scan: 0 };

const files = (pattern: RegExp) =>
  claims.flatMap((claim) => [`${claim}-at`, `${claim}-past`]).filter((name) => pattern.test(name));

describe.for<[RegExp, ExitCodes, RegExp]>([
  [/^footer-/, opening(1), /says 1,073,741,82[45] bytes, but the file has room for/],
  [/^list-row-groups/, { locate: 1 }, /footer is damaged/],
  [/^list-/, opening(1), /footer is damaged.*2,097,15[23]/],
  [/^children-/, opening(1), /claims 209715[23] children/],
  [/^depth-past/, opening(4), /201 levels of nesting.*limit of 200/],
  [/^stored-/, { ...DAMAGED_PAGE, pages: 1, sizes: 1 }, /claims a body of 536,870,91[23] bytes/],
  [/^decompressed-.*-at/, DAMAGED_PAGE, /page 0.*does not decompress.*536,870,912/],
  [/^decompressed-.*-past/, decoding(4), /page 0.*536,870,913 bytes.*limit of 536,870,912/],
  [/^(values|dictionary)-.*-at/, DAMAGED_PAGE, /does not hold its 67,108,864 (values|levels)/],
  [/^(values|dictionary)-.*-past/, decoding(4), /67,108,865 values.*limit of 67,108,864/],
  [/^bloom-/, DAMAGED_INDEX, /Bloom filter.*536,?87\d,?\d{3}/],
  [/^offset-index-/, DAMAGED_INDEX, /OffsetIndex.*536,?87\d,?\d{3}/],
  [/^column-index-/, DAMAGED_INDEX, /ColumnIndex.*536,?87\d,?\d{3}/],
])("under a memory cap, a tiny file %s", ([pattern, codes, message]) => {
  test.for(files(pattern))("%s is refused for its claim", async (name) => {
    expect(statSync(join(scratch, `${name}.parquet`)).size).toBeLessThan(3000);
    for (const [command, code] of Object.entries(codes)) {
      // Only a condition makes a scan read indexes and filters.
      const flags = command === "scan" && codes === DAMAGED_INDEX ? ["--where", "n = 1"] : [];
      const outcome = await capped(command as CommandName, name, ...flags);
      expect(outcome, command).toEqual({ code, said: expect.stringMatching(message) });
      expect(outcome.said, command).not.toMatch(OUT_OF_MEMORY);
    }
  });
});

test("a false footer length does not keep recover from finding the footer", async () => {
  for (const name of files(/^footer-/)) expect(await capped("recover", name), name).toEqual({ code: 0, said: "" });
});

test("a schema at the limit of depth is read under the cap", async () => {
  for (const command of ["schema", "rows", "tree", "check", "recover"] as const)
    expect((await capped(command, "depth-at")).code, command).toBe(0);
});

test("a footer that really is past the limit is refused without being held", async () => {
  const said = expect.stringMatching(/1,073,741,825 bytes of footer.*limit of 1,073,741,824/);
  expect(await capped("schema", "true-footer")).toEqual({ code: 4, said });
});

test.for(["true-page-none", "true-page-zstd"])("%s, which needs more than the cap, says so", async (name) => {
  expect((await underlay(["check", `${name}.parquet`])).code).toBe(0);
  for (const command of ["rows", "scan", "check"] as const) {
    const outcome = await capped(command, name);
    expect(outcome, command).toEqual({ code: 4, said: expect.stringMatching(OUT_OF_MEMORY) });
    expect(outcome.said, command).not.toMatch(/\.js:\d|bug/);
  }
  if (name.endsWith("zstd")) expect((await capped("rows", name)).said).toMatch(/column blob, page 0.*83\.9 MB/);
  expect(await capped("rows", name, "--columns", "n")).toEqual({ code: 0, said: "" });
});

test("a table of a million cells is streamed under the cap", async () => {
  const { code, stdout, stderr } = await outcomeOf(spawnCommand(["rows", "true-wide.parquet"], {}, CAP));
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout.slice(stdout.lastIndexOf("\n", stdout.length - 2))).toMatch(/^\s*999 +999 +1000 .* 1998\n$/);
});
