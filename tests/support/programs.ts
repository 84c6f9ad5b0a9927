import { execFileSync } from "node:child_process";
import { projectRoot } from "./paths.ts";

/** Options for every synchronous child process. Vitest's own timeout cannot fire while one of those blocks it. */
export const TIME_LIMIT = { timeout: 120_000, killSignal: "SIGKILL" } as const;

/** Runs a program in the project's root and returns what it printed. It throws if the program fails or hangs. */
export function runProgram(program: string, ...args: string[]): string {
  return execFileSync(program, args, { ...TIME_LIMIT, cwd: projectRoot, encoding: "utf8", stdio: "pipe" });
}
