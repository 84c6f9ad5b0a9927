// One job by one JavaScript reader, in a process of its own, as a line of JSON: contender.ts READER JOB FILE RUNS
import { deepStrictEqual, fail } from "node:assert";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { Session } from "../../lib/engine/session.ts";
import { FileSource } from "../../lib/node/file-source.ts";
import type { Fault, Span, TreeNode } from "../../lib/protocol.ts";
import { loadEngine } from "../support/core.ts";

type Jobs = Record<string, (path: string) => unknown>;

/** The footer and the trailer, so that no peer is charged for reading the rest. */
function readTail(path: string): Uint8Array<ArrayBuffer> {
  const file = openSync(path, "r");
  const last = (length: number) => {
    const bytes = new Uint8Array(length);
    readSync(file, bytes, 0, length, fstatSync(file).size - length);
    return bytes;
  };
  const tail = last(new DataView(last(8).buffer).getUint32(0, true) + 8);
  closeSync(file);
  return tail;
}

async function underlay(): Promise<Jobs> {
  const core = await loadEngine();
  const opened = (job: (call: Session["call"], footer: Span) => Promise<unknown>) => async (path: string) => {
    const session = new Session(core, FileSource.open(path));
    // A run that works around a fault has skipped work, so its time would flatter it.
    const onFault = (fault: Fault) => fail(`${path}: ${fault.message}`);
    const call: Session["call"] = (op, params, options) => session.call(op, params, { onFault, ...options });
    const { footer, fault } = await call("open", {});
    if (fault) onFault(fault);
    const result = await job(call, footer ?? fail(`${path} has no footer`));
    session.close();
    return result;
  };
  return {
    footer: opened(async (call, { start, end }) => {
      const found: TreeNode[] = [];
      const offsets = [Math.floor((start + end) / 2)];
      await call("at", { offsets }, { onLines: (lines) => found.push(...lines.flatMap((line) => line.nodes)) });
      const leaf = found.at(-1)?.path ?? "";
      await call("explain", { path: leaf });
      // An offset is the dearest kind of byte: its explanation names the page that it points at.
      const chunk = leaf.split("/").slice(0, 5).join("/");
      await call("explain", { path: `${chunk}/meta_data/data_page_offset` });
      return { footer: end - start };
    }),
    decode: opened((call) => call("scan", { run: true })),
    checksum: opened((call) => call("scan", { run: true, checksum: true })),
    check: opened(async (call) => {
      const { errors, unread } = await call("check", {});
      deepStrictEqual({ errors, unread }, { errors: 0, unread: [] });
    }),
  };
}

async function parquetWasm(): Promise<Jobs> {
  const { readParquet, readSchema } = await import("parquet-wasm/node");
  return {
    footer: (path) => readSchema(readTail(path)).free(),
    decode: (path) => readParquet(readFileSync(path)).free(),
  };
}

async function hyparquet(): Promise<Jobs> {
  const { asyncBufferFromFile, parquetMetadata, parquetRead } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  return {
    footer: (path) => parquetMetadata(readTail(path).buffer),
    decode: async (path) => parquetRead({ file: await asyncBufferFromFile(path), compressors, onChunk() {} }),
  };
}

const [reader = "", job = "", path = "", runs = "1"] = process.argv.slice(2);
const readers: Record<string, () => Promise<Jobs>> = { underlay, "parquet-wasm": parquetWasm, hyparquet };
const run = (await readers[reader]?.())?.[job];
if (!run) throw new Error(`${reader} has no job ${job}`);

const idleBytes = process.memoryUsage.rss();
let milliseconds = Number.POSITIVE_INFINITY;
let peakBytes = 0;
let result: unknown;
for (let left = Number(runs); left > 0; left--) {
  const began = performance.now();
  result = await run(path);
  milliseconds = Math.min(milliseconds, performance.now() - began);
  peakBytes ||= process.resourceUsage().maxRSS * 1024;
}
console.log(
  JSON.stringify({ ...(reader === "underlay" ? (result as object) : {}), milliseconds, idleBytes, peakBytes }),
);
