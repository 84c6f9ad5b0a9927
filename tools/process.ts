import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const root = dirname(import.meta.dirname);

/** Where tools, third-party sources and compiled objects are kept, shared by every clone. */
export const cache =
  process.env.UNDERLAY_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "underlay");

/** A failure whose message says all there is to say, so that no stack trace is printed. */
export class TaskError extends Error {}

export type Variables = Record<string, string>;

function spawnChecked(program: string, args: string[], variables: Variables, stdout: 2 | "ignore"): void {
  const { status, signal, error } = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...variables },
    stdio: ["inherit", stdout, 2],
  });
  if (error) throw new TaskError(`Could not start ${program}: ${error.message}`);
  if (status !== 0) throw new TaskError(`${program} failed (${signal ?? `exit code ${status}`})`);
}

/** Runs a program in the project's root. Its output goes to standard error, since npm reads ours in `npm pack`. */
export function run(program: string, args: string[], variables: Variables = {}): void {
  spawnChecked(program, args, variables, 2);
}

/** The same, showing only what the program writes to standard error. */
export function runQuietly(program: string, args: string[], variables: Variables = {}): void {
  spawnChecked(program, args, variables, "ignore");
}

/** Runs one of the project's scripts as if the user had: it gets our output and our signals, and sets our exit code. */
export async function runInForeground(script: string, args: string[], cwd = root): Promise<void> {
  const child = spawn(process.execPath, [join(root, script), ...args], { cwd, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit");
  process.exitCode = code ?? 1;
}

/** The path of a program that an npm package provides. */
export function packageProgram(name: string): string {
  return join(root, "node_modules", ".bin", name);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of `names` that is on PATH. */
export function findOnPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}
