// What happens to a file on its way: `check` names the accident, and `recover` undoes those that lose nothing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { ReaderFinding } from "../../lib/common.ts";
import { ACCIDENTS } from "../../lib/readers/accidents.ts";
import { parseLines, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";

runPython("everyday", scratch);
const joined = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const replaced = (bytes: Buffer, from: RegExp, to: string) =>
  Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
const footerOf = (bytes: Buffer) => bytes.subarray(-8 - bytes.readUInt32LE(bytes.length - 8));

function chunked(bytes: Buffer, size: number, extension: string, trailer = ""): Buffer {
  const frames = [];
  for (let at = 0; at < bytes.length; at += size) {
    const chunk = bytes.subarray(at, at + size);
    frames.push(`${chunk.length.toString(16)}${extension}\r\n`, chunk, "\r\n");
  }
  return joined(...frames, `0${extension}\r\n${trailer}\r\n`);
}

const SIGNATURE = `;chunk-signature=${"0123abcd".repeat(8)}`;
type Mishap = [code: string, apply: (bytes: Buffer) => Buffer];

const REVERSIBLE: Mishap[] = [
  ["upload-framing", (bytes) => chunked(bytes, 8192, SIGNATURE)],
  ["upload-framing", (bytes) => chunked(chunked(bytes, 65_536, "", "x-amz-checksum-crc32:AAAAAA==\r\n"), 5000, "")],
  [
    "form-framing",
    (bytes) => joined('--b1\r\nContent-Disposition: form-data; name="f"\r\n\r\n', bytes, "\r\n--b1--\r\n"),
  ],
  ["bytes-before-magic", (bytes) => joined("INFO starting the export\n", bytes)],
  ["bytes-before-magic", (bytes) => joined("\ufeff", bytes)],
  [
    "upload-framing",
    (bytes) => joined(chunked(bytes.subarray(0, 3000), 1024, ""), chunked(bytes.subarray(3000), 8192, SIGNATURE)),
  ],
  ["bytes-after-magic", (bytes) => joined(bytes, "\r\n")],
  ["latin1-copy", (bytes) => Buffer.from(bytes.toString("latin1"), "utf8")],
  ["latin1-copy", (bytes) => Buffer.from(bytes.toString("latin1").replaceAll("\n", "\r\n"), "utf8")],
  ["line-ends-added", (bytes) => replaced(bytes, /\n/g, "\r\n")],
];
const OTHERS: Mishap[] = [
  ["utf8-copy", (bytes) => Buffer.from(bytes.toString("utf8"))],
  ["utf8-copy", (bytes) => joined("\ufeff", bytes.toString("utf8"))],
  ["recoded-copy", (bytes) => replaced(bytes, /[\x80-\xff]/g, "?")],
  ["utf16-copy", (bytes) => Buffer.from(`\ufeff${bytes.toString("latin1")}`, "utf16le")],
  ["base64-copy", (bytes) => Buffer.from(bytes.toString("base64"))],
  ["second-footer", (bytes) => joined(bytes, footerOf(bytes))],
];
/** These take a file of some size. */
const IN_BLOCKS: Mishap[] = [
  ["zeroed-block", (bytes) => Buffer.from(bytes).fill(0, 0, 4096)],
  ["zeroed-block", (bytes) => Buffer.from(bytes).fill(0, bytes.length - 4096)],
  ["line-ends-changed", (bytes) => replaced(bytes, /\r/g, "")],
  ["line-ends-changed", (bytes) => replaced(bytes, /\r\n?/g, "\n")],
];
const INSERTED: Mishap = ["inserted-block", (bytes) => joined(bytes.subarray(0, 45_000), bytes.subarray(41_000))];

let serial = 0;
const written = (bytes: Buffer) => scratchFile(`mishap-${serial++}.parquet`, bytes);

async function accidentsIn(paths: string[]): Promise<(string | undefined)[]> {
  const findings = parseLines<ReaderFinding>((await underlay(["check", ...paths, "--json"])).stdout);
  return paths.map((path) => findings.find(({ source, accident }) => source === path && accident)?.code);
}

const SOURCES = ["pyarrow", "plain", "polars", "duckdb"].map(
  (name) => [name, join(scratch, `${name}.parquet`)] as const,
);

describe.for([...SOURCES, ["small", fixture("samples/nested").path] as const])("%s", ([name, path]) => {
  const original = readFileSync(path);
  const reversible = name === "small" ? REVERSIBLE : [...REVERSIBLE, INSERTED];

  test("check names each accident", async () => {
    const mishaps = [...reversible, ...OTHERS, ...(name === "small" ? [] : IN_BLOCKS)];
    const paths = mishaps.map(([, apply]) => written(apply(original)));
    expect(await accidentsIn(paths)).toEqual(mishaps.map(([code]) => code));
  });

  if (name !== "pyarrow" && name !== "small") return;
  test("recover gives back the original bytes", async () => {
    for (const [code, apply] of reversible) {
      const damaged = written(apply(original));
      const { stdout, stderr } = await underlay(["recover", damaged, `${damaged}.saved`, "--json"]);
      expect(stderr, code).toBe("");
      expect(JSON.parse(stdout), code).toMatchObject({ bytes_dropped: 0, size: original.length });
      expect(readFileSync(`${damaged}.saved`).equals(original), code).toBe(true);
    }
  });
});

const sample = readFileSync(join(scratch, "polars.parquet"));

test("a block that was zeroed or overwritten inside compressed pages is named, with its bytes", async () => {
  const repeated = Buffer.from(sample);
  sample.copy(repeated, 12_288, 8192, 12_288);
  const paths = [Buffer.from(sample).fill(0, 8192, 12_288), repeated].map(written);
  const findings = parseLines<ReaderFinding>((await underlay(["check", ...paths, "--json"])).stdout);
  expect(findings.filter(({ accident }) => accident)).toMatchObject([
    { code: "zeroed-block", start: 8192, end: 12_288 },
    { code: "repeated-block", start: 12_288, end: 16_384 },
  ]);
});

test("nothing that follows an upload's framing is lost, and a part can still be chosen", async () => {
  const { path, manifest } = fixture("samples/row-groups");
  const file = readFileSync(path);
  const recover = (bytes: Buffer, ...flags: string[]) => {
    const damaged = written(bytes);
    return underlay(["recover", damaged, `${damaged}.saved`, "--json", ...flags]);
  };
  for (const second of [file, chunked(file, 1024, "")]) {
    const { stdout } = await recover(joined(chunked(file, 1024, ""), second));
    expect(JSON.parse(stdout).rows_recovered).toBe(2 * manifest.num_rows);
  }
  expect(await recover(joined("\ufeff", file), "--part", "9")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no part 9"),
  });
});

