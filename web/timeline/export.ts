import { chromeTrace } from "../../lib/index.ts";
import { barOf, type Timeline } from "../state/timeline.ts";
import { derivedName, saveFile } from "../ui/save-file.ts";
import type { Track } from "./chart-layout.ts";

async function requestsOf(timeline: Timeline) {
  await timeline.loadNotes(0, timeline.count);
  return Array.from({ length: timeline.count }, (_, index) => {
    const { start, end, phase, round, connection, startUs, endUs, needed } = barOf(timeline, index);
    const method = end > start ? ("GET" as const) : ("HEAD" as const);
    const why = timeline.notes[index]?.why ?? "";
    return { method, start, end, phase, round, connection, start_us: startUs, end_us: endUs, needed, why, file: 0 };
  });
}

async function jsonOf(timeline: Timeline) {
  return {
    requests: await requestsOf(timeline),
    bytes: timeline.bytes,
    elapsed_us: timeline.elapsedUs,
    ...timeline.plan,
  };
}

/** In the shape that `underlay scan --json` prints. A second track goes under "measured" or "compared". */
export async function exportJson(source: string, [first, second]: Track[]): Promise<void> {
  if (!first) return;
  const other = second && { [second.timeline.plan ? "compared" : "measured"]: await jsonOf(second.timeline) };
  saveFile(
    derivedName(source, "timeline.json"),
    [JSON.stringify({ ...(await jsonOf(first.timeline)), ...other })],
    "application/json",
  );
}

export async function exportTrace(source: string, tracks: Track[]): Promise<void> {
  const timelines = await Promise.all(
    tracks.map(async ({ title, timeline }) => ({ title, requests: await requestsOf(timeline) })),
  );
  saveFile(derivedName(source, "trace.json"), [JSON.stringify(chromeTrace(timelines))], "application/json");
}
