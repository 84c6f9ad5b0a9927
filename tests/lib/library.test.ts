// The built library, as a program in Node uses it.
import { spawn } from "node:child_process";
import { copyFileSync, readFileSync, truncateSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import type * as Library from "../../lib/node/index.ts";
import type { Fault, Input, OpenOptions, ParquetFile, Progress, Recovered } from "../../lib/node/index.ts";
import { outcomeOf, parseLines, SEALED_ENVIRONMENT, scratch, scratchFile, underlay } from "../support/command.ts";
import { type Fixture, fixture, fixtures } from "../support/manifests.ts";
import { projectRoot } from "../support/paths.ts";
import { runPython } from "../support/python.ts";
import { RangeServer } from "../support/range-server.ts";

const libraryPath = join(projectRoot, "dist/cli/index.js");
// An import would be rewritten by Vitest.
const { open, UnderlayError }: typeof Library = createRequire(import.meta.url)(libraryPath);

const tiny = fixture("samples/tiny");
const groups = fixture("samples/row-groups");
const integers = join(scratch, "integers.parquet");
const large = join(scratch, "large.parquet");
let largeRows: number;
beforeAll(() => {
  largeRows = runPython<{ rows: number }>("library", scratch).rows;
});

async function opened(input: Input, options?: OpenOptions): Promise<ParquetFile> {
  const file = await open(input, options);
  onTestFinished(() => file.close());
  return file;
}

const keysOf = ({ keysPath }: Fixture) => JSON.parse(readFileSync(keysPath, "utf8"));
const readerOf = (bytes: Uint8Array) => ({
  size: bytes.length,
  read: (start: number, end: number) => bytes.subarray(start, end),
});

/** In the form of a manifest, where an integer that is too long for a double is its digits. */
function withoutBigints(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : { digits: `${value}` };
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutBigints);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withoutBigints(member)]));
}

