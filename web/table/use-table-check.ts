import { useState } from "preact/compat";
import { groupFindings, type Severity, type TableCheckSummary, type TableFinding } from "../../lib/index.ts";
import type { OpenTable } from "../state/open-table.ts";
import type { WorkOptions } from "../state/queries.ts";
import { useTableWork } from "./use-table-work.ts";

export type Health = Exclude<Severity, "note"> | "unchecked";

export interface TableCheck {
  footerOnly: boolean;
  summary: TableCheckSummary;
  /** The gravest first, and those of one code together. */
  findings: TableFinding[];
  /** By source, for the files with something wrong. */
  health: ReadonlyMap<string, Health>;
}

async function check({ table, report }: OpenTable, footerOnly: boolean, options: WorkOptions): Promise<TableCheck> {
  const batches: TableFinding[][] = [];
  const health = new Map<string, Health>();
  const summary = await table.checkEach({ footer_only: footerOnly, ...options }, (event) => {
    if ("across" in event) return batches.push(event.across);
    batches.push(event.findings);
    const fault = event.fault ?? event.unread[0];
    if (!fault) return;
    health.set(event.source, "unchecked");
    report({ ...fault, source: event.source });
  });
  const findings = groupFindings(batches.flat()).flatMap((group) => group.findings as TableFinding[]);
  for (const { source, severity } of findings)
    if (severity === "error" || (severity === "warning" && !health.has(source))) health.set(source, severity);
  return { footerOnly, summary, findings, health };
}

/** A check of every file, which runs only when it is started. */
export function useTableCheck(opened: OpenTable) {
  const [asked, setAsked] = useState<{ footerOnly: boolean; turn: number }>();
  const work = useTableWork(asked ? [opened.id, "check", asked] : null, (options) =>
    check(opened, asked?.footerOnly ?? true, options),
  );
  return { ...work, start: (footerOnly: boolean) => setAsked({ footerOnly, turn: (asked?.turn ?? 0) + 1 }) };
}
