import type { HostFault, Progress, QueryParams, ResultOf, ScanParams } from "../../lib/index.ts";
import { useDocumentState } from "./document.ts";
import type { Timeline } from "./timeline.ts";

/** The latest real run of a query. The header shows its progress, and the Timeline and Pruning views its results. */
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
  /** The first fault, which either ended the run or kept some rows from being read. */
  fault?: HostFault;
  /** The first warning, such as that an engine's model skipped rows that may match. */
  warning?: string;
}

/** The latest run, if it is of this condition. */
export function useRun({ where }: QueryParams): Run | null {
  return useDocumentState(({ run }) => (run && (run.params.where ?? "") === (where ?? "") ? run : null));
}

/** Whether a run had the same query, strategy and network. */
export const ranWith = (run: Run | null, params: ScanParams): run is Run =>
  run !== null && JSON.stringify(run.params) === JSON.stringify(params);
