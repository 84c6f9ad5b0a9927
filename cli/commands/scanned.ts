import type { ParquetFile, ScanParams, ScanSummary, Trace, TracedRequest } from "../../lib/node/index.ts";

/** What a printed timeline shows. */
export type Scanned = ScanSummary & {
  /** The first few. */
  requests: TracedRequest[];
  measured: Trace | undefined;
  preset: string | undefined;
  size: number;
  rows: number;
};

export async function scanForText(file: ParquetFile, params: ScanParams, count: number): Promise<Scanned> {
  const requests: TracedRequest[] = [];
  const window = { requests: "lines", from: 0, count } as const;
  const result = await file.call("scan", { ...params, ...window }, { onLines: (lines) => requests.push(...lines) });
  const measured = params.run ? await file.trace() : undefined;
  return {
    ...result,
    requests,
    measured,
    preset: params.preset,
    size: file.overview.size,
    rows: file.overview.num_rows,
  };
}
