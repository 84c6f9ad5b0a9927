import { create } from "zustand";
import type { HostFault, Overview, Progress, Span } from "../../lib/index.ts";
import type { Origin, SourceInfo } from "../engine/messages.ts";
import type { Opened, OpenFile } from "../engine/open-file.ts";

export interface AppState {
  file: OpenFile | null;
  source: SourceInfo | null;
  overview: Overview | null;
  /** Counts up whenever earlier answers may be stale: another file, new keys, an edit, a restarted worker. */
  revision: number;
  opening: { name: string; progress: Progress | null } | null;
  /** Why the last source could not be opened at all. */
  refusal: { fault: HostFault; origin: Origin | null } | null;
  /** A file open beside the first, to compare with or to take a schema from. */
  second: (Opened & { file: OpenFile }) | null;
  /** Spans of the file that a view wants marked on the map, beside the selection. */
  highlight: Span[];
  /** What the current simulated plan fetches, in order and without overlaps. Other bytes are drawn dim. */
  planned: Span[] | null;
  /** Whether the lower panel fills the window. */
  maximised: boolean;
  /** The one pane that a narrow window shows. */
  pane: string;
  dialog: "shortcuts" | "keys" | "recover" | null;
}

export const useApp = create<AppState>(() => ({
  file: null,
  source: null,
  overview: null,
  revision: 0,
  opening: null,
  refusal: null,
  second: null,
  highlight: [],
  planned: null,
  maximised: false,
  pane: "structure",
  dialog: null,
}));

/** The open file, for the views, which are mounted only while there is one. */
export function useFile(): Opened & { file: OpenFile } {
  const file = useApp((app) => app.file);
  const source = useApp((app) => app.source);
  const overview = useApp((app) => app.overview);
  if (!file || !source || !overview) throw new Error("No file is open.");
  return { file, source, overview };
}

/** Past this many chunks, work on all of them takes seconds and more memory than the footer, so it waits to be asked for. */
export const hasVeryManyChunks = ({ columns, row_groups }: Overview) => columns * row_groups > 250_000;

export const needsKey = ({ code }: Pick<HostFault, "code">) => code === "missing-key" || code === "wrong-key";

export function refresh(change: Partial<AppState> = {}): void {
  useApp.setState((app) => ({ ...change, revision: app.revision + 1 }));
}

export const toggleMaximised = () => useApp.setState(({ maximised }) => ({ maximised: !maximised }));

export function setHighlight(highlight: Span[]): void {
  useApp.setState({ highlight });
}

/** Null means that there is no plan, and nothing is dim. */
export function setPlanned(planned: Span[] | null): void {
  useApp.setState({ planned });
}
