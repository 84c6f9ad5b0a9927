import { useCallback, useEffect, useRef, useState } from "preact/compat";
import type { HostFault, LineOf, OperationName, ParamsOf, Progress, ResultOf, TrafficTotals } from "../../lib/index.ts";
import { NO_READS, type Reads, useEngine } from "../engine/connection.ts";
import { faultOf, neverAsk, type OpenFile } from "../engine/open-file.ts";
import { useApp } from "./store.ts";

/** Pass these to `file.call`. */
export interface WorkOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

type Work<Data> = (file: OpenFile, options: WorkOptions) => Promise<Data>;

export interface Loaded<Data> {
  /** The latest result for this file. While `loading`, it answers an earlier question. */
  data: Data | undefined;
  fault: HostFault | null;
  loading: boolean;
  progress: Progress | null;
  cancel(): void;
  reload(): void;
}

interface LoadState<Data> {
  owner?: OpenFile;
  /** The question that `data` or `fault` settles. */
  settled?: string;
  data?: Data;
  fault?: HostFault;
  progress?: Progress;
}

/** Runs `work` whenever `key`, the file, its keys or its edits change, and cancels the run before. Null waits. */
export function useLoad<Data>(key: string | null, work: Work<Data>, other?: OpenFile | null): Loaded<Data> {
  const main = useApp((app) => app.file);
  const revision = useApp((app) => app.revision);
  const file = other === undefined ? main : other;
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<LoadState<Data>>({});
  const question = key === null || !file ? null : `${file.id} ${revision} ${attempt} ${key}`;
  const latestWork = useRef(work);
  latestWork.current = work;
  const stop = useRef(() => {});
  const answered = useRef<string | undefined>(undefined);
  answered.current = state.data === undefined ? undefined : state.settled;

  useEffect(() => {
    // A view that comes back to the front still has its answer.
    if (question === null || !file || question === answered.current) return;
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: LoadState<Data>) => {
      if (!signal.aborted) setState((old) => ({ ...(old.owner === file && old), owner: file, ...change }));
    };
    const settle = (change: LoadState<Data>) => {
      update({ settled: question, fault: undefined, progress: undefined, ...change });
      controller.abort();
    };
    stop.current = () => settle({ data: undefined });
    latestWork.current(file, { signal, onProgress: (progress) => update({ progress }) }).then(
      (data) => settle({ data }),
      (error) => settle({ data: undefined, fault: faultOf(error) }),
    );
    return () => controller.abort();
  }, [question, file]);

  const loading = question !== null && state.settled !== question;
  return {
    data: state.owner === file ? state.data : undefined,
    fault: (state.settled === question && state.fault) || null,
    loading,
    progress: (loading && state.progress) || null,
    cancel: useCallback(() => stop.current(), []),
    reload: useCallback(() => setAttempt((count) => count + 1), []),
  };
}

export interface Query<Name extends OperationName> extends Loaded<ResultOf<Name>> {
  /** The parameters that `data` answers, such as its window. */
  params: ParamsOf<Name> | undefined;
  /** What a streaming operation gave, once it has finished. */
  lines: LineOf<Name>[] | undefined;
}

interface QueryOptions {
  file?: OpenFile | null;
  /** Collect the operation's lines. */
  lines?: boolean;
  /** Fail rather than ask the user about a costly read. */
  quiet?: boolean;
}

/** One operation of the core, kept up to date. Null parameters wait. */
export function useQuery<Name extends OperationName>(
  op: Name,
  params: ParamsOf<Name> | null,
  { file, lines: collect, quiet }: QueryOptions = {},
): Query<Name> {
  const loaded = useLoad(
    params && JSON.stringify([op, params]),
    async (open, options) => {
      const batches: LineOf<Name>[][] = [];
      const result = await open.call(op, params as ParamsOf<Name>, {
        ...options,
        onLines: collect ? (lines) => batches.push(lines) : undefined,
        confirm: quiet ? neverAsk : undefined,
      });
      return { result, params: params as ParamsOf<Name>, lines: batches.flat() as LineOf<Name>[] };
    },
    file,
  );
  return { ...loaded, data: loaded.data?.result, params: loaded.data?.params, lines: loaded.data?.lines };
}

/** Work that a button starts. Its result is dropped when the file, its keys or its edits change. */
export function useJob<Data>(): Omit<Loaded<Data>, "reload"> & { start(work: Work<Data>): void } {
  const revision = useApp((app) => app.revision);
  const [job, setJob] = useState<{ work: Work<Data>; revision: number; serial: number } | null>(null);
  const current = job?.revision === revision ? job : null;
  const loaded = useLoad(current && String(current.serial), (file, options) =>
    current ? current.work(file, options) : Promise.reject(),
  );
  const start = useCallback((work: Work<Data>) => {
    setJob((old) => ({ work, revision: useApp.getState().revision, serial: (old?.serial ?? 0) + 1 }));
  }, []);
  return { ...loaded, data: current && !loaded.loading ? loaded.data : undefined, start };
}

const noTraffic: TrafficTotals = { requests: 0, bytes: 0, pending: 0, failed: 0, elapsed_us: 0 };

/** Every read of a file so far, those of its runs included. */
export function useReads(file: OpenFile | null): Reads {
  return useEngine((engine) => (file && engine.reads[file.id]) || NO_READS);
}

/** What browsing a file has read so far, without its runs; it changes about a dozen times a second at most. */
export function useTraffic(file: OpenFile | null): TrafficTotals {
  return useEngine((engine) => (file && engine.traffic[file.id]) || noTraffic);
}
