// Real engines, run through `underlay record`.
import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import type { RecordedTrace, Recording } from "../../lib/node/index.ts";
import { scratch, underlay } from "../support/command.ts";
import { runModule } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";
import { byQuery, commandFor, type Query, query, sealedEnvironment } from "./recording/engines.ts";
import { holdModel } from "./recording/held.ts";
import { QUERIES } from "./recording/queries.ts";

const ROWS = 200_000;
const ordersBy = (writer: string) => join(scratch, `orders-${ROWS}-${writer}.parquet`);
const orders = ordersBy("pyarrow");
const out = join(scratch, "run.json");
const env = sealedEnvironment(scratch);

beforeAll(() => void runModule("tests.heavy.recording.write_orders", scratch, String(ROWS)));

async function record(engine: string, path: string, queries: Query[], ...flags: string[]) {
  const args = ["record", path, "--out", out, ...flags, "--", ...commandFor(engine, "{}", queries)];
  const { code, stdout, stderr } = await underlay(args, env);
  expect(code, stderr).toBe(0);
  return { counts: JSON.parse(stdout) as number[], recording: JSON.parse(readFileSync(out, "utf8")) as Recording };
}

test.for(["pyarrow", "duckdb", "polars", "hyparquet", "datafusion", "spark"])(
  "%s gets the right rows, and the recording equals another server's log",
  { timeout: 400_000 },
  async (engine) => {
    // The ids are the even numbers from 0. One row group holds these, so threads cannot change the requests.
    const queries = [query("", [["id", "<", 100]])];
    const { counts, recording } = await record(engine, orders, queries);
    expect(counts).toEqual([50]);

    await using server = await RangeServer.start(orders, {
      refuse: ({ url }) => (url?.endsWith(".parquet") ? null : { status: 404 }),
    });
    const [program, ...args] = commandFor(engine, `${server.origin}/bucket/orders.parquet`, queries);
    await promisify(execFile)(program!, args, { env, cwd: scratch });
    const { size } = statSync(orders);
    const logged = server.log
      .filter(({ status }) => status !== 404)
      .map(({ method, headers, bytes }) => {
        const [, first] = /^bytes=(\d*)-/.exec(headers.range ?? "bytes=0-")!;
        return `${method} ${first ? Number(first) : size - bytes} ${bytes}`;
      });
    const recorded = byQuery(recording)[0]!.filter(({ file }) => file === 0);
    expect(recorded.map(({ method, start, bytes }) => `${method} ${start} ${bytes}`).sort()).toEqual(logged.sort());
    expect(logged.length).toBeGreaterThan(2);
  },
);

const twoColumns = query("id,score");
const SETTINGS: [engine: string, code: string, writer: string, Query][] = [
  ["fsspec", "read-ahead", "pyarrow", twoColumns],
  ["pyarrow", "serial", "pyarrow", { ...twoColumns, setting: "pre_buffer=False, use_threads=False" }],
  ["duckdb", "serial", "pyarrow", { ...twoColumns, setting: "SET threads = 1" }],
  ["hyparquet", "bloom-unused", "duckdb", query("", [["customer", "=", 401]])],
  ["hyparquet", "page-index-unused", "pyarrow", query("", [["id", "=", 432]])],
];

test.for(SETTINGS)("in %s, %s is found, and the printed setting cures it", async ([engine, code, writer, asked]) => {
  async function trace(run: Query) {
    const { counts } = await record(engine, ordersBy(writer), [run], "--latency-us", "150000");
    // Node's fetch does not say which library called it.
    const flags = [
      "--columns",
      run.columns.join(),
      "--where",
      run.sql,
      ...(engine === "hyparquet" ? ["--engine", engine] : []),
    ];
    const traced: RecordedTrace = JSON.parse(
      (await underlay(["trace", ordersBy(writer), out, ...flags, "--json"])).stdout,
    );
    return { ...traced, counts, found: traced.diagnoses.find((each) => each.code === code) };
  }
  const before = await trace(asked);
  expect(before).toMatchObject({ engine, found: { setting: expect.any(String) } });
  const after = await trace({ ...asked, setting: before.found!.setting! });
  expect(after.counts).toEqual(before.counts);
  expect(after.found).toBeUndefined();
  if (code === "serial") expect(after.waits).toBeLessThan(before.waits);
  else expect(before.bytes - after.bytes).toBeGreaterThan(0.9 * before.found!.bytes);
});

test.for([
  ["pyarrow", "polars"],
  ["duckdb", "pyarrow"],
  ["polars", "duckdb"],
])("the %s model is within 10% of nine recordings in ten, on a file by %s", async ([engine, writer]) => {
  // With more threads, what DuckDB reads differs from run to run.
  const queries = QUERIES.orders!.map((each) => (engine === "duckdb" ? { ...each, setting: "SET threads = 1" } : each));
  const { counts, recording } = await record(engine!, ordersBy(writer!), queries);
  const outcomes = await holdModel(engine!, ordersBy(writer!), QUERIES.orders!, recording, counts);
  const misses = outcomes.filter(({ isClose }) => !isClose);
  expect(misses.length, JSON.stringify(misses)).toBeLessThanOrEqual(outcomes.length / 10);
  expect(outcomes.filter(({ hasSameRows, bytes, measured }) => !hasSameRows || bytes !== measured)).toEqual([]);
});
