import { setParams, useParam } from "../state/fragment.ts";
import { Checkbox } from "../ui/controls.tsx";

export const MECHANISMS = { statistics: "Statistics", bloom: "Bloom filter", "page-index": "Page index" };

/** `prune` is "none", or mechanisms with commas between. */
export function PruneSwitches({ prune: planned }: { prune: string }) {
  const names = Object.keys(MECHANISMS);
  // The plan comes later than a click, which must show at once. Other spellings in a link are left for the core to read.
  const [chosen] = useParam("prune");
  const prune = chosen?.split(",").every((name) => name === "none" || names.includes(name)) ? chosen : planned;
  const isOn = (name: string) => prune === "all" || prune.split(",").includes(name);
  const change = (changed: string, on: boolean) =>
    setParams({ prune: names.filter((name) => (name === changed ? on : isOn(name))).join(",") || "none" });
  return Object.entries(MECHANISMS).map(([name, label]) => (
    <Checkbox key={name} label={label} checked={isOn(name)} onChange={(on) => change(name, on)} />
  ));
}
