import { readFile } from "node:fs/promises";
import { BlobSource } from "../host/blob-source.ts";
import { type Core, loadCore } from "../host/core.ts";
import { Session } from "../host/session.ts";

let loading: Promise<Core> | undefined;

/** The module that lies beside the bundled command, loaded once. */
export function core(): Promise<Core> {
  loading ??= readFile(new URL(/* @vite-ignore */ "underlay.wasm", import.meta.url)).then(loadCore);
  return loading;
}

/** A byte count as typed (8192, 8KiB, 1MB), before any source is open. */
export async function parseSize(text: string): Promise<number> {
  const session = new Session(await core(), new BlobSource(new Blob(), ""));
  try {
    return (await session.call("parse_size", { text })).value;
  } finally {
    session.close();
  }
}
