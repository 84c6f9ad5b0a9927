import type { ParamsOf, PlannedRequest, ResultOf, TrafficTotals } from "../../lib/index.ts";
import type { CommandFile } from "../session.ts";

/** What a printed timeline shows. */
export type Scanned = ResultOf<"scan"> & {
  /** The first few. */
  requests: PlannedRequest[];
  measured: TrafficTotals | undefined;
  preset: string | undefined;
  size: number;
  rows: number;
};

export async function scanForText(file: CommandFile, params: ParamsOf<"scan">, count: number): Promise<Scanned> {
  const requests: PlannedRequest[] = [];
  const window = { requests: "lines", from: 0, count } as const;
  const result = await file.call("scan", { ...params, ...window }, { onLines: (lines) => requests.push(...lines) });
  const measured = params.run ? { ...file.session.traffic.totals } : undefined;
  return {
    ...result,
    requests,
    measured,
    preset: params.preset,
    size: file.overview.size,
    rows: file.overview.num_rows,
  };
}
