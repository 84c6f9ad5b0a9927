// What each part of a divided check costs, on a stand-in for S3 whose tables are any number of copies of one file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { formatBytes, formatCount } from "../../lib/units.ts";
import { type Handler, startStandIn } from "../remote/stand-ins.ts";
import { commandPath } from "../support/paths.ts";
import { output } from "./measure.ts";

const TABLE = "s3://bucket/table";
const CHECKPOINT = `_delta_log/${"0".repeat(20)}.checkpoint.parquet`;
const PAGE = 1000;

const keyOf = (n: number) => `shard=${Math.floor(n / 1000)}/part-${`${n}`.padStart(36, "0")}.parquet`;
const firstKeys = (count: number) => Array.from({ length: count }, (_, n) => keyOf(n));

function bucketOf(count: number, data: Buffer, checkpoint: Buffer | undefined): Handler {
  const log = checkpoint ? [CHECKPOINT] : [];
  const keys = [...log, ...firstKeys(count)];
  const bytesOf = (key: string) => (key.endsWith(CHECKPOINT) ? checkpoint! : data);
  return ({ pathname, searchParams }, { range }) => {
    if (searchParams.has("list-type")) {
      const prefix = searchParams.get("prefix")!.slice("table/".length);
      const below = prefix ? log.filter((key) => key.startsWith(prefix)) : keys;
      const start = Number(searchParams.get("continuation-token"));
      const entries = below
        .slice(start, start + PAGE)
        .map((key) => `<Contents><Key>table/${key}</Key><Size>${bytesOf(key).length}</Size></Contents>`);
      const more = `<IsTruncated>${start + PAGE < below.length}</IsTruncated><NextContinuationToken>${start + PAGE}</NextContinuationToken>`;
      return { body: `<ListBucketResult>${entries.join("")}${more}</ListBucketResult>` };
    }
    if (!pathname.endsWith(".parquet")) return { status: 404 };
    const bytes = bytesOf(pathname);
    const [, from, to] = /(\d*)-(\d*)/.exec(range ?? "0-")!;
    const start = from ? Number(from) : Math.max(0, bytes.length - Number(to));
    const end = from && to ? Math.min(Number(to) + 1, bytes.length) : bytes.length;
    const headers = {
      "content-range": `bytes ${start}-${end - 1}/${bytes.length}`,
      "content-length": `${end - start}`,
    };
    return { status: 206, headers, body: bytes.subarray(start, end) };
  };
}

/** The command's own processor time, which leaves out the stand-in's and that of a shared machine's other users. */
async function cost(node: string, bucket: Handler, args: string[], sources: string[]): Promise<string[]> {
  using store = await startStandIn(bucket);
  const report = `import { writeSync } from "node:fs"; import { isMainThread } from "node:worker_threads";
    if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;
  const imports = [
    `data:text/javascript,${encodeURIComponent(report)}`,
    import.meta.resolve("../support/loopback-only.mjs"),
  ];
  const child = spawn(node, [...imports.map((url) => `--import=${url}`), commandPath, ...args, "--json", TABLE], {
    stdio: ["pipe", "ignore", "inherit", "pipe"],
    env: {
      AWS_ENDPOINT_URL: store.origin,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: "dummy",
      AWS_SECRET_ACCESS_KEY: "dummy",
      AWS_EC2_METADATA_DISABLED: "true",
    },
  });
  child.stdin!.end(sources.map((key) => `${TABLE}/${key}\n`).join(""));
  const [usage, [code]] = await Promise.all([text(child.stdio[3] as NodeJS.ReadableStream), once(child, "close")]);
  if (code !== 0) throw new Error(`underlay ${args.join(" ")} exited with ${code}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(usage);
  return [((userCPUTime + systemCPUTime) / 1e6).toFixed(1), formatBytes(maxRSS * 1024), formatCount(store.log.length)];
}

export async function* tableCosts(node: string, workload: (name: string) => string): AsyncGenerator<string[]> {
  const [small, large] = [workload("orders-small"), workload("orders-zstd")];
  for (const layout of ["Folder", "Delta"]) {
    // A folder's `--across` reads every footer, so it is measured on fewer files.
    const runs: [file: string, files: number, checked: number | "across"][] = [
      [small, 1_000_000, 1],
      [small, layout === "Folder" ? 5000 : 1_000_000, "across"],
      [small, 2000, 2000],
      [large, 4, 4],
    ];
    for (const [file, files, checked] of runs) {
      const checkpoint = `${file}.checkpoint`;
      if (layout === "Delta")
        output("python", [
          "-B",
          "-m",
          "tests.support.run_module",
          "tests.bench.delta_checkpoint",
          file,
          `${files}`,
          checkpoint,
        ]);
      const data = readFileSync(file);
      const bucket = bucketOf(files, data, layout === "Delta" ? readFileSync(checkpoint) : undefined);
      const part = checked === "across" ? ["--across"] : ["--only", "-"];
      const sources = checked === "across" ? [] : firstKeys(checked);
      const what = checked === "across" ? "`--across`" : `\`--only\` ${formatCount(checked)}`;
      const shape = `${formatCount(files)} × \`${basename(file, ".parquet")}\` (${formatBytes(data.length)})`;
      yield [`${layout}, ${what}`, shape, ...(await cost(node, bucket, ["check", "--jobs", "1", ...part], sources))];
    }
  }
}
