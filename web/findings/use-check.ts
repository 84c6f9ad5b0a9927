import { useEffect, useEffectEvent, useState } from "preact/compat";
import { checkFile, DEFAULT_TAIL, type Finding, loadReaders } from "../../lib/index.ts";
import { useDocument, useDocumentState } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import { neverAsk } from "../state/reader.ts";

/** Up to this size, a file that was checked in full is checked again after each edit. */
const recheckedBytes = 64 * 2 ** 20;

/**
 * The footer's check, which runs by itself, or that of every page once it is asked for. What concerns other readers
 * takes code that opening a file does not load, so it waits for `withReaders`.
 */
export function useCheck(withReaders: boolean) {
  const { source, update } = useDocument();
  const revision = useDocumentState((state) => state.revision);
  const [askedAt, setAskedAt] = useState<number | null>(null);
  const [soFar, setSoFar] = useState<Finding[]>([]);
  // The first read brought all of a small file, so checking it costs no request.
  const full =
    source.size <= DEFAULT_TAIL || (askedAt !== null && (askedAt === revision || source.size <= recheckedBytes));

  const run = useLoad({ full, withReaders }, async (file, options) => {
    let findings: Finding[] = [];
    const onLines = (lines: Finding[]) => {
      findings = findings.concat(lines);
      if (!options.signal.aborted) setSoFar(findings);
    };
    setSoFar(findings);
    const confirm = askedAt === null ? neverAsk : undefined;
    const [params, handlers] = [{ footer_only: !full }, { ...options, onLines, confirm }];
    if (!withReaders) return { summary: await file.call("check", params, handlers), findings, verdicts: [] };
    const { summary, notes } = await checkFile(file, params, handlers);
    const readers = new (await loadReaders()).ReaderVerdicts();
    readers.add(summary, findings);
    return { summary, findings: findings.concat(notes), verdicts: readers.list(!full) };
  });

  const checkPages = useEffectEvent(() => {
    setAskedAt(revision);
    if (full) run.reload();
  });
  const { data, loading } = run;
  useEffect(() => {
    update({ check: { summary: data?.summary, findings: data?.findings ?? [], full, loading, checkPages } });
  }, [update, data, full, loading]);

  const settled = run.loading ? undefined : run.data;
  return {
    ...run,
    /** Unset while the check runs, and after it was cancelled or failed. */
    summary: settled?.summary,
    /** Also what a check that is under way, or was cut short, has found. */
    findings: settled?.findings ?? (run.loading && soFar.length === 0 ? (run.data?.findings ?? soFar) : soFar),
    verdicts: settled?.verdicts ?? [],
    full,
    checkPages,
  };
}
