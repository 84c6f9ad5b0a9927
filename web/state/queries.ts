import { keepPreviousData, notifyManager, QueryClient, useQuery as useCachedQuery } from "@tanstack/preact-query";
import { useRef, useState } from "preact/compat";
import {
  type Fault,
  faultOf,
  type LineOf,
  type OperationName,
  type ParamsOf,
  type ParquetFile,
  type Progress,
  readBytes,
} from "../../lib/index.ts";
import { useDocument, useDocumentState } from "./document.ts";
import { neverAsk } from "./reader.ts";
import type { SpaceSpan } from "./selection.ts";

const client = new QueryClient({
  defaultOptions: {
    queries: {
      // An answer holds until its document's revision changes, and that is part of its key.
      staleTime: Number.POSITIVE_INFINITY,
      // One plan can take tens of megabytes, so an answer is kept only while some view has it.
      gcTime: 0,
      structuralSharing: false,
      retry: false,
      networkMode: "always",
      refetchOnWindowFocus: false,
    },
  },
});
// The default is a timer, which can put an answer off to a later frame.
notifyManager.setScheduler((notify) => queueMicrotask(notify));

/** Pass these to `file.call`. */
export interface WorkOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

type Work<Data> = (file: ParquetFile, options: WorkOptions) => Promise<Data>;

/** Views that give the same `key` share one answer. Work that nobody waits for any more is cancelled. Null waits. */
export function useWork<Data>(key: unknown[] | null, work: (options: WorkOptions) => Promise<Data>) {
  const [progress, onProgress] = useState<Progress | null>(null);
  // A view that waits stays on its last answer, so that it still has it when it comes back to the front.
  const resting = useRef<unknown[]>([]);
  const queryKey = key ?? resting.current;
  const queryFn = async ({ signal }: { signal: AbortSignal }) => {
    onProgress(null);
    const value = await work({ signal, onProgress });
    // Left for the next question to clear, it would cost a second render in the frame that answers an input.
    onProgress(null);
    return { value };
  };
  const query = useCachedQuery({ queryKey, queryFn, enabled: key !== null, placeholderData: keepPreviousData }, client);
  const loading = key !== null && query.isFetching;
  const answered = query.isSuccess && !query.isPlaceholderData;
  if (key) resting.current = answered && !loading ? queryKey : [];
  return {
    /** While loading or waiting, it answers an earlier question. Undefined after a fault or `cancel`. */
    data: answered || loading || !key ? query.data?.value : undefined,
    fault: key && !loading && query.error ? faultOf(query.error) : null,
    loading,
    progress: loading ? progress : null,
    cancel: () => void client.cancelQueries({ queryKey, exact: true }),
    reload: () => void (key && query.refetch()),
  };
}

/** Work on the view's document, which is done again when its revision changes. */
function useAnswer<Data>(key: unknown[] | null, work: Work<Data>) {
  const { file } = useDocument();
  const revision = useDocumentState((state) => state.revision);
  return useWork(key && [file.id, revision, ...key], (options) => work(file, options));
}

/**
 * One operation of the core, kept up to date. Null parameters wait. `quiet` fails rather than ask about a costly read,
 * and `streams` collects the operation's lines.
 */
export function useQuery<Name extends OperationName>(
  op: Name,
  params: ParamsOf<Name> | null,
  { quiet = false, streams = false } = {},
) {
  const answer = useAnswer(params && [op, params, quiet, streams], async (file, options) => {
    const batches: LineOf<Name>[][] = [];
    const faults: Fault[] = [];
    const warnings: string[] = [];
    const data = await file.call(op, params as ParamsOf<Name>, {
      ...options,
      confirm: quiet ? neverAsk : undefined,
      onLines: streams ? (lines) => batches.push(lines) : undefined,
      onFault: (fault) => faults.push(fault),
      onWarning: (warning) => warnings.push(warning),
    });
    // `params` are those that `data` answers, such as its window. `faults` are those that it carried on past.
    return { data, params: params as ParamsOf<Name>, lines: batches.flat(), faults, warnings };
  });
  return { ...answer, data: undefined, ...answer.data };
}

/** The bytes of a span, with the span and the size of its space. Null waits. */
export function useBytes(span: SpaceSpan | null) {
  return useAnswer(span && ["bytes", span], async (file, options) =>
    span ? { ...span, ...(await readBytes(file, span, options)) } : undefined,
  );
}

let serial = 0;

/** Runs a view's own `work` whenever `key`, which must be JSON, or the document's revision changes. Null waits. */
export function useLoad<Data>(key: unknown, work: Work<Data>) {
  const [view] = useState(() => serial++);
  return useAnswer(key === null ? null : [view, key], work);
}

/** Work that a button starts. Its result is dropped when the document's revision changes. */
export function useJob<Data>() {
  const revision = useDocumentState((state) => state.revision);
  const [job, setJob] = useState<{ work: Work<Data>; revision: number; id: number }>();
  const current = job?.revision === revision ? job : undefined;
  const answer = useLoad(current?.id ?? null, async (file, options) => current?.work(file, options));
  const start = (work: Work<Data>) => setJob({ work, revision, id: serial++ });
  return { ...answer, data: current && !answer.loading ? answer.data : undefined, start };
}
