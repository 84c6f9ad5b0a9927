import type { HostFault } from "../error.ts";
import type { FileFunnel, JudgedEntry } from "../protocol.ts";
import { safeJson } from "../safe-text.ts";
import type { Reading } from "./reading.ts";
import type { FileLine, FilesSummary } from "./results.ts";
import { Binding, type Footers } from "./schemas.ts";
import { addToStage, emptyStage, firstStages, judge, type Selection, select } from "./selection.ts";
import type { LiveFile } from "./snapshot.ts";

export interface FilesParams {
  /** An SQL condition. */
  where?: string;
  /** A column whose range in each file is wanted. */
  column?: string;
  /** With false no footer is read, so only partitions and the log rule files out. */
  footers?: boolean;
  /** Leave out the files that are ruled out. */
  kept?: boolean;
}

const LINES_AT_ONCE = 1000;

export async function listFiles(
  reading: Reading,
  footers: Footers,
  { where, column, footers: mayRead = true, kept: onlyKept }: FilesParams,
  write: (lines: string) => unknown,
): Promise<FilesSummary> {
  const { snapshot } = reading.context;
  const { files, remote, version, definition } = snapshot;
  const isFolder = definition.format === "folder";
  const hasCondition = Boolean(where?.trim());

  let selection: Selection | undefined;
  if (mayRead || !isFolder) selection = await select(reading, footers, { where, column });
  const isPartition = (name: string | undefined) => snapshot.partitionedBy.includes(name ?? "");
  const known = { where, column: isPartition(column) ? column : undefined };
  const judged = selection?.judged ?? (await judge(reading, new Binding(snapshot), known, { partial: true }));

  const funnels = new Map<LiveFile, FileFunnel>();
  const faults = new Map<LiveFile, HostFault>();
  const byFooters = emptyStage("footers");
  const fields = selection?.query.judged_fields.map((index) => selection.binding.table.fields[index]) ?? [];
  const needsBounds = mayRead && fields.some((field) => !field?.partition);
  if (selection && needsBounds) {
    const lacksRange = (at: number) =>
      column !== undefined && !judged[at]?.range && (!remote || !judged[at]?.ruled_out_by);
    const wanted = files.filter((_, at) => (hasCondition && !judged[at]?.ruled_out_by) || lacksRange(at));
    await reading.confirmFooters(wanted);
    const outcomes = reading.each(wanted, { what: "Judging footers" }, async (file, live) => {
      await footers.learn(file, live);
      const params = { where, column, in_table: selection.binding.of(live) };
      const funnel = await file.call("file_funnel", params, reading.handlersFor(live));
      // A damaged footer has lost row groups, which might have matched.
      if (file.overview.fault) faults.set(live, { ...file.overview.fault, source: live.source });
      return file.overview.fault ? undefined : funnel;
    });
    for await (const outcome of outcomes) {
      if ("fault" in outcome) faults.set(outcome.live, outcome.fault);
      else if (outcome.value) funnels.set(outcome.live, outcome.value);
    }
  }
  // A local footer costs little, so even a file that is ruled out gets its count of rows.
  const uncounted = files.filter(
    (live, at) => live.rows === null && !faults.has(live) && (!remote || !judged[at]?.ruled_out_by),
  );
  for (const [live, fault] of mayRead ? await footers.read(reading, uncounted) : []) faults.set(live, fault);

  let lines: string[] = [];
  for (const [at, live] of files.entries()) {
    const entry = judged[at] as JudgedEntry;
    const [footer, funnel, fault] = [footers.of(live), funnels.get(live), faults.get(live)];
    const why = entry.why ?? funnel?.why ?? null;
    const size = isFolder ? (footer?.size ?? live.size) : live.size;
    if (funnel && why === null) addToStage(byFooters, size, funnel.statistics);
    if (fault) await reading.report(fault);
    const line: Omit<FileLine, "partition"> = {
      source: live.source,
      path: live.path,
      version,
      size,
      rows: live.rows ?? footer?.rows ?? null,
      deleted_rows: live.deletes ? live.deletes.rows : 0,
      kept: why === null,
      why,
      ruled_out_by: entry.ruled_out_by ?? (why === null ? null : "footer"),
      schema: footer?.schema ?? null,
      range: column === undefined ? undefined : (entry.range ?? funnel?.range ?? null),
      fault,
    };
    if (line.kept || !onlyKept)
      lines.push(`${safeJson(JSON.stringify(line)).slice(0, -1)},"partition":${entry.partition}}\n`);
    if (lines.length < LINES_AT_ONCE && at + 1 < files.length) continue;
    if (lines.length > 0) await write(lines.join(""));
    lines = [];
  }
  return {
    funnel: [...firstStages(reading, footers, judged), ...(needsBounds && hasCondition ? [byFooters] : [])],
    accepted: column === undefined ? undefined : (selection?.query.accepted ?? null),
    unreadable: reading.unreadable,
  };
}
