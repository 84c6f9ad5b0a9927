// Programs depend on the exit codes and JSON of released commands. Each file in transcripts/ records what a release
// printed. Keys may be added and sentences reworded; every other recorded value must stay as it is.
// `UNDERLAY_RECORD=path/to/underlay.js` rewrites the transcripts from that build.
import { spawn } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { outcomeOf, SEALED_ENVIRONMENT, scratch, scratchFile, underlay } from "../support/command.ts";
import { fixture, parseExactly } from "../support/manifests.ts";
import { fixturePath } from "../support/paths.ts";

const SAMPLES = ["tiny", "nested", "pages-v1", "pages-v2", "sorted", "shuffled"];
const CASES = ["codec-lzo", "encrypted-columns", "false-null-page", "type-temporal", "type-integers", "variant-plain"];
for (const name of [
  ...SAMPLES.map((sample) => `samples/${sample}.parquet`),
  ...CASES.map((each) => `cases/${each}.parquet`),
  "cases/encrypted-columns.keys.json",
]) {
  copyFileSync(fixturePath(name), `${scratch}/${basename(name)}`);
}

const sorted = fixture("samples/sorted");
scratchFile("cut.parquet", readFileSync(sorted.path).subarray(0, sorted.manifest.size / 2));
const pages = fixture("samples/pages-v1");
const flipped = readFileSync(pages.path);
const firstChunk = pages.manifest.row_groups[0]!.chunks[0]!;
flipped[(firstChunk.dictionary_page_offset || firstChunk.data_page_offset) + firstChunk.total_compressed_size - 1]! ^=
  1;
scratchFile("flipped.parquet", flipped);
scratchFile("text.parquet", "id,name\n1,not a Parquet file\n");

/** Arguments are split at spaces, except within single quotes. */
const COMMAND_LINES: Record<string, string[]> = {
  schema: [
    "tiny.parquet",
    "nested.parquet",
    "sorted.parquet --search order",
    "encrypted-columns.parquet",
    "encrypted-columns.parquet --keys encrypted-columns.keys.json",
    "text.parquet",
    "missing.parquet",
    "tiny.parquet --no-such-flag",
  ],
  tree: [
    "tiny.parquet",
    "tiny.parquet footer/row_groups/0/columns/0 --depth all",
    "pages-v2.parquet row_group/0/column/0/page/0 --depth 3",
    "pages-v2.parquet row_group/0/column/0/page/0 --depth 3 --space file",
    "tiny.parquet no/such/path",
  ],
  at: ["tiny.parquet 0 0x1f4 end-8", "flipped.parquet 40", "tiny.parquet 1MB"],
  pages: ["tiny.parquet", "sorted.parquet order_id", "flipped.parquet", "tiny.parquet no_such_column"],
  rows: [
    "tiny.parquet",
    "nested.parquet --limit 4",
    "type-temporal.parquet --limit 4",
    "type-integers.parquet --limit 4",
    "variant-plain.parquet --limit 4",
    "sorted.parquet --columns order_id --offset 100 --limit 3",
    "sorted.parquet --where 'order_id BETWEEN 431 AND 433'",
    "false-null-page.parquet --where 'x = 3'",
    "encrypted-columns.parquet --keys encrypted-columns.keys.json --limit 2",
    "codec-lzo.parquet --limit 2",
    "tiny.parquet --where 'order_id ='",
  ],
  locate: [
    "tiny.parquet --row 2 --column amount_cents",
    "sorted.parquet --row 431 --column country",
    "tiny.parquet --row 99 --column country",
  ],
  scan: [
    "tiny.parquet",
    "sorted.parquet --footer-only --size suffix --tail 8KiB",
    "sorted.parquet --columns order_id --gap 1MB --connections 4 --latency-us 1000 --bandwidth 1000000",
    "sorted.parquet --where 'customer_id = 500005' --bloom-blocks --prune statistics,bloom",
    "sorted.parquet --where 'order_id = 431' --preset best",
    "sorted.parquet --where 'order_id = 431' --run --condition-first",
    "sorted.parquet --where 'order_id = 431' --compare",
    "tiny.parquet --preset no-such-preset",
  ],
  check: [
    "tiny.parquet sorted.parquet",
    "false-null-page.parquet",
    "flipped.parquet --strict",
    "cut.parquet",
    "text.parquet",
    "codec-lzo.parquet",
    "encrypted-columns.parquet",
    "missing.parquet",
  ],
  recover: ["cut.parquet saved.parquet --like sorted.parquet", "cut.parquet unsaved.parquet"],
  sizes: ["tiny.parquet", "sorted.parquet", "pages-v1.parquet --pages"],
  advise: ["tiny.parquet", "shuffled.parquet --where 'order_id = 431'"],
  diff: ["tiny.parquet tiny.parquet", "pages-v1.parquet pages-v2.parquet", "sorted.parquet shuffled.parquet"],
};

/** Sentences for people, which a release may reword. */
const PROSE_KEYS = new Set(["message", "why", "reason", "rule", "title", "label", "summary", "text", "note"]);
/** Real times, and the connection that happened to be free. */
const TIMING_KEYS = new Set(["start_us", "end_us", "elapsed_us", "connection"]);

function expectedFrom(recorded: unknown, isMeasured = false): unknown {
  if (Array.isArray(recorded)) return recorded.map((item) => expectedFrom(item, isMeasured));
  if (recorded === null || typeof recorded !== "object") return recorded;
  return Object.fromEntries(
    Object.entries(recorded).map(([key, value]) => {
      if (PROSE_KEYS.has(key) && typeof value === "string") return [key, expect.any(String)];
      if (key === "notes") return [key, expect.any(Array)];
      if (isMeasured && TIMING_KEYS.has(key)) return [key, expect.any(Number)];
      return [key, expectedFrom(value, isMeasured || key === "measured")];
    }),
  );
}

const argumentsOf = (line: string) => [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);

async function record(program: string, commandLines: string[]): Promise<string> {
  let transcript = "";
  for (const line of commandLines) {
    const child = spawn(process.execPath, [program, ...argumentsOf(line)], { cwd: scratch, env: SEALED_ENVIRONMENT });
    const { code, stdout } = await outcomeOf(child);
    transcript += `$ underlay ${line}\n${stdout}exit ${code}\n\n`;
  }
  return transcript;
}

test.for(Object.keys(COMMAND_LINES))("%s prints what its release printed", async (command) => {
  const commandLines = COMMAND_LINES[command]!.map((rest) => `${command} ${rest} --json`);
  const path = new URL(`transcripts/${command}.txt`, import.meta.url);
  if (process.env.UNDERLAY_RECORD) return writeFileSync(path, await record(process.env.UNDERLAY_RECORD, commandLines));

  const entries = [...readFileSync(path, "utf8").matchAll(/^\$ underlay (.*)\n((?:\{.*\n)*)exit (\d+)$/gm)];
  expect(entries.map(([, line]) => line)).toEqual(commandLines);
  const parse = (output: string) => output.split("\n").filter(Boolean).map(parseExactly);
  for (const [, line, output, code] of entries) {
    const outcome = await underlay(argumentsOf(line!));
    expect.soft(outcome.code, line).toBe(Number(code));
    expect.soft(parse(outcome.stdout), line).toMatchObject(expectedFrom(parse(output!)) as object[]);
  }
});
