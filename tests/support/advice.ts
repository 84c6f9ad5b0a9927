import { expect } from "vitest";
import type { Advice } from "../../lib/protocol.ts";
import { parseLines, underlay } from "./command.ts";

export async function advise(source: string, where = "", reads = ""): Promise<Advice[]> {
  const { code, stdout, stderr } = await underlay(["advise", source, "--where", where, "--columns", reads, "--json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return parseLines(stdout);
}
