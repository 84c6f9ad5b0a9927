import { existsSync, readFileSync } from "node:fs";
import { BlobSource } from "../../lib/blob-source.ts";
import { Session } from "../../lib/engine/session.ts";
import { parseKeys } from "../../lib/keys.ts";
import type { Fault, ParamsOf, TracedRequest } from "../../lib/protocol.ts";
import { loadEngine } from "../support/core.ts";
import type { Fixture } from "../support/manifests.ts";

const core = await loadEngine();

/** Opens a fixture, or other bytes in its place, by reading only its last `tail` bytes and its footer. */
export async function open(
  { path, keysPath }: Pick<Fixture, "path" | "keysPath">,
  tail = 8,
  bytes: Uint8Array = readFileSync(path),
) {
  const session = new Session(core, new BlobSource(new Blob([bytes as Uint8Array<ArrayBuffer>]), path));
  const keys = existsSync(keysPath) ? parseKeys(readFileSync(keysPath)) : undefined;
  await session.call("open", { tail, keys });
  return Object.assign(session, { [Symbol.dispose]: () => session.close() });
}

export const openPath = (path: string) => open({ path, keysPath: "" });

export async function scan(session: Session, params: ParamsOf<"scan">) {
  const requests: TracedRequest[] = [];
  const faults: Fault[] = [];
  const warnings: string[] = [];
  const result = await session.call(
    "scan",
    { ...params, requests: "lines" },
    {
      onLines: (lines) => requests.push(...lines),
      onFault: (fault) => faults.push(fault),
      onWarning: (line) => warnings.push(line),
    },
  );
  return { ...result, requests, faults, warnings };
}

export async function rowNumbers(session: Session, params: ParamsOf<"row_cells">): Promise<number[]> {
  const rows: number[] = [];
  await session.call("row_cells", params, { onLines: (lines) => rows.push(...lines.map(({ row }) => row)) });
  return rows;
}
