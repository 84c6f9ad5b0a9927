import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildTools } from "./environments.ts";
import { packageProgram, root, run, runQuietly, type Variables } from "./process.ts";
import { splitModule } from "./split-module.ts";
import type { Step } from "./steps.ts";

/** The optimised module, which ships, or a larger one that builds in a fraction of the time. */
export type ModulePreset = "wasm" | "wasm-dev";
export type Preset = "native" | "release" | "tidy" | ModulePreset;

const MODULE_FILES = [
  "underlay.wasm",
  "underlay.mjs",
  "underlay.d.mts",
  "brotli-dictionary.bin",
  "compressors.wasm",
  "licenses.md",
];

export function configure(preset: Preset, tools: Variables): void {
  // CMake remembers where it found each tool, so it must start afresh when they have moved.
  const stamp = join(root, "build", preset, "tools.txt");
  const prefixes = `${tools.CMAKE_PREFIX_PATH}`;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === prefixes) {
    runQuietly("cmake", ["--preset", preset], tools);
    return;
  }
  runQuietly("cmake", ["--preset", preset, "--fresh"], tools);
  writeFileSync(stamp, prefixes);
}

export function compile(preset: Preset, tools: Variables, target = "all"): void {
  configure(preset, tools);
  // On a terminal, Ninja's progress is one line that it rewrites. Elsewhere it would be a line a file.
  const quiet = process.stderr.isTTY ? [] : ["--", "--quiet"];
  const progress = { NINJA_STATUS: "      %p " };
  run("cmake", ["--build", "--preset", preset, "--target", target, ...quiet], { ...tools, ...progress });
}

/** Builds the module and puts it in build/module, where TypeScript imports it from. */
export function buildModule(preset: ModulePreset, tools: Variables): void {
  compile(preset, tools);
  mkdirSync(join(root, "build", "module"), { recursive: true });
  for (const name of MODULE_FILES) copyFileSync(join(root, "build", preset, name), join(root, "build", "module", name));
  const folder = join(root, "build", "module");
  if (preset === "wasm") splitModule(join(root, "build", preset, "underlay.wasm"), folder, tools);
  // The quick module is whole, and never asks for this.
  else writeFileSync(join(folder, "later.wasm"), "");
}

function bundle(): void {
  for (const config of ["vite.cli.config.ts", "vite.config.ts", "vite.library.config.ts"]) {
    run(packageProgram("vite"), ["build", "--config", config, "--logLevel", "warn"], { NODE_ENV: "production" });
  }
  run(packageProgram("tsc"), ["--project", "lib"]);
  copyFileSync(join(root, "build/module/licenses.md"), join(root, "dist/web/licenses/webassembly.md"));
}

/** The steps that leave the library, the command and the page in dist/. */
export function productSteps(preset: ModulePreset): Step[] {
  return [
    ["Finding the C++ toolchain", buildTools],
    ["Compiling the reader to WebAssembly", async () => buildModule(preset, await buildTools())],
    ["Bundling the library, the command and the page", bundle],
  ];
}
