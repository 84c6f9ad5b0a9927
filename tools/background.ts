import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, TaskError } from "./process.ts";

/** Starts one of the tasks in a process of its own. The function returned waits for it, then shows its output. */
export function startTask(name: string): () => Promise<void> {
  // A file, since a pipe would fill up while this process is blocked on another program.
  const log = join(root, "build", `${name}.log`);
  mkdirSync(join(root, "build"), { recursive: true });
  const output = openSync(log, "w");
  const child = spawn(process.execPath, [join(root, "tools", "task.mjs"), name], { stdio: ["ignore", output, output] });
  closeSync(output);
  const ended = once(child, "exit");

  return async () => {
    const [code] = await ended;
    process.stderr.write(readFileSync(log));
    if (code !== 0) throw new TaskError(`The task "${name}" failed.`);
  };
}
