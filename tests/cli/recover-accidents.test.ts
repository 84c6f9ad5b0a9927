// Files from several writers meet accidents at random places. pyarrow then reads what `recover` wrote: no row may be
// wrong, and the row groups that the accident did not touch must be there. UNDERLAY_SEED tries other cases.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BlobSource } from "../../lib/blob-source.ts";
import { type ParamsOf, UnderlayError } from "../../lib/common.ts";
import { Session } from "../../lib/engine/session.ts";
import { scratch } from "../support/command.ts";
import { loadEngine } from "../support/core.ts";
import { runPython, sharedPython } from "../support/python.ts";

interface Group {
  rows: number;
  start: number;
  end: number;
}
type Bytes = Buffer<ArrayBuffer>;
interface Accident {
  name: string;
  bytes: Bytes;
  /** The suffix of the sibling's name. */
  sibling?: string;
  due: number;
  /** Whether the report may say that nothing was dropped. */
  isLossless?: boolean;
}

const SEED = Number(process.env.UNDERLAY_SEED ?? 1);
const ROUNDS = Number(process.env.UNDERLAY_ROUNDS ?? 2);
/** A row group is safe when the accident also spares what follows it: a page header, or a copy of metadata. */
const MARGIN = 160;

const askPython = sharedPython();
const files = runPython<Record<string, { groups: Group[]; changes: string[] }>>("accident_files", scratch, `${SEED}`);
const core = await loadEngine();
const pathOf = (name: string) => join(scratch, `${name}.parquet`);
const joined = (...pieces: Uint8Array[]): Bytes => Buffer.concat(pieces);
const rowsOf = (groups: Group[]) => groups.reduce((sum, { rows }) => sum + rows, 0);

function randomFrom(seed: number): (low: number, high: number) => number {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low));
  };
}

async function inSession<Result>(bytes: Bytes, use: (session: Session) => Promise<Result>): Promise<Result> {
  const session = new Session(core, new BlobSource(new Blob([bytes]), "file"));
  try {
    await session.call("open", {});
    return await use(session);
  } finally {
    session.close();
  }
}

/** Writes the new file and gives the report, or else gives the reason for writing nothing. */
function recover(bytes: Bytes, params: ParamsOf<"recover">, out: string, sibling?: string) {
  if (!sibling) return recoverWith(bytes, params, out);
  return inSession(readFileSync(sibling), (other) => recoverWith(bytes, params, out, other));
}

function recoverWith(bytes: Bytes, params: ParamsOf<"recover">, out: string, other?: Session) {
  return inSession(bytes, async (session) => {
    const bulk: Uint8Array[] = [];
    const result = await session.call("recover", params, { other, onBulk: (piece) => bulk.push(piece) });
    if ("problem" in result) return result.problem;
    const from = { source: bytes, new: joined(...bulk) };
    writeFileSync(out, joined(...result.pieces.map((piece) => from[piece.from].subarray(piece.start, piece.end))));
    return result;
  }).catch((error) => (error instanceof UnderlayError ? error.message : Promise.reject(error)));
}

