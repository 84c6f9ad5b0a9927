import { create } from "zustand";
import type {
  HostFault,
  MeasuredRequest,
  PlannedRequest,
  Progress,
  QueryParams,
  ResultOf,
  ScanParams,
} from "../../lib/index.ts";
import { faultOf, type OpenFile } from "../engine/open-file.ts";
import { useApp } from "../state/store.ts";
import { type Timeline, timelineOf } from "./timeline.ts";

/** The latest real run of a query. The Timeline and Pruning views share it. */
export interface Run {
  params: ScanParams;
  /** The real requests so far. */
  measured: Timeline;
  /** Null once it has ended. */
  cancel: (() => void) | null;
  progress?: Progress;
  result?: ResultOf<"scan">;
  /** The plan, where it depends on the data and so no simulation could give it. */
  planned?: Timeline;
  /** The first, which either ended it or hides some rows. */
  fault?: HostFault;
}

const POLL_MS = 120;
const useLatestRun = create<Run | null>(() => null);

useApp.subscribe((app, before) => {
  if (app.revision === before.revision) return;
  useLatestRun.getState()?.cancel?.();
  useLatestRun.setState(null, true);
});

/** The latest run, if it is of this condition. */
export function useRun({ where }: QueryParams): Run | null {
  return useLatestRun((run) => (run && (run.params.where ?? "") === (where ?? "") ? run : null));
}

/** Brings a copy of a file's log of real requests up to date. Those that were under way are asked for again. */
export async function refreshLog(file: OpenFile, log: MeasuredRequest[]): Promise<MeasuredRequest[]> {
  const pending = log.findIndex(({ state }) => state === "pending");
  const settled = pending < 0 ? log : log.slice(0, pending);
  return settled.concat(await file.task("requests", { from: (settled.at(-1)?.id ?? -1) + 1 }));
}

/** Runs on a copy of the file that holds nothing yet, so that every request is really made. */
export async function startRun(file: OpenFile, params: ScanParams): Promise<void> {
  useLatestRun.getState()?.cancel?.();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => {
    controller.abort();
    useLatestRun.setState(null, true);
  };
  const update = (change: Partial<Run>) => signal.aborted || useLatestRun.setState(change);
  useLatestRun.setState({ params, measured: timelineOf([]), cancel }, true);

  let fresh: OpenFile | undefined;
  let log: MeasuredRequest[] = [];
  const poll = async () => {
    if (fresh) log = await refreshLog(fresh, log).catch(() => log);
    update({ measured: timelineOf(log) });
  };
  let polling = Promise.resolve();
  const onFault = (fault: HostFault) => useLatestRun.getState()?.fault || update({ fault });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const pollLater = () => {
    // A long log takes longer to copy, so it is copied less often.
    timer = setTimeout(() => (polling = poll().then(() => void (timer && pollLater()))), POLL_MS + log.length / 20);
  };
  try {
    fresh = file.fresh(
      await file.call("first_read", { ...params, file_size: useApp.getState().source?.size }, { signal }),
    );
    pollLater();
    const needsData = params.condition_first || params.preset === "best";
    const lines: PlannedRequest[][] = [];
    const result = await fresh.call(
      "scan",
      { ...params, run: true, requests: needsData ? "lines" : undefined },
      { signal, onFault, onLines: (batch) => lines.push(batch), onProgress: (progress) => update({ progress }) },
    );
    update({ result, planned: needsData ? timelineOf(lines.flat(), result) : undefined });
  } catch (error) {
    update({ fault: faultOf(error) });
  }
  clearTimeout(timer);
  timer = undefined;
  await polling.then(poll);
  update({ cancel: null });
  fresh?.close();
}
