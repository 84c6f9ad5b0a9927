import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect } from "vitest";
import { commandUnderTest, scratch } from "./command.ts";
import { projectRoot } from "./paths.ts";

/** The environment of a user's shell: without the settings that `npm test` passes to its children. */
export function shellEnvironment(prefix: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|INIT_CWD$|NODE_ENV$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), npm_config_prefix: prefix };
}

/** Makes this file's tests run the command that is installed in `prefix`. */
export function runCommandFrom(prefix: string): void {
  commandUnderTest.path = realpathSync(join(prefix, "bin", "underlay"));
  // A library that the bundle lacks must not be found in a folder above it.
  for (let folder = prefix; folder !== dirname(folder); folder = dirname(folder)) {
    expect(existsSync(join(folder, "node_modules", "commander")), `packages are installed in ${folder}`).toBe(false);
  }
}

/** Packs what is in dist/, installs it into an empty prefix with no registry, and makes this file's tests run that. */
export function runInstalledCommand(): void {
  beforeAll(async () => {
    const prefix = join(scratch, "prefix");
    const npm = (...args: string[]) =>
      promisify(execFile)("npm", args, { cwd: scratch, env: shellEnvironment(prefix) });
    // Without scripts, since a rebuild would empty dist/ under the other tests.
    const { stdout: tarball } = await npm("pack", "--ignore-scripts", "--silent", projectRoot);
    await npm("install", "--global", "--offline", "--no-audit", `./${tarball.trim()}`);
    runCommandFrom(prefix);
  });
}
