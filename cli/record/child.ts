// The command that `record` runs.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { failure } from "../../lib/node/index.ts";
import type { StoreAddresses } from "./store-server.ts";

/** What points the AWS SDKs and object_store at this server, with keys that are nobody's. */
function s3Variables(endpoint: string): NodeJS.ProcessEnv {
  return {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ALLOW_HTTP: "true",
    AWS_REGION: "us-east-1",
    AWS_DEFAULT_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "none",
    AWS_SECRET_ACCESS_KEY: "none",
    AWS_SESSION_TOKEN: undefined,
    AWS_PROFILE: undefined,
  };
}

export function startCommand(words: string[], { url, s3, endpoint }: StoreAddresses): ChildProcess {
  const values: Record<string, string> = { "{}": url, "{s3}": s3, "{endpoint}": endpoint };
  const [program = "", ...args] = words.map((word) => word.replace(/\{(s3|endpoint|)\}/g, (mark) => `${values[mark]}`));
  const direct = [process.env.no_proxy ?? process.env.NO_PROXY, "127.0.0.1"].filter(Boolean).join(",");
  const env = {
    ...process.env,
    // Only on request: they would also redirect the command's reads of real buckets.
    ...(words.some((word) => word.includes("{s3}")) && s3Variables(endpoint)),
    ...{ no_proxy: direct, NO_PROXY: direct, UNDERLAY_URL: url, UNDERLAY_S3_URL: s3, UNDERLAY_ENDPOINT: endpoint },
  };
  return spawn(program, args, { stdio: "inherit", env });
}

/** As a shell gives it. */
export async function exitCodeOf(child: ChildProcess): Promise<number> {
  const [code, signal] = await once(child, "exit").catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === "ENOENT" ? "there is no such program" : `it cannot be started (${code})`;
    throw failure("misuse", "usage", `${child.spawnfile}: ${problem}.`);
  });
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
