import type { HostFault, ParquetFile, ScanParams, TracedRequest } from "../../lib/index.ts";
import { faultOf } from "../../lib/index.ts";
import type { Document } from "../state/document.ts";
import { openForRun } from "../state/reader.ts";
import type { Run } from "../state/run.ts";
import { timelineOf } from "../state/timeline.ts";

const POLL_MS = 120;

/** Brings a copy of a file's log of real requests up to date. Those that were under way are asked for again. */
export async function refreshLog(file: ParquetFile, log: TracedRequest[]): Promise<TracedRequest[]> {
  const pending = log.findIndex(({ state }) => state === "pending");
  const settled = pending < 0 ? log : log.slice(0, pending);
  return settled.concat((await file.trace((settled.at(-1)?.id ?? -1) + 1)).requests);
}

/** Runs on a copy of the file with nothing cached, so that every request is really made. */
export async function startRun(doc: Document, params: ScanParams): Promise<void> {
  doc.state.run?.cancel?.();
  const controller = new AbortController();
  const { signal } = controller;
  let fresh: ParquetFile | undefined;
  const cancel = () => {
    controller.abort();
    doc.update({ run: undefined });
  };
  let run: Run = { params, measured: timelineOf([]), cancel };
  const update = (change: Partial<Run>) => {
    run = { ...run, ...change };
    if (!signal.aborted) doc.update({ run });
  };
  doc.update({ run });

  let log: TracedRequest[] = [];
  const poll = async () => {
    if (fresh) log = await refreshLog(fresh, log).catch(() => log);
    update({ measured: timelineOf(log) });
  };
  let polling = Promise.resolve();
  const onFault = (fault: HostFault) => run.fault || update({ fault });
  const onWarning = (warning: string) => run.warning || update({ warning });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const pollLater = () => {
    // A long log takes longer to copy, so it is copied less often.
    timer = setTimeout(() => (polling = poll().then(() => void (timer && pollLater()))), POLL_MS + log.length / 20);
  };
  try {
    fresh = await openForRun(doc.file, params, signal);
    pollLater();
    const needsData = params.condition_first || params.preset === "best";
    const lines: TracedRequest[][] = [];
    const result = await fresh.call(
      "scan",
      { ...params, run: true, requests: needsData ? "lines" : undefined, explain: needsData ? "pruning" : undefined },
      {
        signal,
        onFault,
        onWarning,
        onLines: (batch) => lines.push(batch),
        onProgress: (progress) => update({ progress }),
      },
    );
    update({ result, planned: needsData ? timelineOf(lines.flat(), result) : undefined });
  } catch (error) {
    update({ fault: faultOf(error) });
  }
  clearTimeout(timer);
  timer = undefined;
  await polling.then(poll);
  update({ cancel: null });
  await fresh?.close();
}
