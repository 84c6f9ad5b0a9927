// The README's install commands, run as they are written into an empty prefix.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { parseLines, scratch, serve, underlay } from "../support/command.ts";
import { runCommandFrom, shellEnvironment } from "../support/installed.ts";
import { fixture } from "../support/manifests.ts";
import { projectRoot } from "../support/paths.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

const INSTALL_COMMANDS = /```sh\n([^`]*?^npm pack .*?)```/ms.exec(read(projectRoot, "README.md"))![1]!;

/** Runs commands in a folder of that name, which also holds npm's global prefix. */
function shell(name: string, commands: string) {
  const cwd = join(scratch, name);
  mkdirSync(cwd, { recursive: true });
  return promisify(execFile)("sh", ["-ec", commands], { cwd, env: shellEnvironment(join(cwd, "prefix")) });
}

/** Makes a git repository of the files in the folder, and gives its URL. */
async function commitAll(name: string): Promise<string> {
  const settings = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
  await shell(name, `git init --quiet && git add --all && git ${settings} commit --quiet --message test`);
  return pathToFileURL(join(scratch, name)).href;
}

describe("the package that is built from a git URL and installed from its tarball", () => {
  const prefix = join(scratch, "user", "prefix");
  const installed = join(prefix, "lib", "node_modules", "underlay");
  const { path, manifest } = fixture("samples/sorted");

  beforeAll(async () => {
    // The working tree, with what is not yet committed. npm builds in a clone of its own, so dist/ is left alone.
    const listing = await shell("user", `git -C '${projectRoot}' ls-files -z --cached --others --exclude-standard`);
    for (const file of listing.stdout.split("\0").filter((each) => each && existsSync(join(projectRoot, each)))) {
      cpSync(join(projectRoot, file), join(scratch, "repository", file));
    }
    await shell("user", INSTALL_COMMANDS.replace("git+URL", `git+${await commitAll("repository")}`));
    runCommandFrom(prefix);
  }, 1_800_000);

  test("reads rows", async () => {
    const { stdout } = await shell("user", `prefix/bin/underlay rows '${path}' --json`);
    expect(parseLines(stdout)).toEqual(manifest.rows);
  });

  test("serves the page, which shows the file's rows", async () => {
    await using served = await serve([path]);
    await using browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(`${served.url}&tab=rows`);
    await expect.poll(() => page.locator("body").innerText()).toContain(String(manifest.rows[0]!.customer_id));
  });

  test("is one package of under 20 MB", () => {
    const files = readdirSync(prefix, { recursive: true, encoding: "utf8" });
    expect(files.filter((file) => file.endsWith("package.json"))).toEqual(["lib/node_modules/underlay/package.json"]);
    expect(files.reduce((sum, file) => sum + statSync(join(prefix, file)).size, 0)).toBeLessThan(20_000_000);
  });

  test("loads no cloud library for a local file", async () => {
    const coverage = join(scratch, "coverage");
    await underlay(["rows", path], { NODE_V8_COVERAGE: coverage });
    const scripts: { url: string }[] = JSON.parse(read(coverage, readdirSync(coverage)[0]!)).result;
    const loaded = scripts.filter(({ url }) => url.includes("/dist/cli/")).map(({ url }) => new URL(url));
    expect(loaded.length).toBeGreaterThan(0);
    for (const url of loaded)
      expect(bundledPackages(readFileSync(url, "utf8")).join()).not.toMatch(/aws|azure|google|undici/);
  });

  test("has the licence of each package that is bundled into the command", () => {
    const folder = join(installed, "dist", "cli");
    const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
    const packages = new Set(scripts.flatMap((name) => bundledPackages(read(folder, name))));
    expect([...packages]).toEqual(expect.arrayContaining(["@aws-sdk/client-s3", "@azure/identity", "commander"]));
    const notices = read(folder, "licenses.md").split(/^## (?=\S+ \d)/m);
    for (const name of packages) {
      const notice = notices.find((each) => each.startsWith(`${name} `));
      expect(notice, name).toMatch(/permission|redistribution|Apache License/i);
    }
  });

  test("has the licences of the page and the module, which name each patch", () => {
    expect(read(installed, "dist/web/licenses/javascript.md")).toContain("## preact");
    const notices = read(installed, "dist/web/licenses/webassembly.md");
    for (const library of ["Zstandard", "zlib", "Brotli", "Mbed TLS", "JSON for Modern C++", "Emscripten"]) {
      expect(notices).toContain(`## ${library}`);
    }
    const patched = [...read(projectRoot, "tools/third-party/libraries.cmake").matchAll(/^write_patched_/gm)];
    expect(notices.match(/^Changed by Underlay: /gm)).toHaveLength(patched.length);
  });
});

/** The bundler marks where each module's code came from. */
function bundledPackages(script: string): string[] {
  return [...script.matchAll(/^\/\/.* (?:\S*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)\/\S+$/gm)].map(([, name]) => name!);
}

describe("npm, given a stand-in with the same `prepare` logic and a build that takes no time,", () => {
  const builds = join(scratch, "builds");
  const folder = join(scratch, "stand-in");
  let url: string;

  beforeAll(async () => {
    const { name, version, bin, files } = JSON.parse(read(projectRoot, "package.json"));
    cpSync(join(projectRoot, "tools/prepare.mjs"), join(folder, "prepare.mjs"));
    const scripts = { prepare: "node build.mjs" };
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, bin, files, scripts }));
    writeFileSync(
      join(folder, "build.mjs"),
      `import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
       import { installProblem, prepareNeedsBuild } from "./prepare.mjs";
       if (!prepareNeedsBuild(".")) process.exit(0);
       if (installProblem()) throw installProblem();
       appendFileSync("${builds}", "built\\n");
       mkdirSync("dist/cli", { recursive: true });
       writeFileSync("${bin.underlay}", "#!/bin/sh\\necho works");`,
    );
    url = `git+${await commitAll("stand-in")}`;
  });

  async function expectInstall(name: string, commands: string, buildCount: number): Promise<void> {
    writeFileSync(builds, "");
    await shell(name, commands);
    expect((await shell(name, "prefix/bin/underlay")).stdout).toBe("works\n");
    expect(read(builds)).toBe("built\n".repeat(buildCount));
  }

  test("builds once for the README's commands, which also work over an earlier install", async () => {
    await expectInstall("twice", INSTALL_COMMANDS.replace("git+URL", url), 1);
    await expectInstall("twice", INSTALL_COMMANDS.replace("git+URL", url), 1);
  });

  test("builds for `npm pack` in a clone, and not for `npm install` there", () =>
    expectInstall("stand-in", `npm install\n${INSTALL_COMMANDS.replace("git+URL", "")}`, 1));

  test("refuses the global install that would leave a dangling link, and says what to run", async () => {
    await expect(shell("linked", `npm install --global ${url}`)).rejects.toThrow(/Run `npm pack git\+URL`/);
    expect(existsSync(join(scratch, "linked/prefix/lib/node_modules/underlay"))).toBe(false);
  });
});
