import type { LateFile } from "../../wasm/load.ts";
import type { Thread } from "../engine/connection.ts";
import type { Listener } from "../engine/messages.ts";
import { serverOn } from "../engine/worker-thread.ts";

export interface WorkerSetup {
  script: string;
  /** Its address, or for a job's workers the module that the engine has compiled already. */
  module: string | WebAssembly.Module;
  files: Record<LateFile, string>;
  /** The worker holds this lock for as long as it lives. */
  lock: string;
}

export function startWorker(
  setup: Omit<WorkerSetup, "lock">,
  listener: Listener,
  onDeath: (reason: string) => void,
): Thread {
  const worker = new Worker(setup.script, { type: "module" });
  const server = serverOn<WorkerSetup>(worker, listener);
  worker.onerror = (event) => onDeath(event.message || "its script could not be loaded");
  // A worker that is killed fires no event, but it does let go of its locks.
  const lock = `underlay-worker-${Math.random()}`;
  void server
    .start({ ...setup, lock })
    .then(() => navigator.locks?.request(lock, () => onDeath("the browser ended it")));
  return { server, stop: () => worker.terminate() };
}
