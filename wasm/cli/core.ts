import { readFile } from "node:fs/promises";
import { type Core, loadCore } from "../host/core.ts";

let loading: Promise<Core> | undefined;

/** The module that lies beside the bundled command, loaded once. */
export function core(): Promise<Core> {
  loading ??= readFile(new URL(/* @vite-ignore */ "underlay.wasm", import.meta.url)).then(loadCore);
  return loading;
}
