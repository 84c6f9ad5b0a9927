import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { loadCore } from "../../wasm/load.ts";
import type { Platform } from "../engine/server.ts";
import { serverOn } from "../engine/worker-thread.ts";
import { FileSource } from "./file-source.ts";
import { openArgument } from "./open-argument.ts";

export interface WorkerSetup {
  /** It holds the module's files. */
  folder: string;
  /** The path of the workers' script. */
  script: string;
  module?: WebAssembly.Module;
}

export function nodePlatform({ folder, script, module }: WorkerSetup): Platform {
  const isForSubjobs = module !== undefined;
  const read = (name: string) => readFileSync(join(folder, name));
  return {
    async loadCore() {
      module ??= await WebAssembly.compile(read("underlay.wasm"));
      return loadCore(module, read, isForSubjobs);
    },
    openAddress: openArgument,
    borrow: FileSource.borrow,
    cores: availableParallelism(),
    startWorker(listener, onDeath) {
      // The process's own flags, such as --eval, are not meant for this script.
      const worker = new Worker(script, { execArgv: [] });
      worker.on("error", ({ message }) => onDeath(message)).on("exit", () => onDeath("it exited"));
      const server = serverOn<WorkerSetup>(nodeEndpoint(worker), listener);
      void server.start({ folder, script, module });
      worker.unref();
      return { server, stop: () => void worker.terminate() };
    },
    alwaysUsesWorkers: false,
  };
}
