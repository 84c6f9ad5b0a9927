import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, scratchFile } from "../support/command.ts";
import { projectRoot } from "../support/paths.ts";
import { TIME_LIMIT } from "../support/programs.ts";

// A clone with no packages. Its first download would be made by npm, which is replaced by a script that says so.
cpSync(join(projectRoot, "tools"), join(scratch, "tools"), { recursive: true });
chmodSync(scratchFile("npm", "#!/bin/sh\necho npm was run >&2\nexit 9\n"), 0o755);
const cache = join(scratch, "cache");

function runTaskOn(platform: string, arch: string, task: string, npm_command = task) {
  const pretend = `Object.defineProperties(process, ${JSON.stringify({ platform: { value: platform }, arch: { value: arch } })})`;
  const args = ["--import", `data:text/javascript,${encodeURIComponent(pretend)}`, "tools/task.mjs", task];
  const env = { PATH: scratch, UNDERLAY_CACHE: cache, npm_command };
  return spawnSync(process.execPath, args, { ...TIME_LIMIT, cwd: scratch, env, encoding: "utf8" });
}

test.each([
  ["linux", "arm64", /^Underlay cannot be built on Linux on Arm: .*Emscripten/],
  ["linux", "ppc64", /^Underlay cannot be built on linux on ppc64/],
  ["win32", "x64", /^Underlay cannot be built on Windows.*WSL/s],
])("on %s %s, a build stops before any download and says what to do", (platform, arch, message) => {
  for (const { status, stderr } of [runTaskOn(platform, arch, "start"), runTaskOn(platform, arch, "prepare", "pack")]) {
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(stderr).toContain("npm install --global ./underlay-");
    expect(stderr).not.toContain("npm was run");
  }
  expect(existsSync(cache)).toBe(false);
});

test("`npm install` in a clone builds nothing, so it works there too", () => {
  expect(runTaskOn("linux", "arm64", "prepare", "install")).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["linux", "x64"],
  ["darwin", "x64"],
  ["darwin", "arm64"],
])("on %s %s, a build goes ahead", (platform, arch) => {
  expect(runTaskOn(platform, arch, "start").stderr).toContain("npm was run");
});
