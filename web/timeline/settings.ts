import { useMemo } from "preact/compat";
import { useShallow } from "zustand/react/shallow";
import type { Preset, ScanParams } from "../../lib/index.ts";
import { NETWORKS, type Network } from "../../lib/index.ts";
import { type HistoryMode, setParams, useFragment } from "../state/fragment.ts";

/** The fragment's keys that override a preset. They are named as the core's parameters are. */
const OVERRIDES = ["size", "tail", "gap", "connections", "prune", "bloom_blocks", "condition_first"] as const;
const NETWORK_KEYS = ["latency_us", "bandwidth", "request_price", "byte_price"] as const;
const KEYS = ["where", "columns", "footer_only", "strategy", "network", ...OVERRIDES, ...NETWORK_KEYS] as const;

export interface Settings {
  /** The query and the network, without a strategy. */
  query: ScanParams;
  /** The same with the preset and its overrides. */
  params: ScanParams;
  preset: Preset | undefined;
  /** The named strategies that suit the query, in order. */
  sequence: Preset[];
  /** All that can be chosen: the sequence, the models of engines and the search. */
  presets: Preset[];
  adjusted: boolean;
  network: Network;
  networkAdjusted: boolean;
}

const cleared = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, null]));
const flag = (text: string | undefined) => (text === undefined ? undefined : text === "true");

export function choosePreset(name: string, mode?: HistoryMode): void {
  setParams({ ...cleared(OVERRIDES), strategy: name }, mode);
}

export function chooseNetwork(name: string): void {
  setParams({ ...cleared(NETWORK_KEYS), network: name === NETWORKS[0].name ? null : name });
}

/** What the URL says the timeline should show. */
export function useSettings(presets: Preset[]): Settings {
  const set = useFragment(useShallow(({ params }) => Object.fromEntries(KEYS.map((key) => [key, params[key]]))));
  return useMemo(() => {
    const family = set.where ? "query" : "layout";
    const sequence = presets.filter((preset) => preset.family === family);
    const named = presets.find(({ name }) => name === set.strategy);
    // Someone who types a condition wants to see it prune, so that sequence is entered where all pruning is on.
    const usual = sequence.find(({ name }) => name === "tail") ?? sequence[0];
    const preset = named && named.family !== (set.where ? "layout" : "query") ? named : usual;

    const network = { ...(NETWORKS.find(({ name }) => name === set.network) ?? NETWORKS[0]) };
    for (const key of NETWORK_KEYS) if (Number(set[key] ?? Number.NaN) >= 0) network[key] = Number(set[key]);
    const { where, columns, size, tail, gap, connections, prune } = set;
    const { latency_us, bandwidth } = network;
    const query = { where, columns, footer_only: flag(set.footer_only), latency_us, bandwidth };
    const flags = { bloom_blocks: flag(set.bloom_blocks), condition_first: flag(set.condition_first) };
    return {
      query,
      params: { ...query, preset: preset?.name, size, tail, gap, connections, prune, ...flags },
      preset,
      sequence,
      presets: [...sequence, ...presets.filter(({ family }) => family === "engine" || family === "best")],
      adjusted: OVERRIDES.some((key) => set[key] !== undefined),
      network,
      networkAdjusted: NETWORK_KEYS.some((key) => set[key] !== undefined),
    };
  }, [set, presets]);
}
