import { UnderlayError } from "../error.ts";
import type { ScanParams } from "../protocol.ts";
import type { Reading } from "../table/reading.ts";
import type { Footers } from "../table/schemas.ts";
import { select } from "../table/selection.ts";
import type { LiveFile } from "../table/snapshot.ts";
import { plural } from "../units.ts";
import { CONNECTIONS } from "./diagnoses.ts";
import { type Attributed, attribute, queryIn, traceFrom } from "./explain.ts";
import type { RecordedRequest, Recording } from "./format.ts";
import type { ComparedPlan, RecordedTrace, TraceParams } from "./results.ts";
import { BY_SIZE_ALONE, differenceFrom, fingerprint, otherSource } from "./trace-file.ts";

const LOG_FILE = /(^|\/)(_delta_log|metadata)\//;

/** A HAR file's paths are whole addresses, so any ending of one may be the table's path. */
function findLive(byPath: Map<string, LiveFile>, path: string, isAddress: boolean): LiveFile | undefined {
  const parts = path.split("/");
  const endings = isAddress ? parts.map((_, from) => parts.slice(from).join("/")) : [path];
  return endings.map((ending) => byPath.get(ending)).find(Boolean);
}

export async function traceTable(
  reading: Reading,
  footers: Footers,
  recording: Recording,
  params: TraceParams,
  plan: (params: ScanParams) => Promise<Omit<ComparedPlan, "preset">>,
): Promise<RecordedTrace> {
  const { name, files, definition } = reading.context.snapshot;
  const query = queryIn(params);
  if (!recording.table) throw otherSource(`is of the one file ${recording.files[0]?.path}, and ${name} is a table`);
  const requestsOf = recording.files.map((): RecordedRequest[] => []);
  for (const request of recording.requests) requestsOf[request.file ?? -1]?.push(request);

  const byPath = new Map(files.map((live) => [live.path, live]));
  const indexOf = new Map<LiveFile, number>();
  const paths = new Map<number, string>();
  for (const [index, { path }] of recording.files.entries()) {
    const live = findLive(byPath, path, recording.har === true);
    const isLog = definition.format !== "folder" && LOG_FILE.test(path);
    if (live && indexOf.has(live)) throw otherSource(`has several files that ${live.source} could be`);
    if (live) indexOf.set(live, index);
    if (live || isLog) paths.set(index, live?.path ?? path);
    else if (!recording.har && requestsOf[index]?.some(({ bytes }) => bytes > 0))
      throw otherSource(`is of another table or version: it reads ${path}, which is not a live file of ${name}`);
  }
  if (recording.har && indexOf.size === 0) throw otherSource(`has no request for a file of ${name}`);

  const requests = recording.requests.filter(({ file }) => file === null || paths.has(file));
  const attributed: Attributed = { requests, ranges: new Map(), paths, notes: [] };
  const others = recording.requests.length - requests.length;
  if (others > 0) attributed.notes.push(`Left out: ${plural(others, "request")} that did not concern this table.`);
  const binding = query && (await select(reading, footers, query)).binding;
  await reading.confirmFooters([...indexOf.keys()]);
  const outcomes = reading.each([...indexOf.keys()], { what: "Naming requests" }, async (file, live) => {
    const index = indexOf.get(live) ?? 0;
    const [recorded, options] = [recording.files[index], reading.handlersFor(live)];
    const difference = recorded && differenceFrom(file, await fingerprint(file, options), recorded);
    if (difference) throw otherSource(difference);
    if (!recorded?.tail_sha256 && !attributed.notes.includes(BY_SIZE_ALONE)) attributed.notes.push(BY_SIZE_ALONE);
    const own = query && { ...query, in_table: binding?.of(live) };
    await attribute(file, requestsOf[index] ?? [], own, options, attributed.ranges);
  });
  // Without one of its files the split would not add up.
  for await (const outcome of outcomes) if ("fault" in outcome) throw new UnderlayError(outcome.fault);
  // The search gives each file as few connections as serve it alone, and here all files share them.
  const connections = ({ preset }: ScanParams) => (preset === "best" ? CONNECTIONS : undefined);
  return traceFrom(recording, attributed, params, (scan) => plan({ ...scan, connections: connections(scan) }));
}
