// Advice on how a table is cut into files and partitions. It takes only their sizes.
import type { Advice, Estimate, WriterRemedies } from "../protocol.ts";
import { formatBytes, formatCount, formatDuration, formatPercent, plural } from "../units.ts";
import { totalSize } from "./reading.ts";
import { onLanes, requestTime, type SimulatedNetwork } from "./schedule.ts";
import type { LiveFile, Snapshot } from "./snapshot.ts";

/** Spark's default for the bytes that one task reads. */
const TARGET_BYTES = 128 * 2 ** 20;
const NETWORK: SimulatedNetwork = { connections: 16, latency_us: 20_000, bandwidth: 100_000_000 };
const MODEL = `a read of every file, each by one request for its footer and one for its data, on ${NETWORK.connections} connections of ${formatDuration(NETWORK.latency_us)} and ${formatBytes(NETWORK.bandwidth)}/s`;
/** A change is advised if it leaves at most this share of the requests, or of the time. */
const WORTHWHILE_SHARE = 0.5;
/** Fewer are no burden, however small they are. */
const FEWEST_FILES = 8;
/** How many times the median a partition must be to count as skewed. */
const SKEW = 5;

const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);
const median = (sizes: number[]) => sizes.toSorted((a, b) => a - b)[sizes.length >> 1] ?? 0;
const inPieces = (bytes: number, count: number) => new Array<number>(count).fill(Math.round(bytes / count));
const fewestFiles = (bytes: number) => Math.max(1, Math.ceil(bytes / TARGET_BYTES));

/** With `canSplit` a reader divides a file among idle connections, as it can by row group. */
function costOf(sizes: number[], canSplit: boolean): { requests: number; elapsed_us: number } {
  const piece = canSplit ? Math.max(sum(sizes) / NETWORK.connections, 2 ** 20) : Infinity;
  const pieces = sizes.flatMap((size) => inPieces(size, Math.max(1, Math.round(size / piece))));
  const footers = onLanes(inPieces(sizes.length * NETWORK.latency_us, sizes.length), NETWORK.connections);
  const durations = pieces.map((size) => requestTime(size, NETWORK));
  return { requests: sizes.length + pieces.length, elapsed_us: onLanes(durations, NETWORK.connections, footers) };
}

function estimatesOf(before: number[], after: number[], canSplit = true): Estimate[] {
  const [a, b] = [costOf(before, canSplit), costOf(after, canSplit)];
  return (["requests", "elapsed_us"] as const)
    .map((measure) => ({ measure, before: a[measure], after: b[measure] }))
    .filter((estimate) => estimate.before !== estimate.after);
}

function isWorthwhile(estimates: Estimate[], measure: Estimate["measure"]): boolean {
  return estimates.some((each) => each.measure === measure && each.after <= WORTHWHILE_SHARE * each.before);
}

function remedies({ definition }: Snapshot, how: string): WriterRemedies {
  const inPlace = { delta: "OPTIMIZE", iceberg: "rewrite_data_files", folder: "" }[definition.format];
  const note = inPlace ? `Change the table only through its log, as ${inPlace} does. ${how}` : how;
  const remedy = { option: null, note };
  return { pyarrow: remedy, duckdb: remedy, polars: remedy, spark: remedy };
}

