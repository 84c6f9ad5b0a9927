import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../support/paths.ts";

const read = (...path: string[]) => readFileSync(join(projectRoot, ...path), "utf8");

test("each folder of core/ includes only those above it in the architecture's table", () => {
  const table = read("docs", "architecture.md").split("| Folder | Job |")[1]!.split("\n\n")[0]!;
  const folders = [...table.matchAll(/^\| `(\w+)`/gm)].map(([, name]) => name!);
  const present = readdirSync(join(projectRoot, "core")).filter((name) => !name.includes("."));
  expect(folders.toSorted()).toEqual(present.toSorted());

  for (const [rank, folder] of folders.entries()) {
    const names = readdirSync(join(projectRoot, "core", folder), { recursive: true, encoding: "utf8" });
    for (const name of names.filter((each) => /\.[ch]pp$/.test(each))) {
      for (const [, included] of read("core", folder, name).matchAll(/#include "(\w+)\//g)) {
        expect(folders.slice(0, rank + 1), `${folder}/${name}`).toContain(included);
      }
    }
  }
});

function relativeImports(folder: string): [file: string, imported: string][] {
  const names = readdirSync(join(projectRoot, folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) =>
      [...read(folder, name).matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g)].map(([, path]): [string, string] => [
        join(folder, name),
        join(folder, name, "..", path!),
      ]),
    );
}

test.for([
  ["web", ["lib/index.ts"]],
  ["cli", ["lib/node/index.ts"]],
  ["lib", ["wasm/load.ts"]],
] as const)("outside its own folder, %s imports only %j", ([folder, allowed]) => {
  const outside = relativeImports(folder).filter(([, imported]) => !imported.startsWith(`${folder}/`));
  expect(outside).not.toEqual([]);
  expect(outside.filter(([, imported]) => !(allowed as readonly string[]).includes(imported))).toEqual([]);
});
