// Tables that Spark, delta-rs and PyIceberg wrote, read by the built library and compared with what each engine reads.
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type * as Library from "../../lib/node/index.ts";
import { underlay } from "../support/command.ts";
import { projectRoot } from "../support/paths.ts";
import { type LiveFile, parseExactly, writeTables } from "./tables/answers.ts";

// An import would be rewritten by Vitest.
const { openTable }: typeof Library = createRequire(import.meta.url)(join(projectRoot, "dist/cli/index.js"));

const ENGINES = ["spark", "delta", "iceberg"] as const;
const tables = (await Promise.all(ENGINES.map(writeTables))).flat();

function exactLines<Line>(lines: string): Line[] {
  return parseExactly(`[${lines.split("\n").filter(Boolean).join()}]`);
}

const byPath = (files: LiveFile[]) =>
  files
    .map(({ path, partition, rows, deleted_rows }) => ({ path, partition, rows, deleted_rows }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));

const byId = (rows: Record<string, unknown>[]) => rows.toSorted((a, b) => Number(a.id) - Number(b.id));

for (const { engine, name, root, versions } of tables) {
  for (const answers of versions) {
    const { version, files, rows, queries } = answers;
    const isCurrent = answers === versions.at(-1);

    describe(`${engine}/${name}, ${isCurrent ? "as it is" : `at earlier version ${versions.indexOf(answers)}`}`, () => {
      let table: Library.Table;
      beforeAll(async () => {
        table = await openTable(root, { version: isCurrent ? undefined : version!, jobs: 1 });
      });
      afterAll(() => table?.close());

      test("has the engine's live files", async () => {
        expect(table.overview).toMatchObject({ format: engine === "spark" ? "folder" : engine, version });
        expect(byPath(exactLines(await text(table.files().json())))).toEqual(byPath(files));
      });

      test("keeps every file with a match, and none that the engine rules out by its partition", async () => {
        const wrong: string[] = [];
        for (const { where, holding, kept: allowed } of queries) {
          const lines = await table.files({ where }).toArray();
          for (const { path, kept, why } of lines) {
            if (!kept && holding.includes(path)) wrong.push(`${where} has a match in ${path}, but: ${why}`);
            if (kept && allowed && !allowed.includes(path)) wrong.push(`${where} keeps ${path}`);
          }
          expect(lines).toHaveLength(files.length);
        }
        expect(wrong).toEqual([]);
      });

      test("has no error", async () => {
        const check = table.check();
        expect((await check.toArray()).filter(({ severity }) => severity === "error")).toEqual([]);
        expect(check.summary).toMatchObject({ files: files.length, unreadable: [] });
      });

      if (files.some((file) => file.deleted_rows > 0)) {
        test("counts the rows that are left, and refuses to read them", async () => {
          expect((await table.schema()).num_rows).toBe(rows.length);
          const refusal = { kind: "unsupported", message: expect.stringMatching(/deletion ?vector/i) };
          await expect(table.rows().toArray()).rejects.toMatchObject(refusal);
          await expect(table.scan({ run: true })).rejects.toMatchObject(refusal);
        });
        return;
      }

      test("has the engine's rows", async () => {
        expect(byId(exactLines(await text(table.rows().json())))).toEqual(rows);
        expect((await table.schema()).num_rows).toBe(rows.length);
      });

      test("counts the engine's matches", async () => {
        const counted: [string, number | undefined][] = [];
        for (const { where } of queries) counted.push([where, (await table.scan({ where, run: true })).matches]);
        expect(Object.fromEntries(counted)).toEqual(Object.fromEntries(queries.map((q) => [q.where, q.matches])));
      });
    });
  }
}

test.for(ENGINES)("the conditions on %s's tables tell files apart", (engine) => {
  const versions = tables.filter((table) => table.engine === engine).flatMap((table) => table.versions);
  const telling = versions.flatMap(({ files, queries }) =>
    queries.filter(({ matches, kept }) => matches > 0 && kept && kept.length < files.length),
  );
  expect(telling.length).toBeGreaterThan(40);
});

test.for(["delta", "iceberg"])("the command prints an earlier version of %s's table", async (engine) => {
  const { root, versions } = tables.find((table) => table.engine === engine && table.name === "history")!;
  const { version, rows } = versions[2]!;
  const { code, stdout } = await underlay(["rows", root, "--at-version", version!, "--json"]);
  expect({ code, rows: byId(exactLines(stdout)) }).toEqual({ code: 0, rows });
});

test.for(["years", "months", "days", "hours"])(
  "a partition by %s is named as PyIceberg names its folder",
  async (name) => {
    const { root, versions } = tables.find((table) => table.engine === "iceberg" && table.name === name)!;
    await using table = await openTable(root, { jobs: 1 });
    const named: [path: string, partition: string][] = [];
    for (const { where } of versions.at(-1)!.queries) {
      for await (const { path, why } of table.files({ where }))
        for (const [, partition] of why?.matchAll(/in the partition (\w+=[\w-]+)/g) ?? [])
          named.push([path, partition!]);
    }
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter(([path, partition]) => !path.includes(`/${partition}/`))).toEqual([]);
  },
);