function* accidentsOf(name: string, random: ReturnType<typeof randomFrom>): Iterable<Accident> {
  const { groups, changes } = files[name]!;
  const [data, sibling, short] = ["", ".sibling", ".short"].map((suffix) => readFileSync(pathOf(name + suffix))) as [
    Bytes,
    Bytes,
    Bytes,
  ];
  const all = rowsOf(groups);
  const pages = data.subarray(0, groups.at(-1)!.end);
  const footer = data.length - 8 - data.readUInt32LE(data.length - 8);
  const before = (at: number) => rowsOf(groups.filter(({ end }) => end + MARGIN <= at));
  const after = (at: number) => rowsOf(groups.filter(({ start }) => start >= at));
  const lost = (bytes: Bytes, at: number, size: number) => joined(bytes.subarray(0, at), bytes.subarray(at + size));
  const twice = (bytes: Bytes, at: number, size: number) => joined(bytes.subarray(0, at), bytes.subarray(at - size));
  const zeroed = (bytes: Bytes, start: number, end = bytes.length) => joined(bytes).fill(0, start, end);

  for (let round = 0; round < ROUNDS; round++) {
    // A row group's last page is where an accident is hardest to see.
    const { start, end } = groups[random(0, groups.length)]!;
    const at = round % 2 ? random(start + 40, end) : end - random(24, 600);
    const size = Math.min(Math.floor(2 ** (random(0, 170) / 10)), at - 4);
    const gone = Math.min(size, footer - at);
    const where = `at ${at}, ${size} bytes`;
    const like = { sibling: round % 2 ? ".sibling" : ".short", due: before(at) };
    yield { name: `cut ${where}`, bytes: data.subarray(0, at), ...like };
    yield { name: `zero-filled tail ${where}`, bytes: zeroed(data, at), ...like };
    yield { name: `zero-filled pages ${where}`, bytes: zeroed(pages, at), ...like };
    yield { name: `lost piece, no footer ${where}`, bytes: lost(pages, at, size), ...like };
    yield { name: `piece twice, no footer ${where}`, bytes: twice(pages, at, size), ...like };
    yield { name: `lost piece ${where}`, bytes: lost(data, at, gone), due: before(at) + after(at + gone) };
    yield {
      name: `piece twice ${where}`,
      bytes: twice(data, at, size),
      due: Math.min(all, before(at) + after(at - size)),
    };
    const block = at - (at % 4096);
    if (block > 0 && block + 4096 < footer) {
      yield {
        name: `zeroed block at ${block}`,
        bytes: zeroed(data, block, block + 4096),
        due: before(block) + after(block + 4096),
      };
    }
    // Zeros among uncompressed levels, small numbers or text can pass for data, so this goes among the random floats.
    if (name.endsWith("numbers")) {
      const hole = end - random(1200, 3000);
      yield { name: `hole at ${hole}`, bytes: zeroed(data, hole, hole + 700), due: before(hole) + after(hole + 700) };
    }
    const inFooter = random(footer, data.length - 8);
    const most = before(footer + MARGIN);
    yield {
      name: `cut in the footer at ${inFooter}`,
      bytes: data.subarray(0, inFooter),
      sibling: ".short",
      due: most,
      isLossless: true,
    };
    yield {
      name: `zeros in the footer from ${inFooter}`,
      bytes: zeroed(data, inFooter),
      sibling: ".short",
      due: most,
      isLossless: true,
    };
    const change = changes[random(0, changes.length)]!;
    yield {
      name: `sibling ${change}, cut at ${at}`,
      bytes: data.subarray(0, Math.max(at, groups[1]!.end)),
      sibling: `.${change}`,
      due: 0,
    };
  }
  for (const change of changes) yield { name: `sibling ${change}`, bytes: pages, sibling: `.${change}`, due: 0 };

  const [first, , , fourth] = groups as [Group, Group, Group, Group];
  // Between two accidents, row groups are found by their sizes, so those must differ.
  const isUniform = groups[1]!.end - groups[1]!.start === groups[2]!.end - groups[2]!.start;
  const twoAccidents = twice(lost(data, fourth.start + 5000, 777), first.start + 5000, 1234);
  yield {
    name: "two accidents",
    bytes: twoAccidents,
    due: isUniform ? groups[4]!.rows : all - first.rows - fourth.rows,
  };
  const few = random(1, 13);
  const whole = { isLossless: true };
  yield { name: "no footer", bytes: pages, sibling: ".short", due: all - groups[4]!.rows, ...whole };
  yield { name: `last ${few} bytes lost`, bytes: data.subarray(0, -few), due: all, ...whole };
  yield { name: "zeros after the end", bytes: joined(data, Buffer.alloc(3000)), due: all };
  yield { name: "end sent twice", bytes: joined(data, data.subarray(fourth.start)), due: all };
  yield { name: "two joined", bytes: joined(data, sibling), due: 2 * all, ...whole };
  yield { name: "a short one joined", bytes: joined(short, data), due: all + 700, ...whole };
  yield { name: "begun again", bytes: joined(data.subarray(0, fourth.end - 99), data), due: all };
  yield {
    name: "three joined, of two schemas",
    bytes: joined(data, readFileSync(pathOf(`${name}.swapped`)), sibling),
    due: 2 * all,
  };
  yield {
    name: "joined to a damaged one",
    bytes: joined(sibling, lost(data, first.start + 5000, 333)),
    due: 2 * all - first.rows,
  };
  yield {
    name: "joined to a cut one",
    bytes: joined(sibling, data.subarray(0, fourth.start + 5000)),
    due: all + before(fourth.start + 5000),
  };
}

test.each(Object.keys(files).map((name, index) => [name, index] as const))(
  "%s",
  { timeout: 120_000 },
  async (name, index) => {
    const written: { accident: Accident; out: string; rows: number }[] = [];
    for (const accident of accidentsOf(name, randomFrom(SEED * 1000 + index))) {
      const { bytes, sibling, due, isLossless } = accident;
      const out = pathOf(`${name}.out-${written.length}`);
      const report = await recover(
        bytes,
        { row_group_rows: files[name]!.groups[0]!.rows },
        out,
        sibling && pathOf(name + sibling),
      );
      if (typeof report === "string") {
        expect.soft(due, `${accident.name}: ${report}`).toBe(0);
        continue;
      }
      const said = `${accident.name}: ${report.dropped.map(({ reason }) => reason).join("; ")}`;
      expect.soft(report.rows_recovered, said).toBeGreaterThanOrEqual(due);
      if (!isLossless && due > 0) expect.soft(report.dropped, accident.name).not.toEqual([]);
      written.push({ accident, out, rows: report.rows_recovered });
    }
    const outs = written.map(({ out }) => out);
    const read = await askPython<(number | string)[]>(
      "true_rows",
      pathOf(name),
      pathOf(`${name}.sibling`),
      "--",
      ...outs,
    );
    for (const [at, { accident, rows }] of written.entries()) expect.soft(read[at], accident.name).toBe(rows);
  },
);

interface Lookalike {
  name: string;
  source: string;
  truth: string;
  due: number;
  like?: string;
  /** Part of a sentence under "Not verified". */
  says?: string;
}
const lookalikes = runPython<Record<string, Lookalike[]>>("lookalike_files", scratch, `${SEED}`);

test.each(Object.keys(lookalikes))("lookalikes: %s", { timeout: 120_000 }, async (kind) => {
  const written: { name: string; pair: string[]; rows: number; said: string }[] = [];
  for (const { name, source, truth, due, like, says } of lookalikes[kind]!) {
    const out = `${source}.out`;
    const report = await recover(readFileSync(source), {}, out, like);
    if (typeof report === "string") {
      expect.soft(due, `${name}: ${report}`).toBe(0);
      continue;
    }
    const said = [...report.dropped.map(({ reason }) => reason), ...report.unverified].join("; ");
    expect.soft(report.rows_recovered, `${name}: ${said}`).toBeGreaterThanOrEqual(due);
    if (says) expect.soft(said, name).toContain(says);
    written.push({ name, pair: [truth, out], rows: report.rows_recovered, said });
  }
  const read = await askPython<(number | string)[]>("true_rows", ...written.flatMap(({ pair }) => pair));
  for (const [at, { name, rows, said }] of written.entries()) expect.soft(read[at], `${name}: ${said}`).toBe(rows);
});