export function adviseOnLayout(snapshot: Snapshot): Advice[] {
  const { files, partitionedBy } = snapshot;
  if (files.length < FEWEST_FILES) return [];
  const partitions = new Map<string, LiveFile[]>();
  for (const live of files) {
    const key = JSON.stringify(live.partition.map(({ name, value }) => [name, value]));
    partitions
      .set(key, partitions.get(key) ?? [])
      .get(key)
      ?.push(live);
  }
  const groups = [...partitions.values()];
  const sizes = files.map(({ size }) => size);
  const partitionSizes = groups.map(totalSize);
  const total = sum(sizes);
  const advice: Advice[] = [];
  const add = (code: string, title: string, message: string, how: string, facts: string[], estimates: Estimate[]) => {
    const columns = code === "small-files" || code === "skewed-files" ? [] : partitionedBy;
    const evidence = facts.map((text) => ({ text, path: "" }));
    const model = estimates.length > 0 ? MODEL + (code === "skewed-files" ? ", with no file divided" : "") : null;
    const writers = remedies(snapshot, how);
    advice.push({ code, message, column: columns[0] ?? null, columns, title, evidence, estimates, model, writers });
  };

  const compacted = partitionSizes.flatMap((bytes, at) =>
    inPieces(bytes, Math.min(fewestFiles(bytes), groups[at]?.length ?? 1)),
  );
  const compaction = estimatesOf(sizes, compacted);
  if (isWorthwhile(compaction, "requests") && compaction.every(({ before, after }) => after <= before)) {
    const within = groups.length > 1 ? " within each partition" : "";
    add(
      "small-files",
      "Compact the small files",
      `Each file costs requests of its own, however little it holds. Merged${within} into files of up to ${formatBytes(TARGET_BYTES)}, ${plural(files.length, "file")} become ${formatCount(compacted.length)}.`,
      `Write each partition's rows together, in files of about ${formatBytes(TARGET_BYTES)}.`,
      [`the median file is ${formatBytes(median(sizes))}, and all are ${formatBytes(total)}`],
      compaction,
    );
  }

  const merging = estimatesOf(compacted, inPieces(total, fewestFiles(total)));
  if (groups.length >= FEWEST_FILES && median(partitionSizes) < TARGET_BYTES / 8 && isWorthwhile(merging, "requests")) {
    add(
      "over-partitioned",
      "Partition more coarsely, or not at all",
      `Even with one file in each of its ${plural(groups.length, "partition")}, the table would have small files; ${plural(fewestFiles(total), "file")} would hold it. The price is that a query for one partition must then rely on row-group statistics, so keep the rows sorted by ${partitionedBy.join(", ")}.`,
      `Partition by a coarser key, or sort by ${partitionedBy.join(", ")} in place of partitioning.`,
      [`the median partition is ${formatBytes(median(partitionSizes))}`],
      merging,
    );
  }

  const largest = files.reduce((a, b) => (b.size > a.size ? b : a));
  const evening = estimatesOf(sizes, inPieces(total, files.length), false);
  const isSkewed = largest.size > SKEW * median(sizes) && largest.size > total / 4;
  if (isSkewed && evening.some(({ before, after }) => after < before)) {
    add(
      "skewed-files",
      "Even out the files",
      `One file holds ${formatPercent(largest.size, total)} of the table, so a reader that gives each file to one task waits for it.`,
      "Limit the rows or the bytes of a file.",
      [`${largest.source} is ${formatBytes(largest.size)}, and the median file ${formatBytes(median(sizes))}`],
      evening,
    );
  }

  const heaviest = groups.reduce((a, b) => (totalSize(b) > totalSize(a) ? b : a));
  const [bytes, usual] = [totalSize(heaviest), median(partitionSizes)];
  if (groups.length > 2 && bytes > SKEW * usual && bytes > total / 4) {
    add(
      "skewed-partitions",
      "Divide the largest partition",
      `One of ${plural(groups.length, "partition")} holds ${formatPercent(bytes, total)} of the table, so pruning by ${partitionedBy.join(", ")} saves little for a query on it.`,
      "Add a second partition key, or sort within that partition by a column that queries filter on.",
      [`the partition of ${heaviest[0]?.source} is ${formatBytes(bytes)}, and the median one ${formatBytes(usual)}`],
      [{ measure: "read_bytes", before: bytes, after: Math.round(total / groups.length) }],
    );
    Object.assign(advice.at(-1) ?? {}, { model: "a read of that partition, against one of the mean size" });
  }
  return advice;
}
