// Large jobs are spread over workers. tests/core/job divides small files in the same way, whole and damaged.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outcomeOf, parseLines, scratch, scratchFile, spawnCommand, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";

const made = runPython<{ rows: number; damaged_groups: number[] }>("large_file", scratch);
const digest = (text: string) => createHash("sha256").update(text).digest("hex");
const rowLine = (id: number) =>
  `{"id":${id},"remainder":${id % 1000},"text":"${String(id).padStart(6, "0").repeat(50)}"}\n`;
const ids = Array.from({ length: made.rows }, (_, id) => id);
const allRows = digest(ids.map(rowLine).join(""));

/** Runs the command with `plant` told of each worker, and counts them. */
async function run(args: string[], plant = "") {
  const watcher = scratchFile(
    `watch-${digest(plant)}.mjs`,
    `process.on("worker", (worker) => { process.stderr.write("worker\\n"); ${plant} });`,
  );
  const { code, stdout, stderr } = await outcomeOf(spawnCommand(args, {}, [`--import=${watcher}`]));
  return { code, stdout, stderr: stderr.replaceAll("worker\n", ""), workers: stderr.split("worker\n").length - 1 };
}

/** Runs it with one job and with three, requires the same of both, and gives that. */
async function withAnyJobs(args: string[], comparable = (stdout: string) => stdout) {
  const [one, three] = await Promise.all([run([...args, "--jobs", "1"]), run([...args, "--jobs", "3"])]);
  expect([one.workers, three.workers]).toEqual([0, 3]);
  const seen = ({ code, stdout, stderr }: typeof one) => ({ code, stdout: digest(comparable(stdout)), stderr });
  expect(seen(three)).toEqual(seen(one));
  return three;
}

test.for(["large.parquet", "one-group.parquet"])("the rows of %s come whole and in order", async (name) => {
  const { code, stdout } = await withAnyJobs(["rows", name, "--json"]);
  expect([code, digest(stdout)]).toEqual([0, allRows]);
});

test("so do those of a condition, and of a window", async () => {
  const matching = await withAnyJobs([
    "rows",
    "large.parquet",
    "--json",
    "--where",
    "remainder = 7",
    "--prune",
    "none",
  ]);
  expect(matching.stdout).toBe(ids.flatMap((id) => (id % 1000 === 7 ? rowLine(id) : [])).join(""));
  const window = await withAnyJobs(["rows", "large.parquet", "--json", "--offset", "1234", "--limit", "110000"]);
  expect(digest(window.stdout)).toBe(digest(ids.slice(1234, 111_234).map(rowLine).join("")));
});

test("damage is reported once and in order, and repeats are counted across workers", async () => {
  const rows = await withAnyJobs(["rows", "damaged.parquet", "--json"]);
  expect(rows.code).toBe(1);
  expect([...rows.stderr.matchAll(/^error: row group (\d+)/gm)].map(([, group]) => Number(group))).toEqual(
    made.damaged_groups,
  );
  const check = await withAnyJobs(["check", "damaged.parquet", "--json", "--repeats", "2"]);
  expect(check.code).toBe(1);
  expect(parseLines(check.stdout)).toMatchObject([
    { code: "checksum-mismatch", row_group: made.damaged_groups[0], more: 0 },
    { code: "checksum-mismatch", row_group: made.damaged_groups[1], more: 2 },
  ]);
});

test("the sizes inside pages add up to the file's", async () => {
  const { stdout } = await withAnyJobs(["sizes", "large.parquet", "--pages", "--json"]);
  const total = parseLines(stdout).reduce((sum, { bytes }) => sum + bytes, 0);
  expect(total).toBe(statSync(join(scratch, "large.parquet")).size);
});

test("a run makes its plan's requests and no others, whoever decodes", async () => {
  await using server = await RangeServer.start(join(scratch, "large.parquet"));
  const args = ["scan", server.url, "--run", "--checksum", "--json", "--where", "remainder < 10", "--prune", "none"];
  const withoutTimes = (stdout: string) => stdout.replace(/"measured":.*/, "");
  const { matches, checksums, bytes, measured, requests } = JSON.parse((await withAnyJobs(args, withoutTimes)).stdout);
  expect(matches).toBe(made.rows / 100);
  expect(checksums[0]).toMatchObject({ column: "id", sum: String((made.rows * (made.rows - 1)) / 2) });
  const spans = (all: { start: number; end: number }[]) => all.map(({ start, end }) => [start, end]);
  expect(spans(measured.requests)).toEqual(spans(requests));
  expect(server.bytesSent).toBe(2 * bytes);
});

test("one job on a remote file has several requests under way, and fetches the file about once", async () => {
  await using server = await RangeServer.start(join(scratch, "large.parquet"), { delayMs: 20 });
  const { code, stdout } = await run(["rows", server.url, "--json", "--columns", "text", "--jobs", "1"]);
  expect([code, parseLines(stdout).length]).toEqual([0, made.rows]);
  expect(server.maxAtOnce).toBeGreaterThan(1);
  expect(server.bytesSent).toBeLessThan(statSync(join(scratch, "large.parquet")).size * 1.05);
});

test.for([
  ["at its start", "worker.terminate();"],
  [
    "in the middle of its rows",
    `let messages = 0; worker.on("message", () => ++messages === 25 && worker.terminate()).unref();`,
  ],
] as const)("a worker that dies %s loses nothing", async ([, plant]) => {
  const died = `worker.on("exit", () => process.stderr.write("ended\\n")); ${plant}`;
  const { code, stdout, stderr } = await run(["rows", "large.parquet", "--json", "--jobs", "2"], died);
  expect([code, digest(stdout), stderr]).toEqual([0, allRows, "ended\nended\n"]);
});

test.for([
  ["check", fixture("samples/sorted").path],
  ["check", "large.parquet", "--footer-only"],
  ["rows", "large.parquet", "--limit", "1000"],
  ["rows", "large.parquet", "--where", "id = 77777"],
  ["scan", "large.parquet", "--run", "--columns", "id"],
])("a small job starts no worker: %j", async (args) => {
  expect(await run([...args, "--jobs", "2"])).toMatchObject({ code: 0, workers: 0 });
});

test.for(["0", "65", "1.5", "all"])("--jobs %s is wrong usage", async (jobs) => {
  expect((await underlay(["check", "large.parquet", "--jobs", jobs])).code).toBe(2);
});
