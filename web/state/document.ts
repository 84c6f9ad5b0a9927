import { createContext, useContext } from "preact/compat";
import { createStore, useStore } from "zustand";
import type { CheckSummary, Fault, Finding, Overview, ParquetFile, SourceInfo, Span } from "../../lib/index.ts";
import { type HistoryMode, setParams } from "./fragment.ts";
import type { Origin } from "./reader.ts";
import type { Run } from "./run.ts";
import { type Focus, NO_FOCUS, type Selection, selectionParams } from "./selection.ts";
import { useApp } from "./store.ts";
import type { ParamChanges } from "./url-schema.ts";

export interface ByteChange {
  offset: number;
  before: number;
  after: number;
}

export interface DocumentState {
  overview: Overview;
  /** Counts up whenever earlier answers may be stale: new keys, an edit, a restarted worker. */
  revision: number;
  /** `overlay` has the bytes that now differ from the file's own. */
  edits: { done: ByteChange[]; undone: ByteChange[]; overlay: ReadonlyMap<number, number> };
  selection: Selection | null;
  focus: Focus;
  /** Text in a query field that has not been applied, and why if the core rejected it. */
  drafts: { [Part in "where" | "columns"]?: { text: string; fault?: Fault } };
  run?: Run;
  /** The latest check, for the Summary and the Findings tab's badge. It has no `summary` unless it has ended well. */
  check?: { summary?: CheckSummary; findings: Finding[]; full: boolean; loading: boolean; checkPages(): void };
  /** Spans that a view wants marked on the map, beside the selection. */
  highlight: Span[];
  /** What the current simulated plan fetches, in order and without overlaps. Other bytes are drawn dim. */
  planned: Span[] | null;
  /** The one or two recordings that were dropped on it. */
  recordings: File[];
  /** What each request of the recording on show brought. These may overlap. */
  recorded: Span[] | null;
  /** The file that Diff compares this one with. */
  compared?: Document;
  /** The file that recovery takes a schema from. */
  sibling?: Document;
}

/** An open file, and all that the page keeps about it. */
export class Document {
  readonly file: ParquetFile;
  readonly origin: Origin;
  readonly source: SourceInfo;
  readonly store;

  constructor(file: ParquetFile, origin: Origin) {
    this.file = file;
    this.origin = origin;
    this.source = file.source;
    const edits = { done: [], undone: [], overlay: new Map() };
    const blank = { revision: 0, edits, selection: null, focus: NO_FOCUS, drafts: {}, highlight: [], planned: null };
    this.store = createStore<DocumentState>(() => ({
      overview: file.overview,
      ...blank,
      recordings: [],
      recorded: null,
    }));
  }

  get state(): DocumentState {
    return this.store.getState();
  }

  get overview(): Overview {
    return this.state.overview;
  }

  update = (change: Partial<DocumentState>) => this.store.setState(change);

  /** Calls `listener` whenever one part of the state changes, until the function that it returns is called. */
  watch<Part extends keyof DocumentState>(part: Part, listener: (value: DocumentState[Part]) => void): () => void {
    return this.store.subscribe((now, before) => now[part] !== before[part] && listener(now[part]));
  }

  /** Stops the run, and has every view ask its questions again. */
  refresh = (overview = this.overview) => {
    this.state.run?.cancel?.();
    this.update({ overview, revision: this.state.revision + 1, run: undefined });
  };

  /** The shown document's selection goes through the address, in one step with the keys in `view`. */
  select = (selection: Selection | null, mode: HistoryMode = "push", view: ParamChanges = {}) => {
    if (this !== useApp.getState().shown) return this.update({ selection });
    const before = this.state.selection;
    setParams({ ...selectionParams(selection), ...view }, mode);
    const isAgain = mode === "push" && this.state.selection === before;
    if (isAgain) useApp.setState(({ reselections }) => ({ reselections: reselections + 1 }));
  };

  selectBytes = ({ start, end }: Span, space = "file", mode?: HistoryMode) =>
    this.select({ kind: "bytes", space, start, end }, mode);

  selectNode = (path: string, mode?: HistoryMode) => this.select({ kind: "node", path }, mode);

  selectFault = ({ path, space, start, end }: Pick<Fault, "path" | "space" | "start" | "end">) => {
    if (start !== null) this.selectBytes({ start, end: end ?? start }, space);
    else if (path !== null) this.selectNode(path);
  };

  showInRows = (selection: Selection) => this.select(selection, "push", { tab: "rows" });
}

/** Give a provider the file's id as its `key`: what views keep for one document means nothing in another. */
export const DocumentContext = createContext<Document | null>(null);

function useProvided(): Document {
  const doc = useContext(DocumentContext);
  if (!doc) throw new Error("This view is not inside a document.");
  return doc;
}

export const useDocumentState = <Part>(pick: (state: DocumentState) => Part) => useStore(useProvided().store, pick);

/** The document that a view is in. The view is drawn again when its `overview` changes. */
export function useDocument(): Document {
  useDocumentState((state) => state.overview);
  return useProvided();
}

export const useSelection = () => useDocumentState((state) => state.selection);
export const useFocus = <Part>(pick: (focus: Focus) => Part) => useDocumentState((state) => pick(state.focus));
