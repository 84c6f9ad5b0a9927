import { FIELD, STRIDE } from "../../lib/index.ts";
import { barOf, firstAfter, type Timeline } from "../state/timeline.ts";

export interface Track {
  title: string;
  timeline: Timeline;
}

export interface RequestRef {
  track: number;
  index: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where things are, in CSS pixels, for one size and one range of time. */
export interface Layout {
  fromUs: number;
  toUs: number;
  left: number;
  right: number;
  bands: (Track & { top: number; laneHeight: number })[];
  xOf(us: number): number;
}

export const AXIS_HEIGHT = 18;
export const TITLE_HEIGHT = 18;
const GUTTER = 26;
const MARGIN = 12;
const TALLEST_LANE = 30;

export function layoutOf(tracks: Track[], width: number, height: number, fromUs: number, toUs: number): Layout {
  const heading = tracks.length > 1 ? TITLE_HEIGHT : 3;
  // A track of few lanes gets more than its share, so that its bars keep their labels beside a track of many.
  const weight = ({ timeline }: Track) => Math.sqrt(timeline.lanes);
  let room = height - AXIS_HEIGHT - tracks.length * heading - 2;
  let weights = tracks.reduce((sum, track) => sum + weight(track), 0);
  const heights = new Map<Track, number>();
  for (const track of tracks.toSorted((a, b) => weight(a) - weight(b))) {
    const laneHeight = Math.max(0.5, Math.min(TALLEST_LANE, (room * weight(track)) / weights / track.timeline.lanes));
    heights.set(track, laneHeight);
    room -= laneHeight * track.timeline.lanes;
    weights -= weight(track);
  }
  let bottom = AXIS_HEIGHT;
  const bands = tracks.map((track) => {
    const band = { ...track, top: bottom + heading, laneHeight: heights.get(track) ?? 0 };
    bottom = band.top + band.laneHeight * track.timeline.lanes;
    return band;
  });
  const [left, right] = [GUTTER, width - MARGIN];
  return { fromUs, toUs, left, right, bands, xOf: (us) => left + ((us - fromUs) / (toUs - fromUs)) * (right - left) };
}

export function boxOf(layout: Layout, { track, index }: RequestRef): Box | undefined {
  const band = layout.bands[track];
  if (!band || index >= band.timeline.count) return undefined;
  const { startUs, endUs, connection } = barOf(band.timeline, index);
  const x = layout.xOf(startUs);
  const gap = band.laneHeight >= 12 ? 3 : band.laneHeight >= 4 ? 1 : 0;
  return {
    x,
    y: band.top + connection * band.laneHeight,
    width: Math.max(layout.xOf(endUs) - x, 1),
    height: band.laneHeight - gap,
  };
}

export function requestAt(layout: Layout, x: number, y: number): RequestRef | null {
  const track = layout.bands.findLastIndex(({ top }) => top <= y);
  const band = layout.bands[track];
  if (!band) return null;
  const lane = Math.floor((y - band.top) / band.laneHeight);
  const usPerPixel = (layout.toUs - layout.fromUs) / (layout.right - layout.left);
  const us = layout.fromUs + (x - layout.left) * usPerPixel;
  if (lane >= band.timeline.lanes) return null;
  for (let index = firstAfter(band.timeline, us + usPerPixel) - 1; index >= 0; index--) {
    if (band.timeline.fields[index * STRIDE + FIELD.connection] !== lane) continue;
    return barOf(band.timeline, index).endUs >= us - 2 * usPerPixel ? { track, index } : null;
  }
  return null;
}
