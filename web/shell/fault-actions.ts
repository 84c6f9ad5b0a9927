import type { Overview } from "../../lib/index.ts";
import { useApp } from "../state/store.ts";

export interface FaultAction {
  label: string;
  applies(overview: Overview): boolean;
  run(): void;
}

/** Buttons in the banner of a file that opened with a fault. */
export const faultActions: FaultAction[] = [
  {
    label: "Enter keys…",
    applies: (overview) => overview.encryption !== null,
    run: () => useApp.setState({ dialog: "keys" }),
  },
  {
    label: "Recover…",
    applies: ({ fault, encryption }) => fault?.kind === "damaged" && fault.code !== "not-parquet" && !encryption,
    run: () => useApp.setState({ dialog: "recover" }),
  },
];
