// What the tests of `advise --script` share. tests/cli/inputs/rewrites.py is their other half.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Estimate, RewritePlan } from "../../lib/protocol.ts";
import { query } from "../heavy/recording/engines.ts";
import { scratch, underlay } from "./command.ts";

export interface Followed {
  bytes: number;
  same_order: boolean;
  same_rows: boolean;
}

export interface Reading {
  rows: number;
  bytes: number;
}

/** Of the table "rides", whose `serial` is nearly sorted and whose `rider` is in no order. */
export const NEAR_ROWS = query("", [
  ["serial", ">=", 500_000],
  ["serial", "<=", 503_000],
]);
export const ONE_RIDER = query("", [["rider", "=", 7919 * 70_001]]);

/** Saves the program in a new folder, and gives its estimates and a path there for its file. */
export async function programFor(source: string, writer: string, ...flags: string[]) {
  const { code, stdout, stderr } = await underlay(["advise", source, "--script", writer, ...flags, "--json"]);
  // The tests' one categorical is named "half".
  const warning = flags.some((flag) => flag.includes("half")) ? expect.stringContaining("makes it a categorical") : "";
  expect({ code, stderr }).toEqual({ code: 0, stderr: warning });
  const { script, estimates, plan }: { script: string; estimates: Estimate[]; plan: RewritePlan } = JSON.parse(stdout);
  const folder = mkdtempSync(join(scratch, `${writer}-`));
  writeFileSync(join(folder, "rewrite.py"), script);
  const side = (name: "before" | "after") => Object.fromEntries(estimates.map((each) => [each.measure, each[name]]));
  return {
    script: join(folder, "rewrite.py"),
    out: join(folder, "out.parquet"),
    before: side("before"),
    after: side("after"),
    plan,
  };
}
