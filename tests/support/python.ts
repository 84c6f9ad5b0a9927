import { execFileSync } from "node:child_process";
import { projectRoot } from "./paths.ts";

/** Runs a module of tests/cli/inputs, and parses what it prints. */
export function runPython<Result>(module: string, ...args: string[]): Result {
  const options = { cwd: projectRoot, encoding: "utf8" } as const;
  return JSON.parse(execFileSync("python", ["-B", "-m", `tests.cli.inputs.${module}`, ...args], options));
}
