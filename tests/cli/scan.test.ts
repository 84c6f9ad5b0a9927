import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLines, scratchFile, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";

const sorted = fixture("samples/sorted");
const WHERE = ["--where", "order_id = 431"];

async function scanJson(...args: string[]) {
  const { code, stdout, stderr } = await underlay(["scan", ...args, "--json"]);
  expect(code, stderr).toBe(0);
  return parseLines(stdout);
}

test("flags override a preset, typed in any case", async () => {
  const { size, footer_length } = sorted.manifest;
  const flags = [
    "--preset",
    "PyArrow",
    "--size",
    "Suffix",
    "--tail",
    "0.1 kB",
    "--bandwidth",
    "1MB/s",
    "--latency-us",
    "1,000",
  ];
  const [scan] = await scanJson(sorted.path, "--footer-only", ...flags);
  expect(scan).toMatchObject({
    bytes: footer_length + 8,
    elapsed_us: 2000 + footer_length + 8,
    strategy: { connections: 8 },
  });
  expect(scan.requests).toMatchObject([
    {
      method: "GET",
      start: size - 100,
      end: size,
      phase: "footer",
      round: 0,
      connection: 0,
      start_us: 0,
      end_us: 1100,
    },
    {
      method: "GET",
      start: size - footer_length - 8,
      end: size - 100,
      round: 1,
      why: expect.stringContaining("footer"),
    },
  ]);
});

test.each(["no-pruning", "page-index", "parallel", "duckdb", "whole-file"])(
  "a run of %s makes the plan's requests",
  async (preset) => {
    await using server = await RangeServer.start(padded(sorted, 100_000));
    const [scan] = await scanJson(server.url, ...WHERE, "--preset", preset, "--run");
    const shape = ({ method, start, end, round }: Record<string, unknown>) => ({ method, start, end, round });
    expect(scan.matches).toBe(1);
    expect(scan.measured.requests.map(shape)).toEqual(scan.requests.map(shape));
    expect([server.log.length, server.bytesSent]).toEqual([scan.requests.length, scan.measured.bytes]);
  },
);

test("a round larger than memory holds is read in windows, with no byte twice", async () => {
  const path = scratchFile("padded.parquet", padded(sorted, 90_000_000));
  const [scan] = await scanJson(path, ...WHERE, "--preset", "whole-file", "--run");
  expect(scan).toMatchObject({ matches: 1, request_count: 1, measured: { bytes: sorted.manifest.size + 90_000_000 } });
  expect(scan.measured.requests.length).toBeGreaterThan(10);
});

test("--compare prints a line for each preset", async () => {
  const scans = await scanJson(sorted.path, ...WHERE, "--compare");
  expect(scans.map(({ preset }) => preset)).toEqual(expect.arrayContaining(["no-pruning", "trino", "best"]));
  const { stdout } = await underlay(["scan", sorted.path, ...WHERE, "--compare"]);
  for (const { preset, requests } of scans)
    expect(stdout).toMatch(new RegExp(`^${preset} .* ${requests.length} `, "m"));
});

test("the text timeline gives each request's range and reason", async () => {
  const { stdout } = await underlay(["scan", sorted.path, ...WHERE, "--size", "suffix", "--run"]);
  expect(stdout).toMatch(/░.*footer +bytes=-8 +8 B +the trailer/);
  expect(stdout).toContain("page 0 of order_id in row group 2");
  expect(stdout).toMatch(/Matches: +1 of 800 rows/);
});

test("--calibrate takes the latency from the server", async () => {
  await using server = await RangeServer.start(readFileSync(sorted.path), { delayMs: 45 });
  const [scan] = await scanJson(server.url, "--calibrate", "--footer-only");
  expect(scan.latency_us).toBeGreaterThan(40_000);
});

test("rows --where prints the matching rows", async () => {
  const { stdout } = await underlay([
    "rows",
    sorted.path,
    "--where",
    "country = 'NZ' and amount_cents < 900",
    "--json",
  ]);
  const expected = sorted.manifest.rows.filter((row) => row.country === "NZ" && (row.amount_cents as number) < 900);
  expect(expected).not.toEqual([]);
  expect(parseLines(stdout)).toEqual(expected);
});

test.each([
  [["--where", "order = 1"], /did you mean order_id\?\n.*order = 1\n +\^{5}\n/],
  [["--columns", "amount"], /did you mean amount_cents/],
  [["--preset", "spark"], /there are in-turn/],
  [["--condition-first", ...WHERE], /needs --run/],
  [["--connections", "0"], /connections: 0 is not from 1/],
  [["--tail", "4"], /tail: 4 is not from 8/],
  [["--gap", "8K"], /gap: .*KB or KiB/],
  [["--prune", "dictionary"], /prune: expected/],
])("%j is wrong usage", async (flags, message) => {
  expect(await underlay(["scan", sorted.path, ...flags, "--json"])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a column that needs a key can be left out", async () => {
  const { path } = fixture("cases/encrypted-plaintext-footer");
  expect((await underlay(["scan", path, "--run"])).code).toBe(4);
  expect(await scanJson(path, "--run", "--columns", "order_id", "--where", "order_id <= 3")).toMatchObject([
    { matches: 3 },
  ]);
});
