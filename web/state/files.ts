import { failure, faultOf, type Progress, redact } from "../../lib/index.ts";
import { Document } from "./document.ts";
import { navigate, useFragment } from "./fragment.ts";
import { type Origin, openFile } from "./reader.ts";
import { sampleOrigin } from "./samples.ts";
import { selectionIn } from "./selection.ts";
import { useApp } from "./store.ts";
import type { ParamChanges } from "./url-schema.ts";

export const urlOrigin = (address: string): Origin => ({ kind: "url", address: address.trim() });

function paramsOf(origin: Origin): ParamChanges {
  if (origin.kind === "url") return { src: redact(origin.address) };
  return origin.kind === "file" ? { file: origin.file.name } : { sample: origin.name.replace(/\.parquet$/, "") };
}

const identityOf = ({ src, sample, file }: ParamChanges) => JSON.stringify([src, sample, file]);

/** What the fragment cannot hold (a local file's handle, a signature), so that Back can open it again. */
const visited = new Map<string, Origin>();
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

function unload(): void {
  loading?.abort();
  loading = null;
  useApp.getState().documents.forEach(closeDocument);
  document.title = "Underlay";
  useApp.setState({ shown: null, opening: null, refusal: null, dialog: null, pane: "structure" });
}

async function load(origin: Origin): Promise<void> {
  const { src, sample, file: fileName } = paramsOf(origin);
  const name = src ?? sample ?? fileName ?? "";
  unload();
  loading = new AbortController();
  const { signal } = loading;
  useApp.setState({ opening: { name, progress: null } });
  try {
    const onProgress = (progress: Progress) => {
      if (useApp.getState().opening && !signal.aborted) useApp.setState({ opening: { name, progress } });
    };
    const file = await openFile(origin, { signal, onProgress });
    if (signal.aborted) return await file.close();
    document.title = `${file.source.name} · Underlay`;
    useApp.setState({ shown: addDocument(new Document(file, origin)), opening: null });
    showLinkedSelection();
  } catch (error) {
    if (!signal.aborted) useApp.setState({ opening: null, refusal: { fault: faultOf(error), origin } });
  }
}

/** Opens a file in place of the current one. `params` are further keys for the fragment. */
export function openOrigin(origin: Origin, params: ParamChanges = {}): void {
  const current = useFragment.getState().params;
  const own = paramsOf(origin);
  // The place is kept for the same file, and for the local file that a link asked for.
  const kept = identityOf(current) === identityOf(own) ? current : { tab: current.tab };
  shownIdentity = identityOf(own);
  visited.set(shownIdentity, origin);
  void load(origin);
  navigate({ ...kept, ...own, ...params }, "push");
}

export function closeFile(): void {
  navigate({}, "push");
  unload();
}

export function refuse(code: string, message: string): void {
  useApp.setState({ refusal: { fault: failure("misuse", code, message).fault, origin: null } });
}

function showLinkedSelection(): void {
  const { shown } = useApp.getState();
  const selection = selectionIn(useFragment.getState().params);
  if (JSON.stringify(selection) !== JSON.stringify(shown?.state.selection)) shown?.update({ selection });
}

function followFragment(): void {
  const { params } = useFragment.getState();
  if (identityOf(params) === shownIdentity) return void showLinkedSelection();
  const linked = params.src ? urlOrigin(params.src) : sampleOrigin(params.sample);
  const origin = visited.get(identityOf(params)) ?? linked;
  const cleaned = { ...params, ...(origin && paramsOf(origin)) };
  shownIdentity = identityOf(cleaned);
  if (origin) {
    visited.set(shownIdentity, origin);
    void load(origin);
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
  const [file, ...others] = data?.files ?? [];
  if (!data || !file) return;
  if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    const advice = "A dataset is a folder of Parquet files: drop one of the files inside it.";
    return void refuse("folder", `“${file.name}” is a folder. ${advice}`);
  }
  if (others.length > 0)
    return void refuse("several-files", `${others.length + 1} files were dropped. Drop one at a time.`);
  return { kind: "file", file };
}
