import dictionary from "#core/brotli-dictionary.bin?url";
import compressors from "#core/compressors.wasm?url";
import later from "#core/later.wasm?url";
import module from "#core/underlay.wasm?url";
import type { StartThread } from "../engine/connection.ts";
import { startWorker } from "./start-worker.ts";
import script from "./worker.ts?worker&url";

/** The addresses are worked out here, where a bundler sees and rewrites them. The worker is only told them. */
export const startEngine: StartThread = (listener, onDeath) => {
  const absolute = (url: string) => new URL(url, location.href).href;
  const files = {
    "brotli-dictionary.bin": absolute(dictionary),
    "later.wasm": absolute(later),
    "compressors.wasm": absolute(compressors),
  };
  return startWorker({ script: absolute(script), module: absolute(module), files }, listener, onDeath);
};
