import { useMemo, useRef, useState } from "preact/compat";
import type { PlanSummary, TracedRequest } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import { useReads } from "../state/reader.ts";
import { ranWith, useRun } from "../state/run.ts";
import { loadTimeline, timelineOf } from "../state/timeline.ts";
import type { Track } from "./chart-layout.ts";
import { refreshLog } from "./run.ts";
import type { Settings } from "./settings.ts";

/** What the second track can show besides a preset. */
export const RUN = "run";
export const BROWSING = "browsing";

interface Shown {
  plan: PlanSummary;
  title: string;
  query: string | undefined;
}

function useBrowsing(enabled: boolean) {
  const { requests, pending } = useReads(useDocument().file).browsing;
  const log = useRef<TracedRequest[]>([]);
  return useLoad(enabled ? [requests, pending] : null, async (file) => {
    log.current = (await refreshLog(file, log.current)).slice(-10_000);
    return timelineOf(log.current);
  }).data;
}

/** The current strategy's timeline, the one that it is set against, and the plan that was shown before it. */
export function useTracks(settings: Settings, against: string, enabled: boolean) {
  const { params, query, preset, presets, sequence, position, adjusted } = settings;
  const run = useRun(params);
  const ranAsSet = ranWith(run, params);
  const simulated = { ...params, condition_first: undefined, explain: adjusted ? "options" : "step" } as const;
  const main = useLoad(enabled ? simulated : null, async (file, options) => {
    // A large plan keeps a core busy, which on a small machine would hold up the frame that shows the step.
    await new Promise((resolve) => setTimeout(resolve));
    return {
      timeline: await loadTimeline(file, simulated, options),
      title: `${preset?.title}${adjusted ? ", adjusted" : ""}`,
      previousStep: adjusted ? undefined : sequence[position - 1]?.title,
      query: JSON.stringify(query),
    };
  });

  const other = presets.find(({ name }) => name === against);
  const compared = useLoad(enabled && other ? [query, against] : null, (file, options) =>
    loadTimeline(file, { ...query, preset: against }, options),
  ).data;
  const browsing = useBrowsing(enabled && against === BROWSING);
  const first = (ranAsSet && run.planned) || main.data?.timeline;
  const second = against === RUN ? run?.measured : against === BROWSING ? browsing : other && compared;
  const firstTitle = main.data?.title ?? "";
  const runTitle = ranAsSet ? "Measured" : "Measured, with other settings";
  const secondTitle = other?.title ?? (against === RUN ? runTitle : "Measured while browsing");
  const tracks = useMemo(() => {
    const both = [
      { title: firstTitle, timeline: first },
      { title: secondTitle, timeline: second },
    ];
    return first ? both.filter((track): track is Track => Boolean(track.timeline)) : [];
  }, [first, second, firstTitle, secondTitle]);

  // A change means something only between two strategies for the same query on the same network.
  const [shown, setShown] = useState<{ now?: Shown; before?: Shown }>({});
  const plan = first?.plan ?? undefined;
  if (plan !== shown.now?.plan) {
    const now = plan && { plan, title: firstTitle, query: main.data?.query };
    setShown({ now, before: shown.now?.query === now?.query ? shown.now : undefined });
  }
  const { before } = shown;
  return {
    ...main,
    tracks,
    plan,
    before: before?.plan,
    /** Set where `before` is not the step before, with which the plan's own sentence compares it. */
    beforeTitle: before && ![main.data?.previousStep, firstTitle].includes(before.title) ? before.title : undefined,
    run,
    awaitsRun: Boolean(params.condition_first && params.where) && !(ranAsSet && run.planned),
  };
}
