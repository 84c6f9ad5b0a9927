import { type MouseEvent, memo, useCallback, useEffect, useMemo, useRef, useState } from "preact/compat";
import { PHASES, rangeHeader, type Span } from "../../lib/index.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { type Bar, barOf, firstAfter, type Timeline } from "../state/timeline.ts";
import { phaseNames } from "../theme/palette.ts";
import { IconButton } from "../ui/controls.tsx";
import { Swatch } from "../ui/feedback.tsx";
import { formatBytes, formatDuration } from "../ui/format.ts";
import { actOnKey } from "../ui/keys.ts";
import { clamp } from "../ui/numbers.ts";
import { type Surface, useCanvas } from "../ui/use-canvas.ts";
import { useSize } from "../ui/use-size.ts";
import { useZoom } from "../ui/use-zoom.ts";
import { layoutOf, type RequestRef, requestAt, type Track } from "./chart-layout.ts";
import { drawTimeline, totalsText } from "./draw-timeline.ts";
import { useMove } from "./use-move.ts";
import { useNotes } from "./use-notes.ts";
import "./timeline.css";

interface Props {
  /** One above the other, on one time axis. Keep the array's identity between renders. */
  tracks: Track[];
  /** When an earlier strategy ended, to be marked. */
  beforeUs?: number;
  onSelect?(span: Span, track: number, mode: HistoryMode): void;
  /** For the left and right arrow keys, which otherwise pan. */
  onStep?(by: number): void;
}

/** The zoom counts in parts of the whole, so that it outlasts a change of strategy. */
const PARTS = 1e9;
const MAX_LABELLED = 600;

export function rangeOf(timeline: Timeline, bar: Bar): string {
  if (bar.phase === "listing") return "GET";
  const suffix = bar.round === 0 && timeline.plan?.strategy.size === "suffix";
  return rangeHeader({ ...bar, method: bar.end > bar.start ? "GET" : "HEAD" }, suffix);
}

function Detail({ timeline, index }: { timeline: Timeline; index: number }) {
  useNotes(timeline, { from: index, count: 1 });
  const bar = barOf(timeline, index);
  const bytes = bar.end - bar.start;
  const facts = [
    bytes > 0 && formatBytes(bytes) + (bar.needed < bytes ? ` (${formatBytes(bar.needed)} needed)` : ""),
    `at ${formatDuration(bar.startUs)}`,
    `waits ${formatDuration(bar.waitUs)}`,
    bytes > 0 && `transfers ${formatDuration(bar.endUs - bar.startUs - bar.waitUs)}`,
  ];
  return (
    <span className="timeline-detail">
      <Swatch category={bar.phase} /> <code>{rangeOf(timeline, bar)}</code>{" "}
      <span className="muted">{facts.filter(Boolean).join(" · ")}</span> {timeline.notes[index]?.why}
    </span>
  );
}

const Legend = memo(({ tracks }: Pick<Props, "tracks">) => {
  // Only a table is listed, and that comes first.
  const lists = tracks.some(({ timeline }) => timeline.count > 0 && barOf(timeline, 0).phase === "listing");
  const ofFile = PHASES.filter((phase) => phase !== "listing");
  return (
    <span className="timeline-legend muted">
      {(lists ? (["listing", ...ofFile] as const) : ofFile).map((phase) => (
        <span key={phase}>
          <Swatch category={phase} /> {phaseNames[phase]}
        </span>
      ))}
      {["waiting", "needed bytes", "unneeded bytes"].map((part) => (
        <span key={part}>
          <span className="swatch timeline-part" data-category="data" data-part={part} /> {part}
        </span>
      ))}
    </span>
  );
});

function labelledWindow(timeline: Timeline | undefined, fromUs: number, toUs: number) {
  if (!timeline) return null;
  const from = Math.max(0, firstAfter(timeline, fromUs) - timeline.lanes);
  const count = firstAfter(timeline, toUs) - from;
  return count <= MAX_LABELLED ? { from, count } : null;
}

