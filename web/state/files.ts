import type { Keys } from "../../lib/index.ts";
import { failure, redact } from "../../lib/index.ts";
import type { Origin } from "../engine/messages.ts";
import { faultOf, OpenFile } from "../engine/open-file.ts";
import { navigate, type ParamChanges, type Params, useFragment } from "./fragment.ts";
import { sampleOrigin } from "./samples.ts";
import { refresh, useApp } from "./store.ts";

export const urlOrigin = (address: string): Origin => ({ kind: "url", address: address.trim(), base: location.href });

function paramsOf(origin: Origin): Params {
  if (origin.kind === "url") return { src: redact(origin.address) };
  return origin.kind === "file" ? { file: origin.file.name } : { sample: origin.name.replace(/\.parquet$/, "") };
}

const identityOf = ({ src, sample, file }: Params) => JSON.stringify([src, sample, file]);

/** What the fragment cannot hold (a local file's handle, a signature), so that Back can open it again. */
const visited = new Map<string, Origin>();
let shownIdentity = identityOf({});
let loading: OpenFile | null = null;

function unload(): void {
  const { file, second } = useApp.getState();
  for (const open of [loading, file, second?.file]) open?.close();
  loading = null;
  document.title = "Underlay";
  const closed = { file: null, source: null, overview: null, second: null, planned: null, dialog: null };
  refresh({ ...closed, opening: null, refusal: null, highlight: [], pane: "structure" });
}

async function load(origin: Origin): Promise<void> {
  const { src, sample, file: fileName } = paramsOf(origin);
  const name = src ?? sample ?? fileName ?? "";
  const file = new OpenFile(origin);
  unload();
  loading = file;
  useApp.setState({ opening: { name, progress: null } });
  try {
    const { source, overview } = await file.open({
      onProgress: (progress) => useApp.setState({ opening: { name, progress } }),
    });
    if (loading !== file) return;
    document.title = `${source.name} · Underlay`;
    refresh({ file, source, overview, opening: null });
  } catch (error) {
    file.close();
    if (loading === file) useApp.setState({ opening: null, refusal: { fault: faultOf(error), origin } });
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
  navigate({ ...own, ...kept, ...params }, "push");
}

export function closeFile(): void {
  navigate({}, "push");
  unload();
}

export function refuse(code: string, message: string): void {
  useApp.setState({ refusal: { fault: failure("misuse", code, message).fault, origin: null } });
}

function followFragment(): void {
  const { params } = useFragment.getState();
  if (identityOf(params) === shownIdentity) return;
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

/** The keys stay in memory, with the open file. */
export async function applyKeys(keys: Keys): Promise<void> {
  const { file } = useApp.getState();
  const overview = await file?.setKeys(keys);
  if (file === useApp.getState().file) refresh({ overview });
}

/** Opens a file beside the first, as `second`, with the same keys. Rejects with UnderlayError. */
export async function openSecond(origin: Origin): Promise<void> {
  const first = useApp.getState().file;
  const file = new OpenFile(origin, { keys: first?.keys, edits: [] });
  const opened = await file.open().catch((error) => {
    file.close();
    throw error;
  });
  if (useApp.getState().file !== first) return file.close();
  closeSecond();
  useApp.setState({ second: { file, ...opened } });
}

export function closeSecond(): void {
  useApp.getState().second?.file.close();
  useApp.setState({ second: null });
}

/** The one file of a drop. Anything else is refused with a message, and gives undefined. */
export function droppedFile(data: DataTransfer | null): File | undefined {
  const [file, ...others] = data?.files ?? [];
  if (!data || !file) return;
  if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    const advice = "A dataset is a folder of Parquet files: drop one of the files inside it.";
    return void refuse("folder", `“${file.name}” is a folder. ${advice}`);
  }
  if (others.length > 0)
    return void refuse("several-files", `${others.length + 1} files were dropped. Drop one at a time.`);
  return file;
}
