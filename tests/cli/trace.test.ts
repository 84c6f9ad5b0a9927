// The places of chunks come from the fixture's manifest, which pyarrow wrote.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { RecordedTrace } from "../../lib/node/index.ts";
import { parseLines, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { recordingOf } from "../support/recording.ts";

type Range = [start: number, end: number];

const sorted = fixture("samples/sorted");
const content = readFileSync(sorted.path);
const size = content.length;
const footer: Range = [size - 8 - sorted.manifest.footer_length, size];
const length = ([start, end]: Range) => end - start;

function chunk(rowGroup: number, column: number): Range {
  const found = sorted.manifest.row_groups[rowGroup]!.chunks[column]!;
  const start = found.dictionary_page_offset || found.data_page_offset;
  return [start, start + found.total_compressed_size];
}

const save = (ranges: Range[], name = "run.json", clients: string[] = []) =>
  scratchFile(name, JSON.stringify(recordingOf(content, ranges, clients)));

async function trace(path: string, ...flags: string[]): Promise<RecordedTrace> {
  const { code, stdout, stderr } = await underlay(["trace", sorted.path, path, ...flags, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const codesOf = ({ diagnoses }: RecordedTrace) => diagnoses.map(({ code }) => code);

test("each request is named by what it holds", async () => {
  const traced = await trace(save([[size - 8, size], footer, chunk(2, 1), [chunk(0, 0)[0], chunk(1, 0)[0] + 5]]));
  expect(traced.requests.map(({ phase, why }) => [phase, why])).toEqual([
    ["footer", expect.stringContaining("the trailer")],
    ["footer", "the footer"],
    ["data", "the chunk of customer_id in row group 2"],
    ["data", "5 chunks (1 in part) of all 4 columns in row groups 0 to 1"],
  ]);
  expect(traced.repeated_bytes).toBe(8);
  expect(traced).not.toHaveProperty("needed_bytes");
});

test("with the query, every byte is in one part of the split", async () => {
  // Row group 2 holds the ids from 400 to 599, so all of its pages match.
  const query = ["--columns", "country", "--where", "order_id BETWEEN 400 AND 600 AND order_id != 600"];
  const [ids, customers, countries, amounts] = [0, 1, 2, 3].map((column) => chunk(2, column)) as [
    Range,
    Range,
    Range,
    Range,
  ];
  const traced = await trace(save([footer, [ids[0], amounts[1]], ids, chunk(0, 2)]), ...query);
  expect(traced).toMatchObject({
    needed_bytes: length(footer) + length(ids) + length(countries),
    gap_bytes: length(customers),
    unasked_bytes: length(amounts),
    repeated_bytes: length(ids),
    unpruned_bytes: length(chunk(0, 2)),
    bytes: length(footer) + length([ids[0], amounts[1]]) + length(ids) + length(chunk(0, 2)),
    best: { preset: "best" },
  });
});

describe("diagnoses", () => {
  const all = [0, 1, 2, 3].flatMap((rowGroup) => [0, 1, 2, 3].map((column) => chunk(rowGroup, column)));
  test.for<[string, Range[], string[], string[]]>([
    ["a plain read", [footer, chunk(2, 0)], ["--columns", "order_id"], []],
    ["the footer twice", [footer, footer, chunk(2, 0)], [], ["footer-repeated"]],
    ["a chunk twice", [footer, chunk(2, 0), chunk(2, 0)], [], ["read-again"]],
    ["the whole file", [[0, size]], ["--columns", "country"], ["whole-file"]],
    ["another column", [footer, chunk(2, 0), chunk(2, 1)], ["--columns", "order_id"], ["other-columns"]],
    ["no pruning, in series", [footer, ...all], ["--where", "order_id < 0"], ["statistics-unused", "serial"]],
    ["whole chunks for one row", [footer, chunk(2, 0)], ["--where", "order_id = 431"], ["page-index-unused"]],
  ])("of %s", async ([, ranges, flags, codes]) => {
    expect(codesOf(await trace(save(ranges), ...flags))).toEqual(codes);
  });

  test("read-ahead comes first with the engine's setting, and a comparison shows the cure", async () => {
    const wanted = [0, 1, 2].map((rowGroup) => chunk(rowGroup, 0));
    const before = save([footer, ...wanted.map(([start, end]): Range => [start, end + 9000])], "a.json", [
      "Python/3.13",
    ]);
    const after = save([footer, ...wanted], "b.json");
    const [first] = (await trace(before, "--columns", "order_id")).diagnoses;
    expect(first).toMatchObject({ code: "read-ahead", setting: 'cache_type="none"' });
    const both = parseLines((await underlay(["trace", sorted.path, before, after, "--json"])).stdout);
    expect(both[0].bytes - both[1].bytes).toBe(27_000);
    expect((await underlay(["trace", sorted.path, before, after])).stdout).toMatch(/bytes .* −27\.0 KB/);
  });
});

describe("a HAR file", () => {
  const entry = (url: string, [start, end]: Range, body?: Buffer) => ({
    startedDateTime: "2026-01-01T00:00:00.000Z",
    time: 20,
    timings: { receive: 5 },
    request: { method: "GET", url, headers: [{ name: "Range", value: `bytes=${start}-${end - 1}` }] },
    response: {
      status: 206,
      headers: [{ name: "Content-Range", value: `bytes ${start}-${end - 1}/${size}` }],
      content: { size: end - start, encoding: "base64", text: body?.toString("base64") },
    },
  });
  const har = (...entries: object[]) =>
    scratchFile("page.har", `\ufeff${JSON.stringify({ log: { entries } }, null, 1)}`);
  const url = "https://example.test/sorted.parquet?sig=hush";

  test("gives this file's requests on lanes, and none of its secrets", async () => {
    const script = {
      ...entry("https://example.test/app.js", [0, 9]),
      response: { status: 200, headers: [{ name: "content-length", value: "9" }] },
    };
    const traced = await trace(har(script, entry(url, footer), entry(url, chunk(1, 0))));
    expect(traced.requests).toMatchObject([
      { why: "the footer", connection: 0, end_us: 20_000, headers_us: 15_000 },
      { why: "the chunk of order_id in row group 1", connection: 1 },
    ]);
    expect(traced.notes.join()).toMatch(/size alone.*1 request/);
    expect(JSON.stringify(traced)).not.toContain("hush");
  });

  test("is held to the contents that it has", async () => {
    expect((await trace(har(entry(url, [0, size], content)))).notes).toEqual([]);
    const other = har(entry(url, [0, size], Buffer.alloc(size)));
    expect(await underlay(["trace", sorted.path, other])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("other bytes"),
    });
  });
});

test.for<[string, (good: ReturnType<typeof recordingOf>) => unknown, number, string]>([
  ["another file's", () => recordingOf(content.subarray(1), []), 2, "another file"],
  [
    "an older version's",
    () => recordingOf(Buffer.from(content).fill("changed", 100, 107), []),
    2,
    "ended in other bytes",
  ],
  ["a later format's", (good) => ({ ...good, version: 2 }), 4, "version 2"],
  ["an edited", (good) => ({ ...good, requests: [{ ...good.requests[0], end: size + 1 }] }), 2, "requests[0]"],
  ["a mistyped", (good) => ({ ...good, requests: [{ ...good.requests[0], bytes: "8" }] }), 2, "requests[0].bytes"],
  ["a cut-off", (good) => JSON.stringify(good).slice(0, -9), 2, "not whole JSON"],
  ["something else as a", () => ({ requests: [] }), 2, "neither"],
])("%s recording is refused", async ([, change, code, words]) => {
  const bad = change(recordingOf(content, [footer]));
  const path = scratchFile("bad.json", typeof bad === "string" ? bad : JSON.stringify(bad));
  expect(await underlay(["trace", sorted.path, path])).toEqual({
    code,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});
