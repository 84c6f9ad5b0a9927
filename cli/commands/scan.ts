import type { ParquetFile, Preset, ScanParams } from "../../lib/node/index.ts";
import { failure, formatBytes, formatDuration, NETWORKS, open } from "../../lib/node/index.ts";
import { withFile } from "../file.ts";
import {
  CONDITION_HELP,
  columnsOption,
  defineCommand,
  jobsOption,
  parseChoice,
  parseCount,
  TABLE_HELP,
  whereOption,
  withTableOptions,
} from "../options.ts";
import { fileOrTable, type SourceOptions } from "../source.ts";
import { print, write } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, safeJson } from "../terminal/text.ts";
import { type Scanned, scanForText } from "./scanned.ts";

interface ScanOptions extends SourceOptions, Omit<ScanParams, `${string}_${string}` | "columns"> {
  columns?: string;
  footerOnly?: boolean;
  bloomBlocks?: boolean;
  conditionFirst?: boolean;
  network?: string;
  latencyUs?: number;
  calibrate?: boolean;
  compare?: boolean;
}

/** Planning reads metadata only, so it begins with the trailer alone. */
const PLANNING = { opening: { tail: 8 } };
const REQUESTS_SHOWN = 60;

function paramsOf(options: ScanOptions): ScanParams {
  const { columns, where, preset, size, tail, gap, connections, prune, run, checksum } = options;
  const network = NETWORKS.find(({ name }) => name === options.network);
  for (const flag of ["conditionFirst", "checksum"] as const) {
    if (!options[flag] || run) continue;
    const name = flag === "checksum" ? "--checksum" : "--condition-first";
    throw failure("misuse", "needs-run", `${name} depends on the data, so it needs --run.`);
  }
  return {
    ...{ columns, where, preset, size, tail, gap, connections, prune, run, checksum },
    footer_only: options.footerOnly,
    bloom_blocks: options.bloomBlocks,
    condition_first: options.conditionFirst,
    latency_us: options.latencyUs ?? network?.latency_us,
    bandwidth: options.bandwidth ?? network?.bandwidth,
  };
}

async function calibrated(source: string, options: ScanOptions): Promise<ScanParams> {
  const found = await withFile(source, { ...options, ...PLANNING }, (file) => file.calibrate());
  const speed = found.bandwidth_measured
    ? ` and ${formatBytes(found.bandwidth)} a second`
    : ". The file is too small to measure the bandwidth";
  note(`Measured a latency of ${formatDuration(found.latency_us)}${speed}.`);
  const measured = found.bandwidth_measured ? { bandwidth: options.bandwidth ?? found.bandwidth } : {};
  return { latency_us: options.latencyUs ?? found.latency_us, ...measured };
}

/** Prints one JSON line, passing the requests on as they come, since there may be a million. */
async function scanToJson(file: ParquetFile, params: ScanParams): Promise<void> {
  let before = `{"preset":${JSON.stringify(params.preset ?? null)},"requests":[`;
  const onBulk = (bytes: Uint8Array) => {
    const lines = new TextDecoder().decode(bytes).trimEnd();
    const text = before + lines.replaceAll("\n", ",");
    before = ",";
    return write(text);
  };
  const result = await file.call("scan", { ...params, requests: "lines" }, { onBulk });
  const measured = params.run ? await file.trace() : undefined;
  await write(`],${safeJson(JSON.stringify({ ...result, measured })).slice(1)}\n`);
}

async function scanAll(source: string, options: ScanOptions, scans: ScanParams[]): Promise<Scanned[]> {
  const results: Scanned[] = [];
  const scan = async (file: ParquetFile, params: ScanParams) => {
    if (options.json) await scanToJson(file, params);
    else results.push(await scanForText(file, params, REQUESTS_SHOWN));
  };
  if (!options.run) {
    await withFile(source, { ...options, ...PLANNING }, async (file) => {
      for (const params of scans) await scan(file, params);
    });
    return results;
  }
  // Each run opens the source afresh, in its strategy's own way, so that the log holds every byte that it cost.
  for (const strategy of scans)
    await withFile(source, { ...options, opening: { strategy } }, (file) => scan(file, strategy));
  return results;
}

