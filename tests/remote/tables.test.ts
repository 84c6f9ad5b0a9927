import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { writeDelta, writeFolders, writeIceberg } from "../support/tables.ts";
import { googleStorage, startStandIn } from "./stand-ins.ts";

/** Runs the command on a bucket that holds one folder of the scratch folder, and lists the Parquet files that it fetched. */
async function inBucket(folder: string, ...args: string[]) {
  const paths = readdirSync(join(scratch, folder), { recursive: true, encoding: "utf8" }).map(
    (path) => `${folder}/${path}`,
  );
  const files = paths.filter((path) => statSync(join(scratch, path)).isFile());
  using server = await startStandIn(
    googleStorage(Object.fromEntries(files.map((path) => [path, readFileSync(join(scratch, path))]))),
  );
  const { code, stdout, stderr } = await underlay([...args, "--json"], { STORAGE_EMULATOR_HOST: server.origin });
  const fetched = server.log
    .map(({ url }) => decodeURIComponent(url.pathname))
    .filter((path) => path.endsWith(".parquet"));
  return { code, stderr, lines: parseLines(stdout), fetched };
}

test.each([["files"], ["rows"], ["scan"]])(
  "%s fetches each file once, and none that a partition rules out",
  async (command) => {
    writeFolders();
    const { code, fetched } = await inBucket(
      "pyarrow",
      command,
      "gs://bucket/pyarrow",
      "--where",
      "day = '2024-01-02' AND id > 25",
    );
    expect([code, fetched.length, new Set(fetched).size]).toEqual([0, 15, 15]);
    expect(fetched.filter((path) => !path.includes("day=2024-01-02"))).toEqual([]);
  },
);

test("a prefix and a glob give the rows of the folder", async () => {
  const { rows } = writeFolders();
  for (const address of ["gs://bucket/duckdb/", "gs://bucket/duckdb/**/*.parquet"]) {
    const { lines } = await inBucket("duckdb", "rows", address);
    expect(lines.toSorted((a, b) => a.id - b.id)).toEqual(rows);
  }
  const peek = await inBucket("duckdb", "rows", "gs://bucket/duckdb/", "--limit", "1");
  expect([peek.lines.length, peek.fetched.length]).toEqual([1, 1]);
  expect(await inBucket("duckdb", "rows", "gs://bucket/duck")).toMatchObject({ code: 3, lines: [] });
});

test("no file is fetched that the log rules out, and a remote log cannot name a local file", async () => {
  const local = { path: `file://${join(scratch, "loose/2.parquet")}` };
  const table = writeDelta("delta", (add) => [[add(0), add(1), add(2, local)]]);
  expect(await inBucket(table, "rows", "gs://bucket/delta", "--where", "id > 5")).toMatchObject({
    code: 3,
    lines: [{ id: 10 }, { id: 11 }],
    fetched: ["/bucket/delta/1.parquet"],
  });
  expect(await inBucket(await writeIceberg("iceberg", [[2]]), "rows", "gs://bucket/iceberg/")).toMatchObject({
    code: 0,
    lines: [{ id: 20 }, { id: 21 }],
  });
});
