import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, underlay } from "../support/command.ts";
import { runPython } from "../support/python.ts";

const path = join(scratch, "names.parquet");
const names = runPython<string[]>("names", path);

test.each([
  ["GRÖSSE", "größe"],
  ["gro\u0308ße", "größe"],
  [" цена", "Цена"],
  ["CAFE\u0301", "café"],
  ["CAFE", "cafe"],
])("the column typed as %j is %j", async (typed, name) => {
  const position = names.indexOf(name);
  const flags = ["--columns", typed, "--where", `${typed} = ${position}`, "--json"];
  expect(JSON.parse((await underlay(["rows", path, ...flags])).stdout)).toEqual({ [name]: position });
});
