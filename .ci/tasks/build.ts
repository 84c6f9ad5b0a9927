import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageProgram, root, run, type Variables } from "./process.ts";
import { buildTools } from "./tools.ts";

export type Preset = "native" | "release" | "wasm" | "wasm-dev";

export function configure(preset: Preset, tools: Variables): void {
  const folder = join(root, "build", preset.replace("-dev", ""));
  // CMake remembers where it found each tool, so it must start afresh when they have moved.
  const stamp = join(folder, "tools.txt");
  const prefixes = `${tools.CMAKE_PREFIX_PATH}`;
  const haveMoved = existsSync(stamp) && readFileSync(stamp, "utf8") !== prefixes;
  run("cmake", ["--preset", preset, "--log-level=WARNING", ...(haveMoved ? ["--fresh"] : [])], tools);
  writeFileSync(stamp, prefixes);
}

export function compile(preset: Preset, tools: Variables, target = "all"): void {
  configure(preset, tools);
  run("cmake", ["--build", "--preset", preset, "--target", target], tools);
}

/** Builds the WebAssembly module, then the command and the page into dist/. */
export async function buildProduct(): Promise<void> {
  compile("wasm", await buildTools());
  for (const config of ["vite.cli.config.ts", "vite.config.ts"]) {
    run(packageProgram("vite"), ["build", "--config", config, "--logLevel", "warn"], { NODE_ENV: "production" });
  }
  copyFileSync(join(root, "build/wasm/licenses.md"), join(root, "dist/web/licenses/webassembly.md"));
}
