import { create } from "zustand";
import type { HostFault, Overview, Progress } from "../../lib/index.ts";
import type { Document } from "./document.ts";
import type { OpenTable } from "./open-table.ts";
import type { Origin } from "./reader.ts";
import type { Params } from "./url-schema.ts";

interface AppState {
  /** Every open file. */
  documents: Document[];
  /** The one of them that the address names and the workspace shows. */
  shown: Document | null;
  /** It stays open while one of its files is shown. */
  table: OpenTable | null;
  /** The address as it was when it last named the table's overview. Null if it has only named a file in it. */
  overviewParams: Params | null;
  opening: { name: string; progress: Progress | null } | null;
  /** Why the last source could not be opened at all. */
  refusal: { fault: HostFault; origin: Origin | null } | null;
  /** Whether the views fill the window. Null until the user chooses: see `useMaximised`. */
  maximised: boolean | null;
  /** The one pane that a narrow window shows. Null until one is chosen. */
  pane: string | null;
  /** Counts the times that what was selected was selected again, which brings it back into view. */
  reselections: number;
  dialog: "shortcuts" | "keys" | "recover" | "cell" | null;
}

export const useApp = create<AppState>(() => ({
  documents: [],
  shown: null,
  table: null,
  overviewParams: null,
  opening: null,
  refusal: null,
  maximised: null,
  pane: null,
  reselections: 0,
  dialog: null,
}));

/** Past this many chunks, work on all of them takes seconds and more memory than the footer, so it waits to be asked for. */
export const hasVeryManyChunks = ({ columns, row_groups }: Overview) => columns * row_groups > 250_000;

export const needsKey = ({ code }: Pick<HostFault, "code">) => code === "missing-key" || code === "wrong-key";
