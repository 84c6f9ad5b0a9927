import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ResultOf } from "../../wasm/host/protocol/index.ts";
import { commandPath } from "../support/paths.ts";

export const run = promisify(execFile);

export type Scan = ResultOf<"scan"> & { measured: { requests: unknown[]; bytes: number; elapsed_us: number } };

export async function scan(source: string, ...flags: string[]): Promise<Scan> {
  const { stdout } = await run(process.execPath, [commandPath, "scan", source, ...flags, "--json"]);
  return JSON.parse(stdout);
}
