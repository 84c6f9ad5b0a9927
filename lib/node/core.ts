import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Core, loadCore } from "../../wasm/load.ts";

let loading: Promise<Core> | undefined;

export function loadCoreFrom(folder: string): Promise<Core> {
  const read = (name: string) => readFileSync(join(folder, name));
  return loadCore({ wasmBinary: read("underlay.wasm"), brotliDictionary: () => read("brotli-dictionary.bin") });
}

/** The module that lies beside the bundled command, loaded once. */
export function core(): Promise<Core> {
  loading ??= loadCoreFrom(fileURLToPath(new URL(/* @vite-ignore */ ".", import.meta.url)));
  return loading;
}
