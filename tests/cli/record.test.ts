import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { RangeServer } from "../support/range-server.ts";
import { startRecording } from "../support/recording.ts";
import { writeDelta, writeFolders } from "../support/tables.ts";

const sorted = fixture("samples/sorted");
const content = readFileSync(sorted.path);
const out = join(scratch, "run.json");
const saved = () => JSON.parse(readFileSync(out, "utf8"));
const node = (script: string) => ["--", process.execPath, "-e", script, "{}"];
const bytesOf = async (url: string, range: string) =>
  Buffer.from(await (await fetch(url, { headers: { range } })).arrayBuffer());

describe("with a command", () => {
  test("its exit code is ours, and the recording survives its failure", async () => {
    const script = `fetch(process.argv[1], { headers: { range: "bytes=-4" } }).then((r) => r.text()).then((text) => { console.log(text); process.exitCode = 7; })`;
    expect(await underlay(["record", sorted.path, "--out", out, ...node(script)])).toMatchObject({
      code: 7,
      stdout: "PAR1\n",
    });
    expect(saved()).toMatchObject({
      format: "underlay-recording",
      version: 1,
      files: [{ path: "sorted.parquet", size: content.length }],
      requests: [{ method: "GET", start: content.length - 4, end: content.length, bytes: 4, status: 206 }],
    });
  });

  test("a missing program, and a file in the way, are refused", async () => {
    const missing = await underlay(["record", sorted.path, "--out", out, "--", "no-such-program"]);
    expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining("no such program") });
    const precious = scratchFile("precious.parquet", content);
    expect(await underlay(["record", sorted.path, "--out", precious, ...node("")])).toMatchObject({ code: 2 });
    expect(readFileSync(precious).equals(content)).toBe(true);
  });
});

describe("without one", () => {
  test("it serves a remote source until Ctrl+C, and keeps no secret", async () => {
    await using origin = await RangeServer.start(content);
    await using run = await startRecording(`${origin.url}?X-Amz-Signature=hush`, out);
    expect(await bytesOf(run.url, "bytes=100-299")).toEqual(content.subarray(100, 300));
    expect(Object.keys(run.snippets)).toEqual(["DuckDB", "pyarrow", "Polars", "DataFusion", "Spark", "hyparquet"]);
    expect(await run.stop()).toBe(0);
    expect(saved().requests).toMatchObject([{ start: 100, end: 300, bytes: 200 }]);
    expect(readFileSync(out, "utf8")).not.toMatch(new RegExp(`hush|${new URL(run.s3).host}`));
    expect(JSON.stringify(run)).not.toContain("hush");
  });

  test("it serves that source alone, read-only, to those who have the token", async () => {
    await using run = await startRecording(sorted.path, out);
    expect((await fetch(`${run.endpoint}/bucket/sorted.parquet`)).status).toBe(404);
    expect((await fetch(new URL("tiny.parquet", run.url))).status).toBe(404);
    expect((await fetch(run.url, { method: "PUT", body: "x" })).status).toBe(405);
    const [other] = await once(get(run.url, { headers: { host: "example.test" } }), "response");
    expect(other.resume().statusCode).toBe(403);
  });

  test("the bytes of a request that is given up are those that were sent, at the bandwidth asked for", async () => {
    const large = scratchFile("large.parquet", padded(sorted, 50_000_000));
    await using run = await startRecording(large, out, "--bandwidth", "1MB", "--latency-us", "30000");
    const reader = (await fetch(run.url)).body!.getReader();
    await reader.read();
    await reader.cancel();
    await run.stop();
    const [{ bytes, end, start_us, headers_us, end_us }] = saved().requests;
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(end);
    expect(headers_us - start_us).toBeGreaterThanOrEqual(30_000);
    expect(end_us - headers_us).toBeGreaterThanOrEqual(bytes);
  });

  test("a folder is listed as S3 lists it, and its recording is traced by partition", async () => {
    for (const day of [1, 2]) {
      mkdirSync(join(scratch, `lake/day=${day}`), { recursive: true });
      scratchFile(`lake/day=${day}/a.parquet`, content);
    }
    scratchFile("lake/notes.txt", "not for the engine");
    await using run = await startRecording("lake", out);
    const keys = { AWS_ENDPOINT_URL: run.endpoint, AWS_ACCESS_KEY_ID: "none", AWS_SECRET_ACCESS_KEY: "none" };
    const rows = await underlay(["rows", `${run.s3}/`, "--json"], keys);
    expect(rows.stdout.trim().split("\n")).toHaveLength(2 * sorted.manifest.rows.length);
    expect((await fetch(`${run.url}/notes.txt`)).status).toBe(404);
    await run.stop();

    const trace = JSON.parse((await underlay(["trace", "lake", out, "--where", "day = 1", "--json"])).stdout);
    expect(trace.requests).toContainEqual(expect.objectContaining({ phase: "listing", why: "list the files" }));
    // The reader took each small file whole, and the second is in another partition.
    const chunks = sorted.manifest.row_groups.flatMap((group) => group.chunks);
    const wanted = chunks.reduce((sum, chunk) => sum + chunk.total_compressed_size, sorted.manifest.footer_length + 8);
    expect(trace).toMatchObject({ needed_bytes: wanted, unpruned_bytes: wanted });
    expect((await underlay(["trace", "lake/day=2/a.parquet", out])).stderr).toContain("did not concern this file");

    scratchFile("lake/day=2/a.parquet", readFileSync(fixture("samples/shuffled").path));
    expect(await underlay(["trace", "lake", out])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("day=2/a.parquet"),
    });
  });
});

test("a Delta table is served with its log, and traced at the version that was read", async () => {
  writeFolders();
  const table = writeDelta("delta", (add) => [[add(0), add(1)], [{ remove: { path: "0.parquet" } }]]);
  await using run = await startRecording(table, out);
  const keys = { AWS_ENDPOINT_URL: run.endpoint, AWS_NO_SIGN_REQUEST: "yes" };
  expect(await underlay(["rows", `${run.s3}/`, "--at-version", "0"], keys)).toMatchObject({ code: 0 });
  await run.stop();
  const { requests } = JSON.parse((await underlay(["trace", table, out, "--at-version", "0", "--json"])).stdout);
  expect(requests).toContainEqual(expect.objectContaining({ label: "log", source: expect.stringMatching(/0\.json$/) }));
  expect(requests).toContainEqual(expect.objectContaining({ phase: "footer", source: "0.parquet" }));
  expect(await underlay(["trace", table, out])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not a live file"),
  });
});
