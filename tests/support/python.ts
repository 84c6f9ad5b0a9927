import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { projectRoot } from "./paths.ts";
import { runProgram } from "./programs.ts";

const RUNNER = ["-B", "-m", "tests.support.run_module"];

/** Runs one of the project's Python modules, and returns what it printed. */
export function runModule(module: string, ...args: string[]): string {
  return runProgram("python", ...RUNNER, module, ...args);
}

/** Runs a module of tests/cli/inputs, and parses what it prints. */
export function runPython<Result>(module: string, ...args: string[]): Result {
  return JSON.parse(runModule(`tests.cli.inputs.${module}`, ...args));
}

function startInterpreter() {
  const child = spawn("python", [...RUNNER, "tests.support.serve_modules"], { cwd: projectRoot });
  return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator](), stderr: text(child.stderr) };
}

/**
 * Like `runPython`, but one interpreter serves the whole test file, since importing pyarrow takes longer than most
 * checks do. A module must print one line and leave no state behind.
 */
export function sharedPython() {
  let idle: ReturnType<typeof startInterpreter> | undefined;
  const started = new Set<ChildProcess>();
  afterAll(() => {
    for (const child of started) child.kill("SIGKILL");
  });

  return async <Result>(module: string, ...args: string[]): Promise<Result> => {
    // One that has failed or not yet answered is never used again, so no test gets another's answer.
    const interpreter = idle ?? startInterpreter();
    started.add(interpreter.child);
    idle = undefined;
    interpreter.child.stdin.write(`${JSON.stringify([`tests.cli.inputs.${module}`, ...args])}\n`);
    const { done, value } = await interpreter.lines.next();
    if (done) throw new Error(`${module} failed: ${await interpreter.stderr}`);
    const result = JSON.parse(value);
    idle = interpreter;
    return result;
  };
}
