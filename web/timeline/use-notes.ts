import { useEffect } from "preact/compat";
import type { Window } from "../../lib/index.ts";
import { useCounter } from "../ui/use-counter.ts";
import { windowAround } from "../ui/use-window.ts";
import type { Timeline } from "./timeline.ts";

const BLOCK = 128;

/** Loads the notes of some requests into their timeline. The number that it returns changes when they have come. */
export function useNotes(timeline: Timeline | undefined, window: Window | null): number {
  const [version, bump] = useCounter();
  const { from, count } = window ? windowAround(window, BLOCK) : { from: 0, count: 0 };
  useEffect(() => {
    if (!timeline) return;
    let first = from;
    const end = Math.min(from + count, timeline.count);
    while (first < end && timeline.notes[first]) first++;
    if (first >= end) return;
    const controller = new AbortController();
    // A failure leaves the bars without words; whatever caused it is reported by the view's own query.
    timeline.loadNotes(first, end - first, controller.signal).then(bump, () => {});
    return () => controller.abort();
  }, [timeline, from, count, bump]);
  return version;
}
