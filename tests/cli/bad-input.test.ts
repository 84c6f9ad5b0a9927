import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { FileSource } from "../../lib/node/file-source.ts";
import { parseLines, scratch, scratchFile, spawnCommand, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runProgram } from "../support/programs.ts";

const tiny = fixture("samples/tiny");
const bytes = readFileSync(tiny.path);
const footerStart = tiny.manifest.size - 8 - tiny.manifest.footer_length;
const overwritten = (start: number, end: number) => Buffer.from(bytes).fill(0xff, start, end);

describe.for([
  ["an empty file", "", /empty/i],
  ["a CSV", "order_id,country\n1,NZ\n2,JP\n", /CSV/],
  ["a gzip archive", gzipSync(bytes), /gzip/i],
  ["a zip archive", Buffer.concat([Buffer.from("PK\x03\x04"), Buffer.alloc(60)]), /zip/i],
  ["a Git LFS pointer", `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 637\n`, /LFS/],
  ["an error page", "<!DOCTYPE html><html><body>Not Found</body></html>", /HTML/],
  ["a cut-off file", bytes.subarray(0, 400), /cut off.*underlay recover/s],
  ["a footer length that cannot fit", overwritten(629, 632), /length.*629/is],
  ["a damaged footer", overwritten(footerStart, footerStart + 20), new RegExp(`footer.*${footerStart}`, "is")],
] as const)("%s", ([, content, cause]) => {
  test("exits 1 and names the cause, but its bytes still have a tree", async () => {
    const path = scratchFile("input.parquet", content);
    expect(await underlay(["schema", path])).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(cause) });
    const tree = await underlay(["tree", path, "--json"]);
    expect(tree.code).toBe(1);
    expect(Math.max(0, ...parseLines(tree.stdout).map((node) => node.end))).toBe(content.length);
  });
});

test("a damaged page header is placed, and the other columns are still printed", async () => {
  const start = tiny.manifest.row_groups[0]!.chunks[1]!.data_page_offset;
  const path = scratchFile("header.parquet", overwritten(start, start + 8));
  const { code, stdout, stderr } = await underlay(["rows", path, "--json"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(String(start))]);
  expect(parseLines(stdout)).toEqual(tiny.manifest.rows.map(({ country: _, ...rest }) => rest));
  expect((await underlay(["pages", path])).code).toBe(1);
  expect((await underlay(["schema", path])).code).toBe(0);
});

describe("a source that cannot be read exits 3", () => {
  test.each([
    ["a folder with no Parquet file", mkdtempSync(join(scratch, "empty-")), /is a folder with no/],
    ["a missing file", "absent.parquet", /absent.parquet: no such file/],
    ["a URL without its scheme", "127.0.0.1:8000/a.parquet?sig=x", /a\.parquet: no such file.*with http:\/\//],
    ["standard input", "-", /pipe/],
  ])("%s", async (_, source, message) => {
    expect(await underlay(["schema", source])).toEqual({ code: 3, stdout: "", stderr: expect.stringMatching(message) });
  });

  test("a lone word, which may be a mistyped command", async () => {
    expect(await underlay(["shema"])).toMatchObject({ code: 3, stderr: expect.stringMatching(/no such file.*schema/) });
  });

  test("a named pipe, without waiting for a writer", async () => {
    runProgram("mkfifo", join(scratch, "pipe"));
    expect(await underlay(["schema", "pipe"])).toMatchObject({ code: 3, stderr: expect.stringContaining("is a pipe") });
  });
});

test.each([
  ["grows", (path: string) => appendFileSync(path, "more"), /changed while/],
  ["is deleted", (path: string) => rmSync(path), /deleted or replaced/],
])("a file that %s while open is not read further", async (_, change, message) => {
  const path = scratchFile("changing.parquet", bytes);
  const source = FileSource.open(path);
  change(path);
  await expect(source.read({ start: 0, end: 4, phase: "data", why: "" }, { round: 0 })).rejects.toThrow(message);
  source.close();
});

test("a path may be quoted, a file URL, or under ~", async () => {
  const path = scratchFile("my orders.parquet", bytes);
  for (const typed of [`"${path}" `, pathToFileURL(path).href, "~/my orders.parquet"]) {
    expect(JSON.parse((await underlay(["schema", typed, "--json"])).stdout).num_rows).toBe(4);
  }
});

test.each([
  [["shema", tiny.path], /no command 'shema'.*schema/],
  [[tiny.path, "schema"], /command comes first: underlay schema/],
  [["--json", "schema", tiny.path], /command comes first/],
  [["rows", tiny.path, "--where", "order_id", "=", "1"], /too many arguments.*quotes/],
  [["schema"], /missing required argument/],
  [["rows", tiny.path, "--limt", "1"], /--limit/],
  [["rows", tiny.path, "--limit", "1.5"], /whole number/],
  [["rows", tiny.path, "--columns", "contry"], /contry.*country/],
  [["rows", tiny.path, "--where", "order_id = 1 AND contry = 'x'"], /\n {19}\^{6}\n/],
  [["rows", tiny.path, "--where", "country = '東京' OR contry = 'x'"], /\n {22}\^{6}\n/],
  [["pages", tiny.path, "contry"], /country/],
  [["at", tiny.path, "637"], /637/],
  [["at", tiny.path, "twelve"], /twelve/],
  [["tree", tiny.path, "nowhere"], /nowhere/],
  [["locate", tiny.path, "--row", "4", "--column", "country"], /no row 4/],
  [["schema", "ftp://host/a.parquet"], /not a path or/],
  [["open", "--port", "70000"], /65535/],
])("wrong usage %# exits 2", async (args, message) => {
  expect(await underlay(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test.each([
  ["--where", "order_id = 1", "order_id = 2"],
  ["--columns", "country", "order_id"],
])("a repeated %s is not dropped in silence", async (flag, first, last) => {
  const once = await underlay(["rows", tiny.path, flag, last]);
  const stderr = expect.stringContaining(`Only the last ${flag} counts`);
  expect(await underlay(["rows", tiny.path, flag, first, flag, last])).toEqual({ ...once, stderr });
});

test.each([
  [["--where", "order_id = 5"], "No row matches."],
  [["--offset", "4", "-n", "1"], "The file has 4 rows."],
])("an empty table for %j says why", async (flags, reason) => {
  expect(await underlay(["rows", tiny.path, ...flags])).toMatchObject({ code: 0, stderr: `note: ${reason}\n` });
});

test("a closed pipe ends the command quietly", async () => {
  const child = spawnCommand(["tree", fixture("samples/sorted").path, "--depth", "all", "--json"]);
  await once(child.stdout, "readable");
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  expect([code, stderr]).toEqual([0, []]);
});

test("every command's help has examples", async () => {
  const { code, stdout } = await underlay(["--help"]);
  const names = [...stdout.split("Commands:")[1]!.matchAll(/^ {2}(\w+) \[options\]/gm)].map((match) => match[1]!);
  expect([code, names]).toEqual([0, expect.arrayContaining(["open", "schema", "rows"])]);
  for (const name of names) expect((await underlay([name, "--help"])).stdout).toMatch(/Examples:\n {2}underlay /);
});
