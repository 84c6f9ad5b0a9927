import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { commandPath } from "./paths.ts";

/** An empty folder for this test file, which is also the command's home. */
export const scratch = mkdtempSync(join(tmpdir(), "underlay-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name: string, content: string | Uint8Array): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export type Environment = Record<string, string>;

/** Nothing is inherited, so no real credential or proxy is used, and no library looks for instance metadata. */
export const SEALED_ENVIRONMENT: Environment = {
  HOME: scratch,
  TMPDIR: scratch,
  NODE_OPTIONS: `--import=${new URL("loopback-only.mjs", import.meta.url)}`,
  AWS_EC2_METADATA_DISABLED: "true",
  METADATA_SERVER_DETECTION: "none",
  AZURE_TOKEN_CREDENTIALS: "EnvironmentCredential",
};

/** The script that this test file runs: the checkout's, unless `runInstalledCommand` has replaced it. */
export const commandUnderTest = { path: commandPath };

const START_QUICKLY = `--import=${new URL("start-quickly.mjs", import.meta.url)}`;

export function spawnCommand(
  args: string[],
  env: Environment = {},
  nodeFlags: string[] = [],
): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [START_QUICKLY, ...nodeFlags, commandUnderTest.path, ...args], {
    cwd: scratch,
    env: { ...SEALED_ENVIRONMENT, ...env },
  });
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}

/** Runs the built command to its end. */
export function underlay(args: string[], env?: Environment): Promise<Outcome> {
  return outcomeOf(spawnCommand(args, env));
}

// biome-ignore lint/suspicious/noExplicitAny: tests assert the shape
export function parseLines<Line = any>(output: string): Line[] {
  return output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export interface Served extends AsyncDisposable {
  /** As printed, with the token and the fragment. */
  url: string;
  /** The relayed source. */
  sourceUrl: string;
}

/** Starts `underlay open`, until disposed of. */
export async function serve(args: string[], env?: Environment): Promise<Served> {
  const child = spawnCommand([...args, "--no-browser"], env);
  const closed = once(child, "close");
  const stderr = text(child.stderr);
  for await (const url of createInterface(child.stdout)) {
    const stop = async () => {
      child.kill();
      await closed;
    };
    child.stdout.resume();
    return { url, sourceUrl: new URL("source", url).href, [Symbol.asyncDispose]: stop };
  }
  throw new Error(`underlay open ended: ${await stderr}`);
}
