// The script of the engine's worker, and of the workers that the engine starts for a large job.
import type { Endpoint } from "comlink";
import { loadCore } from "../../wasm/load.ts";
import { serveOn } from "../engine/worker-thread.ts";
import { failure, messageOf, sourceFailure } from "../error.ts";
import { startWorker, type WorkerSetup } from "./start-worker.ts";

/** The core asks in the middle of a step, so this cannot wait. Only a worker may make such a request for bytes. */
function fetchNow(url: string): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave ${request.status}`);
  return new Uint8Array(request.response);
}

async function compile(url: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave ${response.status}`);
    // Compiling while it arrives needs the right type, which not every static host sends.
    if (response.headers.get("content-type") === "application/wasm")
      return await WebAssembly.compileStreaming(response);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    throw sourceFailure("not-loaded", `A part of Underlay could not be loaded (${messageOf(error)}). Reload the page.`);
  }
}

serveOn<WorkerSetup>(self as Endpoint, async (setup) => {
  const compiling = typeof setup.module === "string" ? compile(setup.module) : setup.module;
  if (navigator.locks)
    await new Promise((held) => navigator.locks.request(setup.lock, () => new Promise(() => held(0))));
  let module: WebAssembly.Module;
  return {
    async loadCore() {
      module = await compiling;
      return loadCore(module, (name) => fetchNow(setup.files[name]), module === setup.module);
    },
    // The HTTP client is loaded only now, which keeps it out of the page's first load.
    async openAddress(address, options) {
      if (typeof address !== "string") throw failure("misuse", "bad-address", "A browser cannot open a path.");
      return (await import("../http/open-source.ts")).openSource(address, options);
    },
    cores: navigator.hardwareConcurrency,
    startWorker: (listener, onDeath) => startWorker({ ...setup, module }, listener, onDeath),
    alwaysUsesWorkers: true,
  };
});
