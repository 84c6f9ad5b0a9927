import { useWork, type WorkOptions } from "../state/queries.ts";

const PROGRESS_EVERY_MS = 300;

/** As `useWork`. Progress redraws the overview on the thread that also opens the files, so it is told seldom. */
export function useTableWork<Data>(key: unknown[] | null, work: (options: WorkOptions) => Promise<Data>) {
  return useWork(key, ({ signal, onProgress }) => {
    let toldAt = -Infinity;
    return work({
      signal,
      onProgress(progress) {
        if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
        toldAt = performance.now();
        onProgress(progress);
      },
    });
  });
}
