import { failure, faultOf, type Progress, redact } from "../../lib/index.ts";
import { Document } from "./document.ts";
import { navigate, useFragment } from "./fragment.ts";
import { droppedFolder, type LocalFolder } from "./local-folder.ts";
import type { OpenTable, TableOrigin } from "./open-table.ts";
import type { WorkOptions } from "./queries.ts";
import { type Origin, openFile } from "./reader.ts";
import { sampleOrigin } from "./samples.ts";
import { selectionIn } from "./selection.ts";
import { useApp } from "./store.ts";
import { ownedBy, type ParamChanges, type Params, withDefaults } from "./url-schema.ts";

export const urlOrigin = (address: string): Origin => ({ kind: "url", address: address.trim() });

function paramsOf(origin: Origin): ParamChanges {
  if (origin.kind === "url") return { src: redact(origin.address) };
  return origin.kind === "file" ? { file: origin.file.name } : { sample: origin.name.replace(/\.parquet$/, "") };
}

const identityOf = (params: ParamChanges) => JSON.stringify(ownedBy("file", withDefaults(params)));
const titleOf = (name: string) => `${name} · Underlay`;

/** What the fragment cannot hold (a local file's handle, a signature), so that Back can open it again. */
const visited = new Map<string, Origin>();
const folders = new Map<string, LocalFolder>();
let shownIdentity = identityOf({});
let loading: AbortController | null = null;

export function addDocument(doc: Document): Document {
  useApp.setState(({ documents }) => ({ documents: [...documents, doc] }));
  return doc;
}

export function closeDocument(doc: Document): void {
  doc.state.run?.cancel?.();
  void doc.file.close();
  useApp.setState(({ documents }) => ({ documents: documents.filter((other) => other !== doc) }));
}

/** Closes every file, and the table too unless it is `kept`. */
function unload(kept: OpenTable | null = null): void {
  const { documents, table, overviewParams } = useApp.getState();
  loading?.abort();
  loading = null;
  documents.forEach(closeDocument);
  if (table !== kept) void table?.table.close();
  document.title = kept ? titleOf(kept.table.overview.name) : "Underlay";
  const blank = { shown: null, opening: null, refusal: null, dialog: null, pane: "structure" };
  useApp.setState({ ...blank, table: kept, overviewParams: kept && overviewParams });
}

/** Shows the progress of `open`, and why it failed. `origin` is what a refusal may offer to try again. */
async function whileOpening(name: string, origin: Origin | null, open: (options: WorkOptions) => Promise<void>) {
  loading = new AbortController();
  const { signal } = loading;
  useApp.setState({ opening: { name, progress: null } });
  const onProgress = (progress: Progress) => {
    if (useApp.getState().opening && !signal.aborted) useApp.setState({ opening: { name, progress } });
  };
  try {
    await open({ signal, onProgress });
  } catch (error) {
    if (!signal.aborted) useApp.setState({ opening: null, refusal: { fault: faultOf(error), origin } });
  }
}

async function showFile(origin: Origin, options: WorkOptions): Promise<void> {
  const file = await openFile(origin, options);
  if (options.signal.aborted) return file.close();
  document.title = titleOf(file.source.name);
  useApp.setState({ shown: addDocument(new Document(file, origin)), opening: null });
  showLinkedSelection();
}

function load(origin: Origin): void {
  const { src, sample, file } = paramsOf(origin);
  unload();
  void whileOpening(src ?? sample ?? file ?? "", origin, (options) => showFile(origin, options));
}

/** Shows a table's overview or, given its path, one of its files. */
function loadInTable(origin: TableOrigin, { file: path, subset }: ParamChanges): void {
  const { table } = useApp.getState();
  const kept = table?.origin === origin && table.subset === subset ? table : null;
  unload(kept);
  if (kept && path === undefined) return;
  void whileOpening(path ?? (origin === "relay" ? "the table" : origin.name), null, async (options) => {
    const opened = kept ?? (await (await import("./open-table.ts")).openTableFrom(origin, subset, options));
    if (!kept && options.signal.aborted) return opened.table.close();
    useApp.setState({ table: opened });
    if (path !== undefined) return showFile(opened.originOf(path), options);
    document.title = titleOf(opened.table.overview.name);
    useApp.setState({ opening: null });
  });
}

/** Opens a file in place of the current one. `params` are further keys for the fragment. */
export function openOrigin(origin: Origin, params: ParamChanges = {}): void {
  const current = useFragment.getState().params;
  const own = paramsOf(origin);
  // The place is kept for the same file, and for the local file that a link asked for.
  const kept = identityOf(current) === identityOf(own) ? current : { tab: current.tab };
  shownIdentity = identityOf(own);
  visited.set(shownIdentity, origin);
  load(origin);
  navigate({ ...kept, ...own, ...params }, "push");
}

/** Opens local files as a table, in place of whatever is open. */
export function openFolder(folder: LocalFolder): void {
  const current = useFragment.getState().params;
  const isLinked = current.folder === folder.name && !useApp.getState().table;
  const params = isLinked ? current : { folder: folder.name };
  shownIdentity = identityOf(params);
  folders.set(folder.name, folder);
  loadInTable(folder, params);
  navigate(params, "push");
  // The address may not have changed.
  followFragment();
}

export function closeFile(): void {
  navigate({}, "push");
  unload();
}

/** Leaves one of a table's files for the overview, as it was. */
export function showOverview(): void {
  const { table, folder, subset } = useFragment.getState().params;
  navigate(useApp.getState().overviewParams ?? { table, folder, subset }, "push");
}

export function refuse(code: string, message: string): void {
  useApp.setState({ refusal: { fault: failure("misuse", code, message).fault, origin: null } });
}

function showLinkedSelection(): void {
  const { shown } = useApp.getState();
  const selection = selectionIn(useFragment.getState().params);
  if (JSON.stringify(selection) !== JSON.stringify(shown?.state.selection)) shown?.update({ selection });
}

function followTable(params: Params): void {
  const origin = params.table ?? folders.get(params.folder ?? "");
  if (identityOf(params) !== shownIdentity) {
    shownIdentity = identityOf(params);
    if (origin) loadInTable(origin, params);
    else unload();
  }
  if (params.file === undefined) useApp.setState({ overviewParams: params });
  else showLinkedSelection();
}

function followFragment(): void {
  const { params } = useFragment.getState();
  if (params.table || params.folder !== undefined) return void followTable(params);
  if (identityOf(params) === shownIdentity) return void showLinkedSelection();
  const linked = params.src ? urlOrigin(params.src) : sampleOrigin(params.sample);
  const origin = visited.get(identityOf(params)) ?? linked;
  const cleaned = { ...params, ...(origin && paramsOf(origin)) };
  shownIdentity = identityOf(cleaned);
  if (origin) {
    visited.set(shownIdentity, origin);
    load(origin);
    navigate(cleaned, "replace");
  } else {
    unload();
    if (params.sample) refuse("unknown-sample", `There is no sample named “${params.sample}”.`);
  }
}

/** Opens what the address names, now and whenever it changes. */
export function startFollowingAddress(): void {
  useFragment.subscribe(followFragment);
  followFragment();
}

/** The one file of a drop. Anything else is refused with a message, and gives undefined. */
export function droppedFile(data: DataTransfer | null): Origin | undefined {
  const [file] = data?.files ?? [];
  if (!data || !file) return;
  if (droppedFolder(data)) return void refuse("several-files", "This takes one file: not several, and not a folder.");
  return { kind: "file", file };
}
