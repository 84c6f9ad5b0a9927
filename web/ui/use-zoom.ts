import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { type RefObject, useEffect, useMemo, useRef, useState } from "preact/compat";
import type { Span } from "../../lib/index.ts";
import type { KeyActions } from "./keys.ts";

const fewestUnits = 32;

/** The range of `size` units that an element shows, moved by wheel, drag and pinch. */
export function useZoom(ref: RefObject<HTMLDivElement | null>, width: number, size: number) {
  const [view, setView] = useState<Span>({ start: 0, end: size });
  const latest = useRef(view);
  latest.current = view;

  const controls = useMemo(() => {
    const behaviour = zoom<HTMLDivElement, unknown>()
      .scaleExtent([1, Math.max(1, size / fewestUnits)])
      .translateExtent([
        [0, 0],
        [width, 0],
      ])
      .extent([
        [0, 0],
        [width, 0],
      ])
      .clickDistance(3)
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => {
        const at = (pixel: number) => Math.round((transform.invertX(pixel) / width) * size);
        setView({ start: Math.max(0, at(0)), end: Math.min(size, at(width)) });
      });
    const show = ({ start, end }: Span) => {
      if (!ref.current || width === 0) return;
      const length = Math.min(size, Math.max(fewestUnits, end - start));
      const from = Math.max(0, Math.min(size - length, (start + end - length) / 2));
      select(ref.current).call(
        behaviour.transform,
        zoomIdentity.scale(size / length).translate((-from / size) * width, 0),
      );
    };
    return { behaviour, show };
  }, [ref, width, size]);

  useEffect(() => {
    if (!ref.current) return;
    select(ref.current).call(controls.behaviour);
    controls.show(latest.current);
  }, [ref, controls]);

  const length = view.end - view.start;
  /** Zooms about `centre`, which keeps its place on screen. */
  const zoomBy = (factor: number, centre = view.start + length / 2) =>
    controls.show({ start: centre - (centre - view.start) / factor, end: centre + (view.end - centre) / factor });
  const panBy = (share: number) =>
    controls.show({ start: view.start + share * length, end: view.end + share * length });
  const showAll = () => controls.show({ start: 0, end: size });
  /** What the keys do. */
  const zoomKeys = (centre?: number): KeyActions => ({
    "+": () => zoomBy(2, centre),
    "=": () => zoomBy(2, centre),
    "-": () => zoomBy(0.5, centre),
    "0": showAll,
    ArrowLeft: () => panBy(-0.2),
    ArrowRight: () => panBy(0.2),
  });
  return { view, show: controls.show, showAll, zoomBy, zoomKeys };
}
