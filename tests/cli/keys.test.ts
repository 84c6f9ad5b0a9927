import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLines, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";

const { path, keysPath, manifest } = fixture("cases/encrypted-columns");
const keyText = readFileSync(keysPath, "utf8");
const footerKey: string = JSON.parse(keyText).keys.footer;

test("a key file saved by PowerShell works", async () => {
  const keys = scratchFile("keys.json", Buffer.from(`\ufeff${keyText.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(parseLines((await underlay(["rows", path, "--keys", keys, "--json"])).stdout)).toEqual(manifest.rows);
});

test("without keys, an encrypted footer exits 4 and names the key", async () => {
  expect(await underlay(["schema", path])).toEqual({
    code: 4,
    stdout: "",
    stderr: expect.stringMatching(/footer.*--keys/s),
  });
});

test("without keys, a plaintext footer gives the schema and the plaintext column", async () => {
  const plain = fixture("cases/encrypted-plaintext-footer");
  const { code, stdout } = await underlay(["rows", plain.path, "--columns", "order_id", "--json"]);
  expect([code, parseLines(stdout)]).toEqual([0, plain.manifest.rows.map(({ order_id }) => ({ order_id }))]);
  const locked = await underlay(["rows", plain.path, "--json"]);
  expect([locked.code, locked.stderr.match(/--keys/g)]).toEqual([4, ["--keys"]]);
});

test("a wrong key shows no data and is not echoed", async () => {
  const wrong = "ab".repeat(16);
  const { code, stdout, stderr } = await underlay([
    "rows",
    path,
    "--keys",
    scratchFile("wrong.json", keyText.replace(footerKey, wrong)),
  ]);
  expect([code, stdout, stderr]).toEqual([4, "", expect.stringMatching(/key/)]);
  expect(stderr).not.toContain(wrong);
});

test.each([
  ["the key in place of a file", () => footerKey],
  ["a file that is not JSON", () => scratchFile("bad.json", `{"keys": {"footer": x${footerKey}}}`)],
])("%s exits 2 without echoing it", async (_, keys) => {
  const { code, stderr } = await underlay(["schema", path, "--keys", keys()]);
  expect(code).toBe(2);
  expect(stderr).not.toContain(footerKey.slice(0, 6));
});
