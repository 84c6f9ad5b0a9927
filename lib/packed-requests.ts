// A trace's requests as an array of doubles, since a plan may have a million.
import type { Phase, Span } from "./protocol.ts";

/** The order of one request's numbers. `phase` is an index into PHASES; HEAD has no bytes. */
const PACKED = ["start", "end", "start_us", "end_us", "needed", "phase", "round", "connection"] as const;
export const PHASES = ["footer", "index", "data", "listing"] as const satisfies Phase[];

/** How many numbers stand for one request, and the place of each among them. */
export const STRIDE = PACKED.length;
export const FIELD = Object.fromEntries(PACKED.map((name, index) => [name, index])) as Record<
  (typeof PACKED)[number],
  number
>;

/** What takes a pass over every request. A plan may have a million, so the worker makes that pass. */
export interface Outline {
  lanes: number;
  /** What is fetched, in order and without overlaps. */
  spans: Span[];
  /** When each block of `blockLength` requests has ended, so that a chart can tell those that fit in a pixel. */
  blockEndsUs: Float64Array;
  blockLength: number;
}

const REQUESTS_A_LANE_IN_BLOCK = 32;

function append(spans: Span[], start: number, end: number): void {
  const last = spans.at(-1);
  if (last && last.start <= start && start <= last.end) last.end = Math.max(last.end, end);
  else if (start < end) spans.push({ start, end });
}

export function outlineOf(fields: Float64Array): Outline {
  const count = fields.length / STRIDE;
  const field = (index: number, place: number) => fields[index * STRIDE + place] ?? 0;
  let lanes = 1;
  const asFetched: Span[] = [];
  for (let index = 0; index < count; index++) {
    lanes = Math.max(lanes, field(index, FIELD.connection) + 1);
    append(asFetched, field(index, FIELD.start), field(index, FIELD.end));
  }
  const spans: Span[] = [];
  for (const { start, end } of asFetched.sort((a, b) => a.start - b.start)) append(spans, start, end);

  const blockLength = REQUESTS_A_LANE_IN_BLOCK * lanes;
  const blockEndsUs = new Float64Array(Math.ceil(count / blockLength));
  for (let index = 0; index < count; index++) {
    const block = Math.floor(index / blockLength);
    blockEndsUs[block] = Math.max(blockEndsUs[block] ?? 0, field(index, FIELD.end_us));
  }
  return { lanes, spans, blockEndsUs, blockLength };
}
