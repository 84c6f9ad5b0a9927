import { runProgram } from "./programs.ts";

/** Runs one of the project's Python modules, and returns what it printed. */
export function runModule(module: string, ...args: string[]): string {
  return runProgram("python", "-B", "-m", "tests.support.run_module", module, ...args);
}

/** Runs a module of tests/cli/inputs, and parses what it prints. */
export function runPython<Result>(module: string, ...args: string[]): Result {
  return JSON.parse(runModule(`tests.cli.inputs.${module}`, ...args));
}
