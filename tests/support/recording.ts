import { createHash } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Recording } from "../../lib/node/index.ts";
import { spawnCommand } from "./command.ts";

type Addresses = Record<"url" | "s3" | "endpoint" | "page", string> & { snippets: Record<string, string> };

/** Starts `underlay record` with no command. `stop` is Ctrl+C, and gives the exit code. */
export async function startRecording(source: string, out: string, ...flags: string[]) {
  const child = spawnCommand(["record", source, "--out", out, "--json", ...flags]);
  const closed = once(child, "close");
  const stop = async (): Promise<number> => {
    child.kill("SIGINT");
    return (await closed)[0];
  };
  for await (const line of createInterface(child.stdout)) {
    const addresses: Addresses = JSON.parse(line);
    return { ...addresses, stop, [Symbol.asyncDispose]: async () => void (await stop()) };
  }
  throw new Error("underlay record ended.");
}

/** A recording of these ranges, one after another, written from the format's description. */
export function recordingOf(
  content: Buffer,
  ranges: [start: number, end: number][],
  clients: string[] = [],
): Recording {
  const tail_sha256 = createHash("sha256").update(content.subarray(-65_536)).digest("hex");
  return {
    ...{ format: "underlay-recording", version: 1, table: false, latency_us: 1000, bandwidth: 1_000_000, clients },
    files: [{ path: "data.parquet", size: content.length, tail_sha256 }],
    requests: ranges.map(([start, end], at) => ({
      ...{ method: "GET", file: 0, start, end, status: 206, bytes: end - start, connection: 0 },
      ...{ start_us: at * 2000, headers_us: at * 2000 + 1000, end_us: at * 2000 + 1500 },
    })),
  };
}
