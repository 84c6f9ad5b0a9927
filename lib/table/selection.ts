// Which files a query has to read, by their partitions and the log.
import { failure, UnderlayError } from "../error.ts";
import type { JudgedEntry, TableQuery, TableQueryParams } from "../protocol.ts";
import { plural } from "../units.ts";
import { type Reading, totalSize } from "./reading.ts";
import type { FunnelStage } from "./results.ts";
import { Binding, type Footers, mergeSchemas } from "./schemas.ts";
import type { LiveFile } from "./snapshot.ts";

export type Query = Omit<TableQueryParams, "table"> & { prune?: string };

export interface Selection {
  binding: Binding;
  query: TableQuery;
  /** One for each of the table's files. */
  judged: JudgedEntry[];
  kept: LiveFile[];
}

const ENTRIES_AT_ONCE = 2000;

/** With `partial`, only the partition columns are known. */
export async function judge(
  reading: Reading,
  binding: Binding,
  { where, prune, column }: Query,
  { fields = [], partial = false }: { fields?: number[]; partial?: boolean },
): Promise<JudgedEntry[]> {
  const { files } = reading.context.snapshot;
  // Files of one partition that have no statistics are judged once.
  const keyOf = (live: LiveFile) => (live.statistics ? live : live.partition);
  const distinct = [...new Map(files.map((live) => [keyOf(live), live])).values()];
  const verdicts = new Map<object, JudgedEntry | undefined>();
  for (let from = 0; from < distinct.length; from += ENTRIES_AT_ONCE) {
    const batch = distinct.slice(from, from + ENTRIES_AT_ONCE);
    const entries = batch.map((live) => ({
      rows: live.rows,
      partition: binding.partitionOf(live),
      statistics: live.statistics?.(fields) ?? [],
    }));
    const judged = await reading.ask("judge_entries", { table: binding.table, where, prune, column, partial, entries });
    for (const [at, live] of batch.entries()) verdicts.set(keyOf(live), judged.entries[at]);
    reading.options.onProgress?.({ what: "Pruning files", done: from, total: distinct.length });
  }
  return files.map((live) => verdicts.get(keyOf(live)) as JudgedEntry);
}

async function selectIn(reading: Reading, binding: Binding, asked: Query): Promise<Selection> {
  const { columns, where, column } = asked;
  const query = await reading.ask("table_query", { table: binding.table, columns, where, column });
  const judged = await judge(reading, binding, asked, { fields: [...new Set(query.judged_fields)] });
  const kept = reading.context.snapshot.files.filter((_, at) => !judged[at]?.ruled_out_by);
  return { binding, query, judged, kept };
}

/**
 * A folder's columns are those of its files, so the footers of the files that partitions leave are read. The others
 * are read only while the query names a column that none has shown. `enough` can end the first reading early.
 */
export async function select(
  reading: Reading,
  footers: Footers,
  asked: Query,
  enough?: (read: LiveFile[]) => boolean,
): Promise<Selection> {
  const { snapshot } = reading.context;
  const { files, remote } = snapshot;
  if (snapshot.definition.format !== "folder") return selectIn(reading, new Binding(snapshot), asked);

  const byPartition = await judge(reading, new Binding(snapshot), { where: asked.where }, { partial: true });
  const candidates = files.filter((_, at) => !byPartition[at]?.ruled_out_by);
  const tried = new Set<LiveFile>();
  const failures: UnderlayError[] = [];
  const read = async (some: LiveFile[]) => {
    for (const live of some) tried.add(live);
    for (const fault of (await footers.read(reading, some, true)).values()) failures.push(new UnderlayError(fault));
  };
  const untried = (among: LiveFile[]) => among.filter((live) => !tried.has(live));
  const readMore = (among: LiveFile[]) => read(untried(among).slice(0, Math.max(1, 3 * tried.size)));

  if (enough) while (!enough([...tried]) && untried(candidates).length > 0) await readMore(candidates);
  // Files that store a partition column know its type better than its values do.
  else await read(candidates.length > 0 || remote ? candidates : files.slice(0, 1));

  for (;;) {
    const { table } = await mergeSchemas(reading, footers.usedBy([...tried]));
    try {
      const selection = await selectIn(reading, new Binding(snapshot, table), asked);
      if (enough || untried(selection.kept).length === 0) return selection;
      await read(untried(selection.kept));
    } catch (error) {
      if (!(error instanceof UnderlayError) || error.code !== "unknown-column") throw error;
      // With no schema at all, the query is not what is wrong.
      if (untried(files).length === 0) throw failures.length === files.length ? failures[0] : error;
      await readMore(files);
    }
  }
}

/** Throws unless the rows that these files store are the table's rows. */
export function requireKnownRows(reading: Reading, kept: LiveFile[]): void {
  const { refusal } = reading.context.snapshot;
  const rest = "Its files, schema, sizes and plans can still be shown.";
  if (refusal) throw failure("unsupported", "unsupported-feature", `${refusal} ${rest}`);
  const affected = kept.filter(({ deletes }) => deletes);
  if (affected.length === 0) return;
  const features = [...new Set(affected.map(({ deletes }) => deletes?.feature))].join(" and ");
  const which = `${plural(affected.length, "file")} that this would read, such as ${affected[0]?.source}`;
  throw failure(
    "unsupported",
    "unsupported-feature",
    `Underlay does not apply ${features}, and they remove rows from ${which}. ${rest}`,
  );
}

function sumIfKnown(counts: (number | null | undefined)[]): number | null {
  return counts.reduce<number | null>((sum, count) => (sum === null || count == null ? null : sum + count), 0);
}

/** The stages of the funnel that take no footer. */
export function firstStages({ context }: Reading, footers: Footers, judged: JudgedEntry[]): FunnelStage[] {
  const { files, partitionedBy, definition } = context.snapshot;
  const stageOf = (stage: FunnelStage["stage"], left: LiveFile[]): FunnelStage => ({
    stage,
    files: left.length,
    bytes: totalSize(left),
    row_groups: sumIfKnown(left.map((live) => footers.of(live)?.rowGroups)),
    rows: sumIfKnown(left.map((live) => footers.of(live)?.rows ?? live.rows)),
  });
  const inPartitions = files.filter((_, at) => judged[at]?.ruled_out_by !== "partition");
  const byLog = files.filter((_, at) => !judged[at]?.ruled_out_by);
  return [
    stageOf("table", files),
    ...(partitionedBy.length > 0 ? [stageOf("partitions", inPartitions)] : []),
    ...(definition.format === "folder" ? [] : [stageOf("log statistics", byLog)]),
  ];
}

/** A stage that files are added to as their footers are read. */
export function emptyStage(stage: FunnelStage["stage"]) {
  return { stage, files: 0, bytes: 0, row_groups: 0, rows: 0 } satisfies FunnelStage;
}

export function addToStage(
  stage: ReturnType<typeof emptyStage>,
  size: number,
  left: { row_groups: number; rows: number },
) {
  if (left.row_groups === 0) return;
  stage.files++;
  stage.bytes += size;
  stage.row_groups += left.row_groups;
  stage.rows += left.rows;
}
