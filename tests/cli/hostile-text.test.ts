import { expect, test } from "vitest";
import { safeJson } from "../../lib/safe-text.ts";
import { underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";

const { path } = fixture("cases/hostile-text");
const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

test.each([
  [["schema", path]],
  [["rows", path]],
  [["pages", path]],
  [["tree", path, "--depth", "all"]],
  [["locate", path, "--row", "0", "--column", '"\x1b[31mred\x1b[2J"']],
  [["rows", path, "--columns", "\x1b[31mrod\x1b[2J"]],
  [["schema", "\x1b[31mred"]],
  [["schema", "--\x1b[31mred"]],
])("%j shows escapes as text", async (args) => {
  const { stdout, stderr } = await underlay(args);
  expect(stdout + stderr).toContain("\\u001b[31m");
  expect(stdout + stderr).not.toMatch(CONTROLS);
});

test("JSON for a terminal has no controls and means the same", () => {
  const value = { "\u009b31m": "\u202eright\u007f\n" };
  const shown = safeJson(`${JSON.stringify(value)}\n`);
  expect(shown).not.toMatch(CONTROLS);
  expect(JSON.parse(shown)).toEqual(value);
});
