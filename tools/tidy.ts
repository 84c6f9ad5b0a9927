// clang-tidy over every C++ file, skipping each one that has passed before with the same input.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { configure } from "./build.ts";
import { cache, root, run, TaskError, type Variables } from "./process.ts";

const folder = join(root, "build", "tidy");
const database = join(folder, "compile_commands.json");
const passedFolder = join(cache, "clang-tidy-passed");

interface Scan {
  "translation-units": { commands: { "input-file": string; "command-line": string[]; "file-deps": string[] }[] }[];
}

const digest = (text: string) => createHash("sha256").update(text).digest("hex");

/** For each of the project's files, a hash of all that decides its verdict. It is the same in every clone. */
function inputHashes(env: NodeJS.ProcessEnv): Map<string, string> {
  const output = (program: string, args: string[]) =>
    execFileSync(program, args, { env, encoding: "utf8", maxBuffer: 2 ** 30 });
  const scan: Scan = JSON.parse(
    output("clang-scan-deps", ["-compilation-database", database, "-format=experimental-full"]),
  );
  const settings = output("clang-tidy", ["--version"]) + readFileSync(join(root, ".clang-tidy"), "utf8");
  const contents = new Map<string, string>();
  function contentOf(path: string): string {
    if (!contents.has(path)) contents.set(path, digest(readFileSync(path, "latin1")));
    return `${path} ${contents.get(path)}`;
  }

  const hashes = new Map<string, string>();
  for (const unit of scan["translation-units"].flatMap(({ commands }) => commands)) {
    const file = relative(root, unit["input-file"]);
    if (!/^(core|examples|tests)\//.test(file)) continue;
    const input = [settings, ...unit["command-line"], ...unit["file-deps"].map(contentOf)].join("\n");
    hashes.set(file, digest(input.replaceAll(root, "")));
  }
  return hashes;
}

function precompileHeaders(tools: Variables): void {
  const commands: { output: string }[] = JSON.parse(readFileSync(database, "utf8"));
  const headers = commands.map(({ output }) => relative(folder, output)).filter((path) => path.endsWith(".pch"));
  run("ninja", ["--quiet", "-C", folder, ...headers], tools);
}

/** Each file is checked alone, so this also shows that it compiles without the rest of its folder. */
async function tidyNativeFiles(tools: Variables): Promise<void> {
  configure("tidy", tools);
  const env = { ...process.env, ...tools };
  precompileHeaders(tools);
  const hashes = inputHashes(env);
  if (hashes.size === 0) throw new TaskError(`${database} lists none of the project's files`);
  const queue = [...hashes].filter(([, hash]) => !existsSync(join(passedFolder, hash)));
  console.error(`Checking ${queue.length} of ${hashes.size} files; the rest have passed with the same input.`);
  mkdirSync(passedFolder, { recursive: true });

  const failed: string[] = [];
  async function work(): Promise<void> {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const [file, hash] = next;
      try {
        await promisify(execFile)("clang-tidy", ["--quiet", "-p", database, file], { cwd: root, env });
        writeFileSync(join(passedFolder, hash), "");
      } catch (error) {
        console.error((error as { stdout?: string }).stdout || error);
        failed.push(file);
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new TaskError(`clang-tidy failed on ${failed.join(", ")}`);
}

/** The bindings are not in the native build, and need Emscripten's headers. */
function tidyBindings(tools: Variables): void {
  const emscripten = execFileSync("em++", ["--cflags"], { env: { ...process.env, ...tools }, encoding: "utf8" });
  const flags = [...emscripten.trim().split(" "), "-fexceptions", "-Wno-unused-command-line-argument"];
  const project = ["-std=c++23", "-Icore", "-isystem", "build/tidy/include"];
  run("clang-tidy", ["--quiet", "wasm/bindings.cpp", "--", ...flags, ...project], tools);
}

export async function tidy(tools: Variables): Promise<void> {
  await tidyNativeFiles(tools);
  tidyBindings(tools);
}
