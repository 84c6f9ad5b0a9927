import type { ReadOptions } from "../engine/messages.ts";
import { failure } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import { split } from "../options.ts";
import { readBytes } from "../recovered.ts";
import { formatCount, plural } from "../units.ts";
import { type Attributed, attribute, queryIn, traceFrom } from "./explain.ts";
import { fingerprintOf, fingerprintSpan, type RecordedFile, type Recording } from "./format.ts";
import type { RecordedTrace, TraceParams } from "./results.ts";

export const otherSource = (problem: string) => failure("misuse", "other-source", `The recording ${problem}.`);

export const BY_SIZE_ALONE =
  "The recording does not show which version of the file was read, so it was matched by its size alone.";

export async function fingerprint(file: ParquetFile, { signal }: ReadOptions): Promise<string> {
  return fingerprintOf((await readBytes(file, fingerprintSpan(file.source.size), { signal })).bytes);
}

/** Null if this is the file that was recorded. */
export function differenceFrom({ source }: ParquetFile, own: string, { path, size, tail_sha256 }: RecordedFile) {
  const other = `is of another file, or of another version of it: ${path}`;
  if (size !== source.size)
    return `${other} had ${formatCount(size)} bytes, and ${source.name} has ${formatCount(source.size)}`;
  return (tail_sha256 ?? own) === own ? null : `${other} had the size of ${source.name}, but ended in other bytes`;
}

/** How many parts two paths share, from their ends. */
function sharedEnding(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((path) => path.split(/[/\\]/).reverse());
  const differing = first.findIndex((part, at) => part !== second[at]);
  return differing < 0 ? first.length : differing;
}

/** Which of the recording's files this one is. */
async function findIn({ files, table }: Recording, file: ParquetFile, options: ReadOptions): Promise<RecordedFile> {
  const { name, size } = file.source;
  const own = await fingerprint(file, options);
  const likeness = ({ path }: RecordedFile) => sharedEnding(path, name.replace(/\?.*/s, ""));
  const ranked = files.toSorted((a, b) => likeness(b) - likeness(a));
  const [found, next] = ranked.filter((each) => differenceFrom(file, own, each) === null);
  if (found && next && likeness(found) === likeness(next))
    throw otherSource(`has several files that ${name} could be, such as ${found.path} and ${next.path}`);
  if (found) return found;
  const [nearest] = ranked;
  if (nearest && (!table || likeness(nearest) > 0)) throw otherSource(`${differenceFrom(file, own, nearest)}`);
  throw otherSource(`is of ${plural(files.length, "other file")}, and not of ${name} (${formatCount(size)} bytes)`);
}

export async function traceFile(
  file: ParquetFile,
  recording: Recording,
  given: TraceParams & ReadOptions,
): Promise<RecordedTrace> {
  const [params, options] = split<TraceParams>(given);
  const found = await findIn(recording, file, options);
  const index = recording.files.indexOf(found);
  const requests = recording.requests.filter((request) => !recording.table || request.file === index);
  const others = recording.requests.length - requests.length;
  const attributed: Attributed = { requests, ranges: new Map(), notes: [] };
  if (found.tail_sha256 === null) attributed.notes.push(BY_SIZE_ALONE);
  if (others > 0) attributed.notes.push(`Left out: ${plural(others, "request")} that did not concern this file.`);
  await attribute(file, requests, queryIn(params), options, attributed.ranges);
  // A model's warnings are about its count of matches, which is not shown.
  return traceFrom(recording, attributed, params, (scan) => file.call("scan", scan, { ...options, onWarning() {} }));
}