/** Lines are read to their end. It must never throw before it has returned a promise. */
async function failureOf(call: unknown) {
  const ended = call instanceof Promise ? call : (call as Library.Lines<unknown>).toArray();
  const error = await ended.then(
    () => "no error",
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(UnderlayError);
  return error as Library.UnderlayError;
}

describe("gives what the command prints", () => {
  const where = "order_id < 100";
  const flawed = fixture("cases/inflated-null-count");
  const cases: [Fixture, string[], (file: ParquetFile) => Promise<unknown>][] = [
    [groups, ["schema"], (file) => file.schema()],
    [tiny, ["tree", "footer", "--depth", "all"], (file) => file.tree({ path: "footer", depth: "all" }).toArray()],
    [groups, ["at", "100", "end-8"], (file) => file.at({ offsets: [100, "end-8"] }).toArray()],
    [groups, ["pages", "country"], (file) => file.pages({ column: "country" }).toArray()],
    [groups, ["rows", "--where", where, "--offset", "1"], (file) => file.rows({ where, offset: 1 }).toArray()],
    [groups, ["locate", "--row", "5", "--column", "country"], (file) => file.locate({ row: 5, column: "country" })],
    [groups, ["scan", "--where", where, "--preset", "best"], (file) => file.scan({ where, preset: "best" })],
    [flawed, ["check"], (file) => file.check().toArray()],
    [groups, ["sizes"], (file) => file.sizes().toArray()],
    [fixture("samples/shuffled"), ["advise", "--where", where], (file) => file.advise({ where }).toArray()],
    [groups, ["diff", tiny.path], async (file) => file.diff(await opened(tiny.path)).toArray()],
  ];

  test.for(cases.map((each) => [each[1][0], ...each] as const))("%s", async ([, { path }, [name, ...flags], call]) => {
    const printed = parseLines((await underlay([name!, path, ...flags, "--json"])).stdout);
    expect(printed).not.toEqual([]);
    expect([withoutBigints(await call(await opened(path)))].flat()).toEqual(printed);
  });

  test("scan with run, whose requests are real each time", async () => {
    const printed = JSON.parse((await underlay(["scan", groups.path, "--where", where, "--run", "--json"])).stdout);
    const file = await opened(readerOf(readFileSync(groups.path)));
    for (const _ of [1, 2]) {
      const { measured, ...planned } = await file.scan({ where, run: true });
      expect({ ...planned, measured: measured?.bytes }).toEqual({ ...printed, measured: printed.measured.bytes });
    }
  });

  test("recover", async () => {
    const cut = scratchFile("cut.parquet", readFileSync(groups.path).subarray(0, -groups.manifest.footer_length));
    const out = join(scratch, "recovered.parquet");
    const printed = JSON.parse((await underlay(["recover", cut, out, "--like", groups.path, "--json"])).stdout);
    const { bytes, ...report } = (await (await opened(cut)).recover({ like: await opened(groups.path) })) as Recovered;
    expect(printed).toMatchObject({ ...report, rows_recovered: groups.manifest.num_rows });
    expect((await buffer(bytes())).equals(readFileSync(out))).toBe(true);
  });
});

describe("values", () => {
  test("every fixture has the rows of its manifest", async () => {
    for (const each of fixtures("ordinary", "flawed", "encrypted")) {
      const { kind, columns, rows } = each.manifest;
      await using file = await open(each.path, { keys: kind === "encrypted" ? keysOf(each) : undefined });
      // A large 32-bit float has several shortest spellings.
      const floats = columns.filter(({ physical_type }) => physical_type === "FLOAT").map(({ path }) => path[0]);
      const asStored = (row: unknown) =>
        Object.entries(withoutBigints(row) as object).map(([name, value]) => [
          name,
          floats.includes(name) && Number.isInteger(value) ? Math.fround(value) : value,
        ]);
      expect((await file.rows().toArray()).map(asStored), each.name).toEqual(rows.map(asStored));
    }
  });

  test("a 64-bit integer is an exact bigint at any depth, and nothing else is", async () => {
    const [first, second] = await (await opened(integers)).rows().toArray();
    expect(first).toEqual({
      signed: -(2n ** 63n),
      unsigned: 2n ** 64n - 1n,
      narrow: 2 ** 32 - 1,
      lists: [[2n ** 53n + 1n, null], [2n]],
      map: [{ key: 2n ** 53n + 3n, value: 3n }],
      struct: { wide: 4n, narrow: 5 },
      ["__proto__"]: 7n,
      digits: "9007199254740993",
      double: 2 ** 53 + 2,
      fraction: 0.12345678901234568,
    });
    expect(second).toEqual({
      signed: 1n,
      unsigned: 0n,
      narrow: 1,
      lists: null,
      map: [],
      struct: { wide: null, narrow: 6 },
      ["__proto__"]: 8n,
      digits: 'a\\":12345678901234567890,"',
      double: 1e19,
      fraction: 1.2345678901234568e-300,
    });
  });

  test("a chosen member of a struct is a bigint too", async () => {
    const rows = (await opened(integers)).rows({ columns: ["struct.wide"], limit: 1 });
    expect(await rows.toArray()).toEqual([{ struct: { wide: 4n } }]);
  });

  test.for([
    ["a", '{"a":1,"a":1.5,"b":2}\n'],
    ["s", '{"s":[],"b":2}\n'],
  ])(
    "two columns with one name, in %s, are refused as objects and written as text with a warning",
    async ([name, text]) => {
      const path = join(scratch, `${name}.parquet`);
      const file = await opened(path);
      await expect(file.rows().toArray()).rejects.toMatchObject({ kind: "misuse", code: "ambiguous-column" });
      expect(await file.rows({ columns: ["b"] }).toArray()).toEqual([{ b: 2n }]);
      const { code, stdout, stderr } = await underlay(["rows", path, "--json"]);
      expect([code, stdout]).toEqual([0, text]);
      expect(stderr.match(/Two columns are named (s\..*)?a\./g)).toHaveLength(1);
    },
  );

  test("a string with millions of escapes does not hide an integer beside it", async () => {
    const [row] = await (await opened(join(scratch, "escapes.parquet"))).rows().toArray();
    expect([row!.text === '"'.repeat(4_000_000), row!.id]).toEqual([true, 2n ** 60n + 1n]);
  });

  test("an integer past 2^53 is exact in a Variant, in the tree and in locate", async () => {
    const variants = await (await opened(fixture("cases/variant-primitives").path)).rows().toArray();
    expect(variants).toContainEqual({ v: 2n ** 63n - 1n });
    const file = await opened(integers);
    const values = (await file.tree({ depth: "all" }).toArray()).map(({ value }) => value);
    expect(values).toEqual(expect.arrayContaining([-(2n ** 63n), 2n ** 53n + 1n, "9007199254740993", 1e19]));
    const located = await file.locate({ row: 0, column: "lists" });
    expect(located.value).toEqual([[2n ** 53n + 1n, null], [2]]);
    expect((await file.locate({ row: 0, column: "unsigned" })).value).toBe(2n ** 64n - 1n);
  });
});

describe("sources", () => {
  const bytes = readFileSync(groups.path);
  const expectRows = async (input: Input, options?: OpenOptions) =>
    expect(withoutBigints(await (await opened(input, options)).rows().toArray())).toEqual(groups.manifest.rows);

  test.for<[string, Input]>([
    ["a path", groups.path],
    ["a file URL", pathToFileURL(groups.path)],
    ["a Blob", new Blob([bytes])],
    ["a reader of views", readerOf(bytes)],
    [
      "a reader of buffers",
      { size: bytes.length, read: async (from, to) => new Uint8Array(bytes).slice(from, to).buffer },
    ],
  ])("%s", async ([, input]) => {
    await expectRows(input, { tail: 8 });
    expect(bytes.equals(readFileSync(groups.path)), "the caller's bytes are left alone").toBe(true);
  });

  test("a URL, of which schema fetches only the footer", async () => {
    await using server = await RangeServer.start(groups.path);
    const file = await opened(new URL(server.url), { tail: 8 });
    await file.schema();
    expect((await file.trace()).bytes).toBe(server.bytesSent);
    expect(server.bytesSent).toBeLessThan(bytes.length / 2);
    await expectRows(server.url);
  });

  test("confirm can refuse a large read", async () => {
    const confirm = vi.fn(() => false);
    const file = await opened(readerOf(readFileSync(large)), { confirm });
    expect(await failureOf(file.check())).toMatchObject({ kind: "source", code: "declined" });
    expect(confirm).toHaveBeenCalledOnce();
  });

  test("keys can be given later, and bad ones change nothing", async () => {
    const encrypted = fixture("cases/encrypted-uniform");
    const file = await opened(encrypted.path);
    expect(await failureOf(file.schema())).toMatchObject({ kind: "unsupported" });
    await file.setKeys(keysOf(encrypted));
    for (const key of Object.values(file.keys!.keys)) expect(inspect(file, { depth: null })).not.toContain(key);
    expect(await failureOf(file.setKeys({ keys: { a: "xyz" } }))).toMatchObject({ code: "bad-keys" });
    expect(await file.schema()).toMatchObject({ num_rows: encrypted.manifest.num_rows });
  });
});

describe("cancelling", () => {
  const reason = new Error("enough");

  test("before a call", async () => {
    const signal = AbortSignal.abort(reason);
    await expect(open(tiny.path, { signal })).rejects.toBe(reason);
    const file = await opened(tiny.path);
    await expect(file.schema({ signal })).rejects.toBe(reason);
    await expect(file.rows({ signal }).toArray()).rejects.toBe(reason);
    await expect(file.scan({ signal, run: true })).rejects.toBe(reason);
    expect(await file.rows().toArray()).toHaveLength(4);
  });

  test("while open waits for bytes that never come", async () => {
    const stop = new AbortController();
    const read = () => new Promise<never>(() => stop.abort(reason));
    await expect(open({ size: 1000, read }, { signal: stop.signal })).rejects.toBe(reason);
  });

  test("while a server is silent", async () => {
    await using server = await RangeServer.start(groups.path);
    const file = await opened(server.url, { tail: 8 });
    server.behaviour.mishaps = Array(50).fill("silence");
    await expect(file.rows({ signal: AbortSignal.timeout(50) }).toArray()).rejects.toMatchObject({
      name: "TimeoutError",
    });
    server.behaviour.mishaps = [];
    expect(await file.rows().toArray()).toHaveLength(groups.manifest.num_rows);
  });

  test("the signal of open has no hold on the open file", async () => {
    const stop = new AbortController();
    const file = await opened(tiny.path, { signal: stop.signal });
    stop.abort();
    expect(await file.rows().toArray()).toHaveLength(4);
  });

  test.for([tiny.path, large])("in a loop, which gets no further row (%#)", async (path) => {
    const stop = new AbortController();
    const rows = (await opened(path, { jobs: 2 })).rows({ signal: stop.signal })[Symbol.asyncIterator]();
    await rows.next();
    stop.abort(reason);
    await expect(rows.next()).rejects.toBe(reason);
  });

  test("by throwing from a handler", async () => {
    const onProgress = () => Promise.reject(reason);
    await expect((await opened(large)).check({ onProgress }).toArray()).rejects.toBe(reason);
  });

  test("by leaving a loop, which leaves the rest unread", async () => {
    const file = await opened(large, { jobs: 1 });
    const rows = file.rows();
    for await (const row of rows) if (row.id === 2n) break;
    expect(await file.rows({ offset: largeRows - 1 }).toArray()).toEqual([{ id: BigInt(largeRows - 1) }]);
    expect((await file.trace()).bytes).toBeLessThan(file.source.size / 2);
    expect(() => rows.summary).toThrow(UnderlayError);
  });

  test("by closing the file, after which every call is an error", async () => {
    const [file, other] = [await opened(tiny.path), await opened(tiny.path)];
    const rows = file.rows()[Symbol.asyncIterator]();
    await rows.next();
    await file.close();
    await expect(rows.next()).rejects.toMatchObject({ name: "AbortError" });
    for (const call of [() => file.schema(), () => file.rows(), () => file.trace(), () => other.diff(file)])
      expect(await failureOf(call())).toMatchObject({ kind: "misuse", code: "closed" });
    expect(await other.rows().toArray()).toHaveLength(4);
  });
});

test.for([1, 2])("progress never falls or passes its total, with %i jobs", async (jobs) => {
  const reports: Progress[] = [];
  const check = (await opened(large, { jobs, onProgress: (progress) => reports.push(progress) })).check();
  expect(await check.toArray()).toEqual([]);
  expect(check.summary.coverage.decoded_chunks).toBe(24);
  expect(reports).not.toEqual([]);
  for (const [index, { what, done, total }] of reports.entries()) {
    expect(done).toBeLessThanOrEqual(total);
    if (reports[index - 1]?.what === what) expect(done).toBeGreaterThanOrEqual(reports[index - 1]!.done);
  }
});

describe("workers that read a path themselves", () => {
  test("tell the trace what they have read", async () => {
    const file = await opened(large, { jobs: 2 });
    await file.check().toArray();
    const pages = await (await opened(large)).pages().toArray();
    const { requests } = await file.trace();
    const isRead = (offset: number) => requests.some(({ start, end }) => start <= offset && offset < end);
    expect(pages.filter(({ body_start }) => !isRead(body_start))).toEqual([]);
  });

  test("notice that the file has changed", async () => {
    const copy = join(scratch, "shortened.parquet");
    copyFileSync(large, copy);
    const file = await opened(copy, { jobs: 2 });
    truncateSync(copy, Math.floor(file.source.size / 2));
    expect(await failureOf(file.check())).toMatchObject({ kind: "source", code: "changed" });
  });
});

describe("damage", () => {
  /** Spoils the header of a column's first page in a row group. */
  async function spoiled(path: string, rowGroup: number) {
    const pages = await (await opened(path)).pages().toArray();
    const page = pages.find(({ row_group }) => row_group === rowGroup)!;
    return { page, blob: new Blob([readFileSync(path).fill(0xff, page.start, page.body_start)]) };
  }

  test("rejects before any spoiled row, and with onFault costs only its cells", async () => {
    const { rows, row_groups, columns } = groups.manifest;
    const { page, blob } = await spoiled(groups.path, 1);
    const file = await opened(blob);
    const seen: unknown[] = [];
    const error = await failureOf(
      (async () => {
        for await (const row of file.rows()) seen.push(row);
      })(),
    );
    expect(error).toMatchObject({ name: "UnderlayError", kind: "damaged", code: "bad-page-header" });
    expect(error.path).toMatch(/^row_group\/1\/column\/0\//);
    expect(error.span?.start).toBe(page.start);
    expect(withoutBigints(seen)).toEqual(rows.slice(0, seen.length));

    const faults: Fault[] = [];
    const read = withoutBigints(await file.rows({ onFault: (fault) => faults.push(fault) }).toArray()) as object[];
    expect(faults).toContainEqual(error.fault);
    expect(rows).toMatchObject(read);
    expect(read[row_groups[0]!.num_rows]).not.toHaveProperty(columns[0]!.path);
  });

  test("rejects before any spoiled row with workers too", async () => {
    const file = await opened((await spoiled(large, 1)).blob, { jobs: 2 });
    let next = 0n;
    const read = async () => {
      for await (const rows of file.rows().batches()) expect(rows.every(({ id }) => id === next++)).toBe(true);
    };
    expect(await failureOf(read())).toMatchObject({ kind: "damaged" });
    expect(next).toBeGreaterThan(0n);
  });

  test("a file that is not Parquet opens, can be checked, and has no rows", async () => {
    const file = await opened(new Blob(["id,name\n1,one\n2,two\n"]));
    expect(await failureOf(file.rows())).toMatchObject({ kind: "damaged", code: file.overview.fault?.code });
    expect(await file.check().toArray()).toMatchObject([{ severity: "error" }]);
  });

  test("check does not pass a file that it could not read", async () => {
    const file = await opened(fixture("cases/encrypted-plaintext-footer").path);
    const { fault } = await failureOf(file.check());
    expect(fault.kind).toBe("unsupported");
    const onFault = vi.fn();
    await file.check({ onFault }).toArray();
    expect(onFault).toHaveBeenCalledWith(fault);
  });
});

describe("errors", () => {
  const reading = (read: () => unknown) => open({ size: 100, read } as Input);

  test.for<[string, string, () => Promise<unknown>]>([
    ["source", "missing", () => open(join(scratch, "absent.parquet"))],
    ["source", "folder", () => open(scratch)],
    ["source", "unreadable", () => reading(() => Promise.reject(new Error("no disk")))],
    ["source", "short", () => reading(() => new Uint8Array(1))],
    ["source", "short", () => reading(() => "text")],
    ["misuse", "bad-address", () => open("")],
  ])("%s, %s", async ([kind, code, call]) => {
    expect(await failureOf(call())).toMatchObject({ kind, code, path: null, span: null });
  });

  test("an unsupported codec names its bytes", async () => {
    const { kind, path, span } = await failureOf((await opened(fixture("cases/codec-lzo").path)).rows());
    expect([kind, path]).toEqual(["unsupported", expect.stringMatching(/^row_group\/0\/column\//)]);
    expect(span!.end).toBeGreaterThan(span!.start);
  });

  test("a mistake in a condition names its text", async () => {
    const error = await failureOf((await opened(tiny.path)).rows({ where: "order_id = 1 AND contry = 'NZ'" }));
    expect(error).toMatchObject({ kind: "misuse", span: { start: 17, end: 23 } });
    expect(error.message).toContain("country");
  });

  const circular: Record<string, unknown> = {};
  circular.where = circular;
  const wrongForAll: [unknown, RegExp][] = [
    [null, /object/],
    ["id = 1", /object/],
    [[], /object/],
    [new AbortController().signal, /object/],
    [{ misspelt: 1 }, /misspelt/],
    [{ onProgres() {} }, /onProgres/],
    [{ onProgress: 1 }, /onProgress/],
    [{ onFault: null }, /onFault/],
    [{ signal: new AbortController() }, /signal/],
  ];
  const wrongCounts = [Number.NaN, Infinity, -1, 1.5, 2 ** 53, 2n ** 64n, "1", true, [1], () => 1, Symbol()];

  async function expectRefused(call: (options: never) => unknown, cases: [unknown, RegExp][]) {
    for (const [index, [options, named]] of cases.entries()) {
      const { kind, message } = await failureOf(call(options as never)).catch(() => ({
        kind: "",
        message: "accepted",
      }));
      expect.soft([kind, message], `case ${index} of ${call}`).toEqual(["misuse", expect.stringMatching(named)]);
    }
  }
  const each = (name: string, values: unknown[], others = {}) =>
    values.map((value): [unknown, RegExp] => [{ ...others, [name]: value }, new RegExp(name)]);

  test("every method refuses options that it does not know", async () => {
    const file = await opened(tiny.path);
    const methods = ["schema", "tree", "pages", "rows", "scan", "check", "recover", "sizes", "advise", "calibrate"];
    for (const name of methods) await expectRefused((options) => file[name as "rows"](options), wrongForAll);
    await expectRefused((options) => file.diff(file, options), wrongForAll);
    await expectRefused((options) => file.call("metadata", {}, options), wrongForAll);
    await expectRefused((options) => open(tiny.path, options), wrongForAll);
  });

  test("a parameter of the wrong type or out of range is refused by name", async () => {
    const file = await opened(tiny.path);
    await expectRefused(
      (options) => file.rows(options),
      [
        ...each("limit", wrongCounts),
        ...each("offset", wrongCounts),
        ...each("where", [1, {}]),
        ...each("columns", [1, [1]]),
        [{ columns: ["contry"] }, /contry/],
        [{ columns: ["order_id,country"] }, /one name/],
        [{ prune: "everything" }, /prune/],
        [circular, /itself/],
      ],
    );
    await expectRefused(
      (options) => file.locate(options),
      each("row", [...wrongCounts, undefined, 4], { column: "country" }),
    );
    await expectRefused(
      (options) => file.at(options),
      [...each("offsets", [undefined, 1, [-1], [0.5]]), [{ offsets: [Number.NaN] }, /NaN/]],
    );
    await expectRefused((options) => file.tree(options), each("depth", [-1, 0.5, "deep"]));
    await expectRefused((options) => file.sizes(options), each("depth", [1, "deep"]));
    await expectRefused(
      (options) => file.scan(options),
      [...each("connections", [0, -1, 0.5]), ...each("run", ["yes"]), ...each("from", [1])],
    );
    await expectRefused((options) => file.recover(options), each("like", [tiny.path]));
    await expectRefused((other) => file.diff(other), [[tiny.path, /open\(\)/]]);
    await expectRefused((offset) => file.setEdits([{ offset, value: 0 }]), [[tiny.manifest.size, /no byte/]]);
    await expectRefused((from) => file.trace(from), [[-1, /from/]]);
    await expectRefused((params) => file.call("chunks", params), [[undefined, /from|count|column/]]);
    await expectRefused((op) => file.call(op, {}), [["row", /row/]]);
  });

  test("open refuses what it cannot use", async () => {
    await expectRefused(
      (options) => open(tiny.path, options),
      [
        ...each("jobs", [...wrongCounts, 0, 65]),
        ...each("tail", [...wrongCounts, 7]),
        ...each("download", ["yes"]),
        ...each("keys", [null, "00", { footer: "00" }, { keys: { footer: 1n } }]),
      ],
    );
    const inputs = [undefined, null, 1, {}, new Uint8Array(8)].map((input): [unknown, RegExp] => [
      input,
      /takes a path/,
    ]);
    await expectRefused(open, [...inputs, ...each("size", [...wrongCounts, undefined], { read() {} })]);
  });
});

describe("a process prints nothing and exits by itself", () => {
  const ABANDON = "await file.rows()[Symbol.asyncIterator]().next();";

  async function run(source: string, code: string) {
    const program = `
      import { open } from ${JSON.stringify(pathToFileURL(libraryPath))};
      let workers = 0;
      process.on("worker", () => workers++);
      const file = await open(${JSON.stringify(source)}, { jobs: 2 });
      ${code}
      process.on("exit", () => console.log(workers));`;
    const child = spawn(process.execPath, ["--input-type=module", "--eval", program], { env: SEALED_ENVIRONMENT });
    onTestFinished(() => void child.kill());
    return outcomeOf(child);
  }

  test.for<[string, string, string, number]>([
    ["without close", tiny.path, "await file.check().toArray();", 0],
    ["after a failure", tiny.path, "await file.rows({ where: '(' }).toArray().catch(() => {});", 0],
    [
      "after many calls at once",
      tiny.path,
      "const { signal } = new AbortController(); await Promise.all(Array.from({ length: 50 }, () => file.rows({ signal }).toArray()));",
      0,
    ],
    ["with an iterator abandoned", groups.path, ABANDON, 0],
    ["after workers have finished", large, "await file.check().toArray();", 2],
    ["with workers abandoned", large, ABANDON, 2],
  ])("%s", async ([, source, code, workers]) => {
    expect(await run(source, code)).toEqual({ code: 0, stdout: `${workers}\n`, stderr: "" });
  });

  test("with workers abandoned on a URL", async () => {
    await using server = await RangeServer.start(large);
    expect(await run(server.url, ABANDON)).toEqual({ code: 0, stdout: "2\n", stderr: "" });
  });
});