test("every accident has been tried", () => {
  const tried = [...REVERSIBLE, ...OTHERS, ...IN_BLOCKS, INSERTED].map(([code]) => code);
  expect(new Set([...tried, "repeated-block"])).toEqual(new Set(Object.keys(ACCIDENTS)));
});

test("other damage is given no cause", async () => {
  const paths = SOURCES.flatMap(([, path]) => {
    const bytes = readFileSync(path);
    const flipped = [4, bytes.length - 200, bytes.length - 6].map((at) => Buffer.from(bytes).fill(0xee, at, at + 2));
    const inserted = joined(bytes.subarray(0, 9000), "stray".repeat(200), bytes.subarray(9000));
    return [...flipped, inserted, bytes.subarray(0, 50_000), joined(bytes.subarray(0, 9000), bytes.subarray(9700))].map(
      written,
    );
  });
  expect(await accidentsIn(paths)).toEqual(paths.map(() => undefined));
});

test("a framed upload that is also damaged loses only that row group, and the accident is told first", async () => {
  const damaged = written(chunked(Buffer.from(sample).fill(0xee, 4, 40), 8192, SIGNATURE));
  expect((await underlay(["check", damaged])).stdout).toMatch(/^.*\n {2}error upload-framing/);
  const { stdout } = await underlay(["recover", damaged, `${damaged}.saved`, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ rows_recovered: 4000, row_groups_recovered: 2 });
  expect(runPython("first_rows", `${damaged}.saved`, `${damaged}.saved`)).toEqual([4000]);
});
