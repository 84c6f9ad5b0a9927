import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { type RefObject, useEffect, useMemo, useRef, useState } from "preact/compat";
import type { Span } from "../../wasm/host/protocol/index.ts";

const fewestBytes = 32;

/** The stretch of the file that the map shows, moved by wheel, drag and pinch. */
export function useZoom(ref: RefObject<HTMLDivElement | null>, width: number, size: number) {
  const [view, setView] = useState<Span>({ start: 0, end: size });
  const latest = useRef(view);
  latest.current = view;

  const controls = useMemo(() => {
    const behaviour = zoom<HTMLDivElement, unknown>()
      .scaleExtent([1, Math.max(1, size / fewestBytes)])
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
      const length = Math.min(size, Math.max(fewestBytes, end - start));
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
  return { view, show: controls.show, zoomBy, panBy };
}
