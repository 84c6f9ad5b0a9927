import { type PointerEvent, useRef } from "preact/compat";
import { clamp } from "./numbers.ts";
import type { Scroller } from "./use-scroller.ts";

const shortestThumb = 24;

/** For pointers only: the keyboard scrolls the list itself. */
export function Scrollbar({ scroller }: { scroller: Scroller }) {
  const { top, maxTop, fitting, count, scrollTo } = scroller;
  const thumb = useRef<HTMLDivElement>(null);
  const grip = useRef(0);

  const drag = (event: PointerEvent<HTMLElement>) => {
    if (!thumb.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const track = event.currentTarget.getBoundingClientRect();
    const travel = track.height - thumb.current.offsetHeight;
    scrollTo(clamp((event.clientY - grip.current - track.top) / travel, 0, 1) * maxTop);
  };
  const press = (event: PointerEvent<HTMLElement>) => {
    if (!thumb.current) return;
    const box = thumb.current.getBoundingClientRect();
    const onThumb = event.target === thumb.current;
    grip.current = onThumb ? event.clientY - box.top : box.height / 2;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    if (!onThumb) drag(event);
  };

  const percent = (100 * top) / maxTop;
  return (
    <div className="scrollbar" aria-hidden onPointerDown={press} onPointerMove={drag}>
      {maxTop > 0 && (
        <div
          ref={thumb}
          style={{
            height: `max(${shortestThumb}px, ${(100 * fitting) / count}%)`,
            top: `${percent}%`,
            translate: `0 -${percent.toFixed(4)}%`,
          }}
        />
      )}
    </div>
  );
}
