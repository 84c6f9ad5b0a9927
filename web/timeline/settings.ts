import { useMemo } from "preact/compat";
import { NETWORKS, type Network, type Preset, type ScanParams } from "../../lib/index.ts";
import { type HistoryMode, setParams, useParam, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { ownedBy } from "../state/url-schema.ts";

export interface Settings {
  /** The query and the network, without a strategy. */
  query: ScanParams;
  /** The same with the preset and its overrides. */
  params: ScanParams;
  preset: Preset | undefined;
  /** The named strategies that suit the query, in order. */
  sequence: Preset[];
  /** The preset's index in the sequence, or -1. */
  position: number;
  /** All that can be chosen: the sequence, the models of engines and the search. */
  presets: Preset[];
  adjusted: boolean;
  network: Network;
  networkAdjusted: boolean;
}

const setIn = (options: object) => Object.entries(options).filter(([, value]) => value !== undefined);

export function choosePreset(name: string, mode?: HistoryMode): void {
  setParams({ ...ownedBy("strategy options"), strategy: name }, mode);
}

export function chooseNetwork(name: string): void {
  setParams({ ...ownedBy("network options"), network: name === NETWORKS[0].name ? undefined : name });
}

/** What the URL says the timeline should show. */
export function useSettings(): Settings {
  const { data } = useQuery("presets", {});
  const asked = useParams("query");
  const options = useParams("strategy options");
  const figures = useParams("network options");
  const [strategy] = useParam("strategy");
  const [networkName] = useParam("network");
  return useMemo(() => {
    const presets = data?.presets ?? [];
    const family = asked.where ? "query" : "layout";
    const sequence = presets.filter((preset) => preset.family === family);
    const named = presets.find(({ name }) => name === strategy);
    // Someone who types a condition wants to see it prune, so that sequence is entered where all pruning is on.
    const usual = sequence.find(({ name }) => name === "tail") ?? sequence[0];
    const preset = named && named.family !== (asked.where ? "layout" : "query") ? named : usual;

    const usualNetwork = NETWORKS.find(({ name }) => name === networkName) ?? NETWORKS[0];
    const network: Network = { ...usualNetwork, ...Object.fromEntries(setIn(figures)) };
    const query = { ...asked, latency_us: network.latency_us, bandwidth: network.bandwidth };
    return {
      query,
      params: { ...query, preset: preset?.name, ...options },
      preset,
      sequence,
      position: preset ? sequence.indexOf(preset) : -1,
      presets: [...sequence, ...presets.filter(({ family }) => family === "engine" || family === "best")],
      adjusted: setIn(options).length > 0,
      network,
      networkAdjusted: setIn(figures).length > 0,
    };
  }, [asked, options, figures, strategy, networkName, data]);
}
