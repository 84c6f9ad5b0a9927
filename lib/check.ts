// The core's check, with the notes that say what its properties mean for other readers.
import type { FileHandle } from "./engine/handle.ts";
import type { CallOptions } from "./engine/messages.ts";
import { badRequest } from "./options.ts";
import type { CheckParams, CheckSummary, Finding } from "./protocol.ts";
import { READER_NAMES, type Reader, type ReaderClaim } from "./readers/readers.ts";

export interface CheckOptions extends Omit<CheckParams, "properties"> {
  /** These readers must be able to read the file: what one refuses is an error, and what it misreads a warning. */
  for?: Reader[];
}

export interface ReaderFinding extends Finding {
  /** The readers that are known to refuse or misread the file for this reason. */
  readers?: ReaderClaim[];
  /** Set on what happened to the file on its way, which explains the other findings. */
  accident?: boolean;
}

/** @internal An error of the file's own, whoever reads it. */
export const isDamage = ({ severity, readers }: ReaderFinding) => severity === "error" && !readers;

/** @internal The notes' texts are long, so a page loads them only for a check. */
export const loadReaders = () => import("./readers/index.ts");

/** @internal Names as people type them, in a list or with commas between. */
export function readersNamed(typed: unknown = []): Reader[] {
  const names = [typed].flat().flatMap((each) => String(each).split(","));
  const given = names.filter((name) => name.trim() !== "");
  if (given.length === 0 && names.length > 0)
    throw badRequest(`No reader is named. Choose from ${READER_NAMES.join(", ")}.`);
  return given.map((name) => {
    const reader = READER_NAMES.find((known) => known === name.trim().toLowerCase());
    if (reader) return reader;
    throw badRequest(`Nothing is known of the reader '${name.trim()}'. Choose from ${READER_NAMES.join(", ")}.`);
  });
}

/** @internal The core's own findings go to the handlers as it finds them. The summary counts the notes too. */
export async function checkFile(
  file: FileHandle,
  { for: typed, ...params }: CheckOptions,
  options: CallOptions<Finding>,
): Promise<{ summary: CheckSummary; notes: ReaderFinding[] }> {
  const needed = readersNamed(typed);
  const summary = await file.call("check", { ...params, properties: true }, options);
  if (summary.properties.length === 0) return { summary, notes: [] };
  const { addNotes, arrowProperties } = await loadReaders();
  const arrow = summary.properties.find(({ name }) => name === "arrow-schema");
  if (arrow) summary.properties.push(...(await arrowProperties(file, arrow, options)));
  return { summary, notes: addNotes(summary, params.source, needed) };
}
