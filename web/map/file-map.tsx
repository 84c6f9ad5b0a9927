import { type MouseEvent, memo, useCallback, useRef, useState } from "preact/compat";
import type { ColourCategory, MapSegment } from "../../lib/index.ts";
import { useDocument, useDocumentState, useFocus } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import { useReads } from "../state/reader.ts";
import { categoryNames } from "../theme/palette.ts";
import { IconButton } from "../ui/controls.tsx";
import { Swatch } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatOffset } from "../ui/format.ts";
import { actOnKey } from "../ui/keys.ts";
import { holds, spanAt } from "../ui/span-search.ts";
import { useCanvas } from "../ui/use-canvas.ts";
import { useSize } from "../ui/use-size.ts";
import { useZoom } from "../ui/use-zoom.ts";
import { drawMap, drawMarks } from "./draw-map.ts";
import { drawReads } from "./draw-reads.ts";
import "./map.css";

const rareCategories: ColourCategory[] = ["encrypted", "unclaimed", "damaged"];

const RECORDED_LEGEND = (
  <>
    <span>
      <span className="map-planned once" /> the engine read it once
    </span>
    <span>
      <span className="map-planned again" /> more than once
    </span>
  </>
);

const Legend = memo(({ segments, planned }: { segments: MapSegment[] | undefined; planned: boolean }) => {
  const categories = (Object.keys(categoryNames) as ColourCategory[]).filter(
    (category) =>
      category !== "frame" &&
      (!rareCategories.includes(category) || segments?.some((segment) => segment.category === category)),
  );
  return (
    <>
      {categories.map((category) => (
        <span key={category}>
          <Swatch category={category} /> {categoryNames[category]}
        </span>
      ))}
      <span>
        <span className="swatch map-unread" data-category="data" /> faint: not read yet
      </span>
      {planned && (
        <span>
          <span className="map-planned" /> fetched by the plan
        </span>
      )}
    </>
  );
});

export function FileMap() {
  const { file, source, selectNode } = useDocument();
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const { view, show, showAll, zoomBy, zoomKeys } = useZoom(frame, width, source.size);
  const { requests } = useReads(file).browsing;
  const places = useFocus((focus) => focus.places);
  // Looking into a chunk finds its pages, even when that takes no new read.
  const walked = useFocus((focus) => focus.explanation?.chunk && focus.nodes[2]?.path);
  const recorded = useDocumentState((state) => state.recorded);
  const planned = useDocumentState((state) => (state.recorded ? null : state.planned));
  const highlight = useDocumentState((state) => state.highlight);
  const [hovered, setHovered] = useState<MapSegment>();

  const params = { ...view, buckets: width };
  const { data } = useLoad(width > 0 && source.size > 0 ? [params, requests, walked] : null, (_, options) =>
    file.call("map", params, options),
  );
  const canvas = useCanvas(useCallback((surface) => data && drawMap(surface, { view, ...data }), [view, data]));
  const marks = useCanvas(
    useCallback(
      (surface) => {
        drawMarks(surface, { view, planned, places, highlight });
        if (recorded) drawReads(surface, recorded, view);
      },
      [view, planned, recorded, places, highlight],
    ),
  );

  const segmentUnder = (event: MouseEvent) => {
    const share = (event.clientX - event.currentTarget.getBoundingClientRect().left) / width;
    const offset = view.start + share * (view.end - view.start);
    return spanAt(data?.segments ?? [], offset);
  };
  const showSelection = () => {
    if (places.length === 0) return;
    const start = places.reduce((least, place) => Math.min(least, place.start), source.size);
    const end = places.reduce((most, place) => Math.max(most, place.end), 0);
    const margin = Math.max(32, (end - start) / 8);
    show({ start: start - margin, end: end + margin });
  };
  const centre = places.find((place) => holds(view, place.start))?.start;
  const whole = view.end - view.start >= source.size;
  const surface = {
    role: "application" as const,
    tabIndex: 0,
    "aria-label": `The file to scale, from ${formatOffset(view.start)} to ${formatOffset(view.end)}`,
    onKeyDown: (event: KeyboardEvent) => actOnKey(event, { ...zoomKeys(centre), Enter: showSelection }),
    onClick(event: MouseEvent) {
      const segment = segmentUnder(event);
      if (segment) selectNode(segment.path);
    },
    onMouseMove: (event: MouseEvent) => setHovered(segmentUnder(event)),
    onMouseLeave: () => setHovered(undefined),
  };

  return (
    <section className="map" aria-label="File map">
      <div ref={frame} className="map-surface" {...surface}>
        <canvas ref={canvas.ref} />
        <canvas ref={marks.ref} />
      </div>
      <div className="map-footer">
        <div className="map-legend muted">
          {hovered ? (
            <span className="clip">
              <Swatch category={hovered.category} /> <strong>{escaped(hovered.label)}</strong> ·{" "}
              {formatBytes(hovered.end - hovered.start)} at {formatOffset(hovered.start)}
            </span>
          ) : (
            <>
              {recorded && RECORDED_LEGEND}
              <Legend segments={data?.segments} planned={planned !== null} />
            </>
          )}
        </div>
        <IconButton
          icon="target"
          label="Zoom to the selection"
          disabled={places.length === 0}
          onClick={showSelection}
        />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(2, centre)} />
        <IconButton icon="minus" label="Zoom out" disabled={whole} onClick={() => zoomBy(0.5, centre)} />
        <IconButton icon="fit" label="Show the whole file" disabled={whole} onClick={showAll} />
      </div>
    </section>
  );
}
