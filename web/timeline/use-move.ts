import { useEffect, useRef, useState } from "preact/compat";
import { barOf } from "../state/timeline.ts";
import { type Box, boxOf, type Layout } from "./chart-layout.ts";
import type { Move } from "./draw-timeline.ts";

const DURATION_MS = 320;
const MAX_MOVING = 400;

/** Each new bar sets out from the old one that fetched the same bytes. */
function originsOf(before: Layout, after: Layout): (Box | undefined)[] | null {
  const [old, next] = [before.bands[0]?.timeline, after.bands[0]?.timeline];
  if (!old?.plan || !next?.plan || Math.max(old.count, next.count) > MAX_MOVING) return null;
  const oldBars = Array.from({ length: old.count }, (_, index) => barOf(old, index));
  return Array.from({ length: next.count }, (_, index) => {
    const { start, end } = barOf(next, index);
    const source = oldBars.findIndex((bar) => (bar.start < end && start < bar.end) || bar.end + end === 0);
    const box = source < 0 ? boxOf(after, { track: 0, index }) : boxOf(before, { track: 0, index: source });
    return box && source < 0 ? { ...box, width: 1 } : box;
  });
}

/** Moves the first track's bars when its timeline is replaced. */
export function useMove(layout: Layout): Move | null {
  const timeline = layout.bands[0]?.timeline;
  const drawn = useRef(layout);
  const [state, setState] = useState<{ timeline: typeof timeline; move: Move | null }>({ timeline, move: null });
  if (state.timeline !== timeline) {
    const from = matchMedia("(prefers-reduced-motion: reduce)").matches ? null : originsOf(drawn.current, layout);
    setState({ timeline, move: from && { from, progress: 0 } });
  }
  useEffect(() => {
    drawn.current = layout;
  });

  const from = state.move?.from;
  useEffect(() => {
    if (!from) return;
    const began = performance.now();
    let frame = requestAnimationFrame(function step() {
      const share = (performance.now() - began) / DURATION_MS;
      setState((old) => ({ ...old, move: share < 1 ? { from, progress: 1 - (1 - share) ** 3 } : null }));
      if (share < 1) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [from]);
  return state.move;
}
