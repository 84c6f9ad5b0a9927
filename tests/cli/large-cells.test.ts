import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { TreeNode, ValueSpan } from "../../lib/index.ts";
import { outcomeOf, parseLines, scratch, spawnCommand } from "../support/command.ts";
import { runPython } from "../support/python.ts";

runPython("large_cells", scratch);

/** With 96 MiB of memory for the core. Explaining either cell whole takes several times that. */
async function capped(...args: string[]) {
  const { code, stdout, stderr } = await outcomeOf(
    spawnCommand([...args, "--json"], {}, ["--wasm-max-mem-pages=1536"]),
  );
  expect(code, stderr).toBe(0);
  return { lines: parseLines(stdout), stderr };
}

const locate = (row: number, ...flags: string[]) =>
  capped("locate", "list.parquet", "--row", `${row}`, "--column", "x", ...flags);
const valuesIn = (spans: ValueSpan[]) =>
  spans.filter(({ role }) => role === "value").map(({ text }) => /'(.*)'/.exec(text)?.[1]);
const elements = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => from + index).flatMap((at) => (at % 7 === 0 ? [] : `s${at}`));

test("locate gives the spans of a long list's first entries, and says how to reach the rest", async () => {
  const { lines, stderr } = await locate(1);
  expect(lines[0].value).toHaveLength(160_000);
  expect(lines[0].window).toEqual({ start: 0, end: 1000, entries: 160_000 });
  expect(valuesIn(lines[0].spans)).toEqual(elements(0, 1000));
  expect(stderr).toMatch(/entries 0 to 999 of this cell's 160,000.*--offset 1000/);
});

test("locate reaches any part of a long list, and leaves a short one whole", async () => {
  const { lines } = await locate(1, "--offset", "159990", "--limit", "50");
  expect(lines[0].window).toEqual({ start: 159_990, end: 160_000, entries: 160_000 });
  expect(valuesIn(lines[0].spans)).toEqual(elements(159_990, 160_000));
  expect(await locate(0)).toEqual({ lines: [{ value: ["first"], spans: expect.any(Array) }], stderr: "" });
});

/** Every element of a Snappy block, by the format's description. */
function* snappyElements(bytes: Buffer, start: number, end: number) {
  const seen = { literal: 0, copy: 0 };
  let at = start;
  while (bytes[at++]! >= 0x80);
  for (let index = 1; at < end; index++) {
    const tag = bytes[at]!;
    const kind = tag % 4 === 0 ? "literal" : "copy";
    const extra = Math.max(0, (tag >> 2) - 59);
    const size =
      kind === "copy" ? [0, 2, 3, 5][tag % 4]! : 2 + extra + (extra ? bytes.readUIntLE(at + 1, extra) : tag >> 2);
    yield { name: `${kind}/${seen[kind]++}`, index, start: at, end: at + size };
    at += size;
  }
}

test("at names the literal or copy anywhere in a page of over a million, and its path leads back to it", async () => {
  const [page] = (await capped("pages", "text.parquet")).lines;
  const all = [...snappyElements(readFileSync(join(scratch, "text.parquet")), page.body_start, page.end)];
  expect(all.length).toBeGreaterThan(1_000_000);
  // Out of order, and on both sides of the end of the first window.
  const chosen = [all.length - 1, 0, 99_999, 100_000, 100_255, 100_256, 700_001, 700_000, 699_000].map(
    (at) => all[at]!,
  );
  const expected = chosen.map(({ name, ...place }) => ({
    path: `row_group/0/column/0/page/0/body/stored/${name}`,
    ...place,
  }));
  const { lines, stderr } = await capped("at", "text.parquet", ...chosen.map(({ end }) => `${end - 1}`));
  expect(stderr).toBe("");
  expect(lines.map(({ nodes }: { nodes: TreeNode[] }) => nodes.at(-1))).toMatchObject(expected);
  for (const node of [expected[0]!, expected[6]!])
    expect((await capped("tree", "text.parquet", node.path)).lines).toMatchObject([node]);
});
