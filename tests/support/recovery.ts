import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, scratchFile, underlay } from "./command.ts";
import { runPython } from "./python.ts";

/** The rows and the end of each row group, by the name of a file that a real writer wrote. */
export const files = runPython<Record<string, { rows: number; end: number }[]>>("writers", scratch);
export const pathOf = (name: string) => join(scratch, `${name}.parquet`);
export const bytesOf = (name: string) => readFileSync(pathOf(name));

let serial = 0;
export async function recover(bytes: Uint8Array, ...flags: string[]) {
  const out = pathOf(`out-${++serial}`);
  const { code, stdout, stderr } = await underlay([
    "recover",
    scratchFile(`in-${serial}`, bytes),
    out,
    "--json",
    ...flags,
  ]);
  return { code, stderr, report: stdout && JSON.parse(stdout), out: existsSync(out) ? out : null };
}
