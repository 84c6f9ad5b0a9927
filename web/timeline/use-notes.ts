import type { Window } from "../../lib/index.ts";
import { useWork } from "../state/queries.ts";
import type { Timeline } from "../state/timeline.ts";
import { windowAround } from "../ui/use-window.ts";

const BLOCK = 128;
let arrivals = 0;

/** Loads the notes of some requests into their timeline. The number that it returns changes when they have come. */
export function useNotes(timeline: Timeline | undefined, window: Window | null): number {
  const { from, count } = window ? windowAround(window, BLOCK) : { from: 0, count: 0 };
  const end = Math.min(from + count, timeline?.count ?? 0);
  let first = from;
  while (first < end && timeline?.notes[first]) first++;
  // A failure leaves the bars without words; whatever caused it is reported by the view's own query.
  const { data } = useWork(first < end ? ["notes", timeline?.id, first, end] : null, async ({ signal }) => {
    await timeline?.loadNotes(first, end - first, signal);
    return ++arrivals;
  });
  return data ?? 0;
}