async function comparedPresets({ where }: ScanParams, { compare }: ScanOptions): Promise<Preset[]> {
  const otherSequence = where?.trim() ? "layout" : "query";
  const presets: Preset[] = compare ? (await (await open(new Blob())).call("presets", {})).presets : [];
  return presets.filter(({ family }) => family !== otherSequence);
}

async function scanFile(source: string, options: ScanOptions): Promise<void> {
  const params = { ...paramsOf(options), ...(options.calibrate && (await calibrated(source, options))) };
  const compared = await comparedPresets(params, options);
  const scans: ScanParams[] = options.compare
    ? compared.map(({ name }) => ({ ...params, preset: name, explain: "step" }))
    : [{ ...params, explain: "pruning" }];
  const results = await scanAll(source, options, scans);
  if (options.json) return;

  const { printComparison, printTimeline } = await import("./scan-text.ts");
  const prices = NETWORKS.find(({ name }) => name === options.network) ?? NETWORKS[0];
  if (options.compare) await printComparison(compared, results, prices);
  else for (const result of results) await printTimeline(result);
  if (params.where?.trim() && !options.compare) {
    await print("", paint("dim", "--compare tries other readers, and 'underlay advise' other layouts, on this query."));
  }
}

async function main(source: string, options: ScanOptions): Promise<void> {
  const params = paramsOf(options);
  // Mistakes in the options are refused before anything is read.
  await (await open(new Blob())).call("first_read", params);
  await fileOrTable(
    source,
    options,
    (own) => scanFile(source, own),
    async (table) => {
      const largest = async () =>
        (await table.files({ footers: false }).toArray()).reduce((a, b) => (b.size > a.size ? b : a)).source;
      const network = options.calibrate && table.overview.files > 0 && (await calibrated(await largest(), options));
      const { scanTable } = await import("../table/scan.ts");
      await scanTable(table, { ...params, ...network }, await comparedPresets(params, options), options.json);
    },
  );
}

export default withTableOptions(
  defineCommand("scan", {
    summary: "show the requests that a read takes, and how long",
    details:
      "It plans from metadata alone, on a simulated clock. Flags override a preset. Without one, the reader sends " +
      "HEAD, reads the trailer, and fetches each range in turn with all pruning on.",
    examples: [
      `scan orders.parquet --where "order_id = 431"`,
      "scan orders.parquet --columns order_id,amount_cents --size suffix --tail 64KiB --gap 1MiB --connections 8",
      `scan orders.parquet --where "country IN ('SE', 'NO')" --compare --network broadband`,
      `scan s3://bucket/orders.parquet --where "order_id = 431" --calibrate --preset best --run`,
    ],
  }),
)
  .argument("<source>", TABLE_HELP)
  .addOption(columnsOption("read only these columns, and the condition's"))
  .addOption(whereOption(CONDITION_HELP))
  .option("--footer-only", "stop once the footer is read")
  .option("--run", "also fetch and decode the planned bytes, count the matches and measure the real requests")
  .option("--checksum", "with --run, a checksum of each column's decoded values")
  .option("--compare", "a line for each preset, and what each achieves on this file")
  .addOption(jobsOption())
  .optionsGroup("Strategy:")
  .option("--preset <name>", "best, an engine's model such as pyarrow or duckdb, or another that --compare lists")
  .option("--size <how>", "learn the file's size by head, known or suffix")
  .option("--tail <bytes>", "the first read, from the file's end")
  .option("--gap <bytes>", "coalesce ranges at most this far apart, or none")
  .option("--connections <n>", "requests under way at once", parseCount)
  .option("--prune <by>", "all, none, or some of statistics,bloom,page-index")
  .option("--bloom-blocks", "fetch only the probed blocks of a Bloom filter")
  .option("--condition-first", "with --run, fetch the condition's columns, then only pages with matching rows")
  .optionsGroup("Network:")
  .option(
    "--network <name>",
    NETWORKS.map(({ name }) => name).join(", "),
    parseChoice(...NETWORKS.map(({ name }) => name)),
  )
  .option("--latency-us <n>", "the wait for each request, in microseconds (default: 20000)", parseCount)
  .option("--bandwidth <bytes>", "bytes a second on each connection; 0 is unlimited (default: 100MB)")
  .option("--calibrate", "measure the latency and bandwidth to SOURCE first, reading at most 3.3 MB")
  .action(main);