/** Requests as bars in their connections' lanes. It zooms and pans, and fills the rest of a `.view`. */
export function TimelineChart({ tracks, beforeUs, onSelect, onStep }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const longestUs = Math.max(1, ...tracks.map(({ timeline }) => timeline.elapsedUs));
  // The axis keeps the earlier strategy's length where it can, so that a gain shows as one.
  const wholeUs = beforeUs !== undefined && beforeUs < 8 * longestUs ? Math.max(beforeUs, longestUs) : longestUs;
  const { view, showAll, zoomBy, zoomKeys } = useZoom(area, width, PARTS);
  const [fromUs, toUs] = [(view.start / PARTS) * wholeUs, (view.end / PARTS) * wholeUs];
  const layout = useMemo(() => layoutOf(tracks, width, height, fromUs, toUs), [tracks, width, height, fromUs, toUs]);

  const [hovered, setHovered] = useState<RequestRef | null>(null);
  const [chosen, setChosen] = useState<RequestRef | null>(null);
  const first = tracks[0]?.timeline;
  useEffect(() => {
    if (first) setChosen(null);
  }, [first]);
  const notesVersion =
    useNotes(first, labelledWindow(first, fromUs, toUs)) +
    useNotes(tracks[1]?.timeline, labelledWindow(tracks[1]?.timeline, fromUs, toUs));
  const move = useMove(layout);
  // biome-ignore lint/correctness/useExhaustiveDependencies: notes arrive inside the timelines, so their version redraws
  const draw = useCallback(
    (surface: Surface) => drawTimeline(surface, { layout, marked: [chosen, hovered], beforeUs, move }),
    [layout, chosen, hovered, beforeUs, move, notesVersion],
  );
  const { ref } = useCanvas(draw);

  const choose = (request: RequestRef | null, mode: HistoryMode) => {
    setChosen(request);
    const timeline = request && tracks[request.track]?.timeline;
    const bar = timeline && barOf(timeline, request.index);
    if (bar && bar.end > bar.start) onSelect?.(bar, request.track, mode);
  };
  const under = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return requestAt(layout, clientX - left, clientY - top);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = onStep && !event.shiftKey && { ArrowLeft: () => onStep(-1), ArrowRight: () => onStep(1) };
    const track = chosen?.track ?? 0;
    const last = (tracks[track]?.timeline.count ?? 0) - 1;
    const next = (by: number) => choose({ track, index: clamp((chosen?.index ?? -1) + by, 0, last) }, "replace");
    actOnKey(event, { ...zoomKeys(), ...steps, ArrowUp: () => next(-1), ArrowDown: () => next(1) });
  };

  const described = hovered ?? chosen;
  const describedIn = described && tracks[described.track]?.timeline;
  return (
    <div className="view">
      <div
        ref={area}
        className="timeline-chart"
        role="application"
        aria-label={`Requests on a time axis. ${tracks.map(({ title, timeline }) => `${title}: ${totalsText(timeline)}`).join(". ")}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys to step, select and zoom
        tabIndex={0}
        data-over={hovered !== null}
        onKeyDown={onKeyDown}
        onMouseMove={(event) => {
          const request = under(event);
          if (request?.index !== hovered?.index || request?.track !== hovered?.track) setHovered(request);
        }}
        onMouseLeave={() => setHovered(null)}
        onClick={(event) => choose(under(event), "push")}
      >
        <canvas ref={ref} />
      </div>
      <div className="timeline-foot">
        <span className="spacer" aria-live={hovered ? "off" : "polite"}>
          {describedIn && described.index < describedIn.count ? (
            <Detail timeline={describedIn} index={described.index} />
          ) : (
            <Legend tracks={tracks} />
          )}
        </span>
        <IconButton icon="minus" label="Zoom the timeline out" onClick={() => zoomBy(0.5)} />
        <IconButton icon="plus" label="Zoom the timeline in" onClick={() => zoomBy(2)} />
        <IconButton icon="fit" label="Show the whole timeline" onClick={showAll} />
      </div>
    </div>
  );
}
