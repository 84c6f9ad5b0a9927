import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { commandPath, projectRoot } from "../support/paths.ts";

export type Job = "footer" | "decode" | "checksum" | "check";

export interface Measurement {
  /** The best of the runs. */
  milliseconds: number;
  /** Resident memory: the most during the first run, and before it. */
  peakBytes?: number;
  idleBytes?: number;
  checksums?: unknown[];
  /** Its size in bytes. */
  footer?: number;
}

const here = join(projectRoot, "tests", "bench");

export function output(program: string, args: string[]): { stdout: string; stderr: string } {
  const done = spawnSync(program, args, { cwd: projectRoot, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (done.status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed: ${done.error ?? done.stderr.slice(-2000)}`);
  return done;
}

export function inNode(node: string, reader: string, job: Job, path: string, runs: number): Measurement {
  const flags = ["--max-old-space-size=8192", "--import", "tsx"];
  return JSON.parse(output(node, [...flags, join(here, "contender.ts"), reader, job, path, String(runs)]).stdout);
}

export function inPython(
  peer: string,
  job: Job | "read" | "json" | "schema",
  path: string,
  runs: number,
  threads = 1,
): Measurement {
  const module = ["-B", "-m", "tests.support.run_module", "tests.bench.peers"];
  return JSON.parse(output("python", [...module, peer, job, path, String(runs), String(threads)]).stdout);
}

/** The whole command, from starting Node until it exits, with its output thrown away. */
export function asCommand(node: string, args: string[], exitCode = 0): Measurement {
  const reportPeak = `import { writeSync } from "node:fs";
    process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));`;
  const flags = ["--import", `data:text/javascript,${encodeURIComponent(reportPeak)}`];
  const began = performance.now();
  const done = spawnSync(node, [...flags, commandPath, ...args], { stdio: ["ignore", "ignore", "inherit", "pipe"] });
  if (done.status !== exitCode) throw new Error(`underlay ${args.join(" ")} exited with ${done.status}`);
  return { milliseconds: performance.now() - began, peakBytes: Number(done.output[3]) };
}

export function natively(job: "footer" | "decode", path: string, runs: number): Measurement {
  const work = job === "footer" ? ["explain", '{"path":"footer/row_groups/0/columns/0"}'] : ["scan", '{"run":true}'];
  const once = () => {
    const driver = join(projectRoot, "build", "release", "tests", "underlay_native");
    const { stderr } = output(driver, [path, "open", "{}", ...work]);
    return stderr
      .trim()
      .split("\n")
      .reduce((sum, line) => sum + Number(line.split(" ")[1]), 0);
  };
  return { milliseconds: Math.min(...Array.from({ length: runs }, once)) };
}
