import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/compat";
import { clamp } from "./numbers.ts";
import { useSize } from "./use-size.ts";

const flingDecayPerMs = 0.997;

/** Calls `scrollBy` with pixels for the wheel and for a finger, which keeps its momentum when lifted. */
function listenForScrolling(element: HTMLElement, rowHeight: number, scrollBy: (pixels: number) => void) {
  const listeners = new AbortController();
  const passive = { signal: listeners.signal, passive: true };
  let finger = { y: 0, time: 0, speed: 0 };
  let frame = 0;

  const onWheel = (event: WheelEvent) => {
    if (event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    scrollBy(event.deltaY * ([1, rowHeight, element.clientHeight][event.deltaMode] ?? 1));
  };
  const onTouch = (event: TouchEvent) => {
    cancelAnimationFrame(frame);
    const y = event.touches[0]?.clientY ?? finger.y;
    const moved = event.type === "touchmove" ? finger.y - y : 0;
    finger = { y, time: event.timeStamp, speed: moved / Math.max(1, event.timeStamp - finger.time) };
    scrollBy(moved);
  };
  const fling = (time: number) => {
    const elapsed = Math.max(0, time - finger.time);
    finger = { ...finger, time, speed: finger.speed * flingDecayPerMs ** elapsed };
    if (Math.abs(finger.speed) < 0.05 || elapsed > 100) return;
    scrollBy(finger.speed * elapsed);
    frame = requestAnimationFrame(fling);
  };

  element.addEventListener("wheel", onWheel, { signal: listeners.signal, passive: false });
  element.addEventListener("touchstart", onTouch, passive);
  element.addEventListener("touchmove", onTouch, passive);
  element.addEventListener("touchend", (event) => fling(event.timeStamp), passive);
  return () => {
    listeners.abort();
    cancelAnimationFrame(frame);
  };
}

/** The position nearest to `top` at which all of `row` shows. */
const showing = (row: number, top: number, fitting: number) => clamp(top, Math.min(row, row + 1 - fitting), row);

/**
 * A vertical scroll position kept as a row number, because browsers cap an element's height at some million pixels.
 * Put `ref` on the viewport; `reserved` is the height of its heading.
 */
export function useScroller(count: number, rowHeight: number, reserved = 0) {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref);
  const [wantedTop, setTop] = useState(0);
  const fitting = Math.max(0, height - reserved) / rowHeight;
  const maxTop = Math.max(0, count - fitting);
  const top = clamp(wantedTop, 0, maxTop);
  const first = Math.floor(top);

  const limits = useRef({ maxTop, fitting });
  limits.current = { maxTop, fitting };

  useEffect(() => {
    if (!ref.current) return;
    const scrolled = (pixels: number) => (old: number) =>
      Math.max(0, Math.min(old, limits.current.maxTop) + pixels / rowHeight);

    return listenForScrolling(ref.current, rowHeight, (pixels) => setTop(scrolled(pixels)));
  }, [rowHeight]);

  const revealed = useRef<number | null>(null);
  const fitted = useRef(fitting);
  // A banner that shortens the viewport must not push out the row that the user is working on.
  useLayoutEffect(() => {
    const row = revealed.current;
    const wasOnShow = row !== null && row >= first && row < top + fitted.current;
    if (wasOnShow && fitting < fitted.current) setTop(showing(row, top, fitting));
    fitted.current = fitting;
  });

  /** A neighbouring row is scrolled to the edge; a distant one lands in the upper part, with its context. */
  const reveal = useCallback((row: number) => {
    revealed.current = row;
    setTop((requested) => {
      const { maxTop, fitting } = limits.current;
      const old = Math.min(requested, maxTop);
      if (row < old - 2 || row > old + fitting + 1) return Math.max(0, row - Math.floor(fitting / 3));
      return showing(row, old, fitting);
    });
  }, []);

  return {
    ref,
    width,
    count,
    top,
    maxTop,
    /** How many rows fit, with a fraction. */
    fitting,
    /** The rows to draw are `first` to `first + drawn`, moved up by `shift` pixels. */
    first,
    drawn: height === 0 ? 0 : Math.min(count - first, Math.ceil(fitting) + 1),
    shift: Math.round((top - first) * rowHeight),
    scrollTo: setTop,
    reveal,
  };
}

export type Scroller = ReturnType<typeof useScroller>;
