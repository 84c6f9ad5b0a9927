// The programs of docs/library.md, in a fresh project that has installed the packed tarball.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { outcomeOf, SEALED_ENVIRONMENT, scratch } from "../support/command.ts";
import { shellEnvironment } from "../support/installed.ts";
import { type Fixture, fixture } from "../support/manifests.ts";
import { corePath, projectRoot } from "../support/paths.ts";
import { RangeServer } from "../support/range-server.ts";

const project = join(scratch, "project");
const tiny = fixture("samples/tiny");
const VITE = join(projectRoot, "node_modules/vite/bin/vite.js");
const TSC = join(projectRoot, "node_modules/typescript/bin/tsc");

const page = readFileSync(join(projectRoot, "docs/library.md"), "utf8");
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text: text! }));
const html = blocks.findIndex(({ language }) => language === "html");
/** The program after the HTML is the browser's. Each of the others is followed by what it prints. */
const forNode = blocks.flatMap(({ language, text }, index) =>
  language === "ts" && index !== html + 1 ? [{ name: `example-${index}`, text, output: blocks[index + 1]!.text }] : [],
);

const MISTAKES = [
  'await open("a", { job: 2 });',
  'file.rows({ colums: "a" });',
  'file.rows({ limit: "5" });',
  'file.sizes({ depth: "deep" });',
  "file.locate({ column: 'a' });",
  "(await file.schema()).numRows;",
  'file.call("row", {});',
];

const write = (name: string, text: string) => writeFileSync(join(project, name), text);
const start = (...args: string[]) =>
  spawn(process.execPath, args, { cwd: project, env: { ...SEALED_ENVIRONMENT, NO_COLOR: "1" } });
const node = (...args: string[]) => outcomeOf(start(...args));

function compile(name: string, files: string[], options: object) {
  const strictest = { strict: true, noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true };
  const compilerOptions = { ...strictest, skipLibCheck: false, target: "es2022", outDir: name, ...options };
  write(`${name}.json`, JSON.stringify({ compilerOptions, files }));
  return node(TSC, "--project", `${name}.json`, "--pretty", "false");
}

const IN_NODE = { lib: ["es2022"], types: ["node"], typeRoots: [join(projectRoot, "node_modules/@types")] };
const IN_BROWSER = { lib: ["es2022", "dom"], types: [] };
const RESOLUTIONS = [{ module: "nodenext" }, { module: "esnext", moduleResolution: "bundler" }];
const CLEAN = { code: 0, stdout: "", stderr: "" };

beforeAll(async () => {
  mkdirSync(project);
  write("package.json", '{"private": true, "type": "module"}');
  const npm = (...args: string[]) => promisify(execFile)("npm", args, { cwd: project, env: shellEnvironment(project) });
  // Without scripts, since a rebuild would empty dist/ under the other tests.
  const { stdout: tarball } = await npm("pack", "--ignore-scripts", "--silent", projectRoot);
  await npm("install", "--offline", "--no-audit", `./${tarball.trim()}`);
  copyFileSync(tiny.path, join(project, "tiny.parquet"));
  for (const { name, text } of forNode) write(`${name}.ts`, text);
  write("index.html", blocks[html]!.text);
  write("main.ts", blocks[html + 1]!.text);
});

describe.concurrent.for(RESOLUTIONS)("with %j", (resolution) => {
  test("the Node examples type-check, and print what the page says", async ({ expect }) => {
    const folder = `node-${resolution.module}`;
    const files = forNode.map(({ name }) => `${name}.ts`);
    expect(files.length).toBeGreaterThan(3);
    expect(await compile(folder, files, { ...IN_NODE, ...resolution })).toEqual(CLEAN);
    if (resolution.module !== "nodenext") return;
    for (const { name, output } of forNode)
      expect(await node(`${folder}/${name}.js`), name).toMatchObject({ code: 0, stdout: output });
  });

  test("the browser's example type-checks without Node's types, and no mistake does", async ({ expect }) => {
    const name = `mistakes-${resolution.module}`;
    write(`${name}.ts`, ['import { open } from "underlay"; const file = await open("a");', ...MISTAKES].join("\n"));
    const { stdout } = await compile(name, ["main.ts", `${name}.ts`], { ...IN_BROWSER, ...resolution, noEmit: true });
    const places = [...stdout.matchAll(/^(.*?)(?:,\d+\): )?error TS/gm)].map(([, place]) => place);
    expect(places, stdout).toEqual(MISTAKES.map((_, index) => `${name}.ts(${index + 2}`));
  });
});

test("the package depends on nothing, and the browser's notices cover the module", () => {
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["underlay"]);
  const notices = readFileSync(join(project, "node_modules/underlay/dist/browser/licenses.md"), "utf8");
  expect(notices).toContain(readFileSync(join(corePath, "licenses.md"), "utf8"));
  expect(notices).toContain("## comlink");
});

describe("the browser's example", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function startVite(command: string) {
    const child = start(VITE, command, "--host", "127.0.0.1", "--port", "0");
    const closed = once(child, "close");
    const stop = async () => void (child.kill() && (await closed));
    for await (const line of createInterface(child.stdout)) {
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
      if (!url) continue;
      child.stdout.resume();
      return { url, [Symbol.asyncDispose]: stop };
    }
    throw new Error(`vite ${command} ended`);
  }

  const textOf = ({ manifest }: Fixture) =>
    manifest.rows
      .slice(0, 10)
      .map((row) => Object.values(row).join(" "))
      .join("\n");

  test.for(["preview", "dev"])("reads a file, Brotli and a URL under vite %s", async (command) => {
    if (command === "preview") expect(await node(VITE, "build", "--logLevel", "warn")).toEqual(CLEAN);
    await using vite = await startVite(command);
    await using server = await RangeServer.start(tiny.path);
    await using tab = await browser.newPage();
    const errors: string[] = [];
    const fetched: string[] = [];
    tab.on("pageerror", ({ message }) => errors.push(message));
    tab.context().on("response", (response) => fetched.push(response.url()));
    const shown = async () => errors[0] ?? tab.locator("pre").textContent();
    // Not every static host knows the module's type.
    if (command === "preview")
      await tab
        .context()
        .route(/\.wasm$/, async (route) =>
          route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
        );

    await tab.goto(`${vite.url}?url=${encodeURIComponent(server.url)}`);
    await expect.poll(shown).toBe(textOf(tiny));
    expect(server.log.filter(({ status }) => status === 206)).not.toEqual([]);

    // The second refers to Brotli's dictionary, which is a file of its own.
    for (const file of [fixture("cases/codec-zstd-v1"), fixture("cases/codec-brotli-v1")]) {
      await tab.locator("pre").evaluate((output) => output.replaceChildren());
      await tab.locator("input").setInputFiles(file.path);
      await expect.poll(shown).toBe(textOf(file));
    }
    expect(fetched.filter((url) => url.includes("brotli-dictionary"))).toHaveLength(1);
  });
});
