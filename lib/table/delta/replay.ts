import { percentDecoded } from "../hive.ts";
import { CONCURRENT_REQUESTS, inOrder } from "../in-order.ts";
import type { Places } from "../location.ts";
import { readingLog, required } from "../log-json.ts";
import type { LoadOptions } from "../snapshot.ts";
import type { LogFiles } from "./log-files.ts";

/** A commit has an object where a checkpoint's rows have pairs. */
type TextMap = Record<string, string | null> | { key: string; value: string | null }[];
type Count = number | bigint;

export interface FileAction {
  path: string;
  size?: Count;
  partitionValues?: TextMap | null;
  stats?: string | null;
  stats_parsed?: unknown;
  deletionVector?: { storageType: string; pathOrInlineDv: string; offset?: number | null; cardinality: Count } | null;
}

interface Action {
  add?: FileAction | null;
  remove?: FileAction | null;
  sidecar?: { path: string } | null;
  protocol?: { minReaderVersion: number; readerFeatures?: string[] | null } | null;
  metaData?: {
    schemaString: string;
    partitionColumns: string[] | null;
    configuration?: TextMap | null;
    format?: { provider?: string } | null;
  } | null;
}

export interface DeltaState extends Pick<Action, "protocol" | "metaData"> {
  /** By path from the store's root, in the order in which they were added. */
  live: Map<string, FileAction>;
  removed: Set<string>;
}

export function toMap(given: TextMap | null | undefined): Map<string, string | null> {
  return new Map(Array.isArray(given) ? given.map(({ key, value }) => [key, value]) : Object.entries(given ?? {}));
}

function vectorId({ deletionVector: vector }: FileAction): string {
  return vector?.storageType ? `${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ""}` : "";
}

/** Applies a checkpoint and the commits after it. */
export async function replay(places: Places, files: LogFiles, options: LoadOptions): Promise<DeltaState> {
  const state: DeltaState = { live: new Map(), removed: new Set() };
  const pathOf = (action: FileAction) => places.pathOf(percentDecoded(required(action.path, "path in an action")));

  /** The actions of one commit are in no order, and a file that is removed may be added with another vector. */
  function apply(actions: Action[], isCheckpoint: boolean): void {
    for (const { remove } of actions) {
      if (!remove) continue;
      const path = pathOf(remove);
      const live = state.live.get(path);
      state.removed.add(path);
      if (!isCheckpoint && live && vectorId(live) === vectorId(remove)) state.live.delete(path);
    }
    for (const { add, protocol, metaData } of actions) {
      if (add) state.live.set(pathOf(add), { ...add, size: required(add.size, "size in an add action") });
      state.protocol = protocol ?? state.protocol;
      state.metaData = metaData ?? state.metaData;
    }
  }

  async function fetchLog(address: string) {
    const [store, path] = await places.storeOf(places.pathOf(address));
    const bytes = path.endsWith(".json") ? await store.read(path, options) : null;
    return { source: store.nameOf(path), input: store.inputOf(path), bytes };
  }

  async function applyAll(addresses: string[], isCheckpoint: boolean): Promise<void> {
    for await (const { source, input, bytes } of inOrder(addresses, CONCURRENT_REQUESTS, fetchLog)) {
      const sidecars: string[] = [];
      await readingLog(source, async () => {
        const columns = ["add", "remove", "metaData", "protocol", "sidecar"];
        for await (const actions of bytes ? [parseCommit(bytes)] : options.readRows<Action>(input, columns)) {
          apply(actions, isCheckpoint);
          for (const { sidecar } of actions) if (sidecar) sidecars.push(percentDecoded(sidecar.path));
        }
      });
      // They are always in this folder, wherever the table was when their paths were written.
      const inFolder = (path: string) => `_delta_log/_sidecars/${path.slice(path.lastIndexOf("/") + 1)}`;
      await applyAll(sidecars.map(inFolder), true);
    }
  }

  const inLog = (name: string) => `_delta_log/${name}`;
  await applyAll(files.checkpoint.map(inLog), true);
  await applyAll(files.commits.map(inLog), false);
  return state;
}

function parseCommit(bytes: Uint8Array): Action[] {
  const lines = new TextDecoder().decode(bytes).split("\n");
  const actions = lines.flatMap((line) => (line.trim() ? [JSON.parse(line) as Action] : []));
  // What a writer leaves that is killed between creating the file and filling it.
  if (actions.length === 0) throw new Error("it is empty");
  return actions;
}
