import type { ScanParams } from "../../lib/index.ts";
import { useQuery } from "../state/queries.ts";
import { ranWith, useRun } from "../state/run.ts";
import type { Settings } from "../timeline/settings.ts";

/** How the Timeline's plan prunes: `prune` names its mechanisms, and `params` ask the core to prune in the same way. */
export function useDrawnPruning({ params, preset }: Settings, enabled: boolean) {
  const searches = preset?.family === "best";
  // Only a search needs the whole plan to settle its strategy.
  const planning = { ...params, condition_first: undefined, footer_only: !searches };
  const { data, loading, fault } = useQuery("scan", enabled && preset ? planning : null);
  const run = useRun(params);
  const prune = ((ranWith(run, params) && run.planned?.plan) || data)?.strategy.prune;
  const same: Pick<ScanParams, "preset" | "prune"> = searches
    ? { prune }
    : { preset: preset?.name, prune: params.prune };
  return { prune, params: same, settled: !loading && data !== undefined, fault };
}
