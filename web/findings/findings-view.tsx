import { useEffect, useMemo, useState } from "preact/compat";
import type { Coverage, Finding } from "../../lib/index.ts";
import { describeCounts, describeCoverage, type FindingGroup, groupFindings } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import type { HistoryMode } from "../state/fragment.ts";
import type { Selection } from "../state/selection.ts";
import { useApp } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { Badge, EmptyState, Facts, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { asSentence, formatBytes, formatCount, formatOffset, formatRange } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import type { TabProps } from "../ui/tab-strip.tsx";
import { useEver } from "../ui/use-ever.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { FindingDetails } from "./finding-details.tsx";
import { ReadersTable } from "./readers-table.tsx";
import { scopeOf } from "./scope.ts";
import { useCheck } from "./use-check.ts";
import "./findings.css";

/** A group's first finding stands for it; the others follow while it is open. */
interface Row {
  finding: Finding;
  group: FindingGroup;
  open: boolean;
}

const columns: TableColumn<Row>[] = [
  {
    title: "Finding",
    width: 230,
    cell: ({ finding, group, open }) =>
      finding === group.first && (
        <span className={`finding-code ${finding.severity}`}>
          <Icon name={finding.severity} />
          <span className="visually-hidden">{finding.severity}</span>
          <span className="clip">{finding.code}</span>
          {group.total > 1 && <Badge>{formatCount(group.total)}</Badge>}
          {group.findings.length > 1 && <Icon name={open ? "down" : "right"} />}
        </span>
      ),
  },
  { title: "What was found", width: 320, grow: 1, cell: ({ finding }) => asSentence(finding.message) },
  {
    title: "Rows",
    width: 176,
    numeric: true,
    cell: ({ finding: { rows } }) => rows && formatRange(rows.start, rows.end - rows.start),
  },
  { title: "At", width: 96, numeric: true, mono: true, cell: ({ finding }) => formatOffset(finding.start) },
];

const keyOf = ({ code, path, start, rows }: Finding) => `${code} ${path} ${start} ${rows?.start}`;

function selectionOf({ inner, path, start, end }: Finding): Selection {
  const span = inner ?? { space: "file", start, end };
  return path !== "" && inner === null ? { kind: "node", path, span } : { kind: "bytes", ...span };
}

function Status({ check }: { check: ReturnType<typeof useCheck> }) {
  const { overview } = useDocument();
  const { summary, full, loading, progress, cancel } = check;
  if (loading) return <ProgressBar label="Checking" progress={progress} onCancel={cancel} />;
  if (!summary) return <span role="status">The check did not finish.</span>;
  const { scope } = scopeOf(summary, overview, full);
  return (
    <span role="status">
      <strong>{describeCounts(summary) || "No findings"}</strong> <span className="muted">in {scope}</span>
    </span>
  );
}

function CoverageFacts({ coverage, footerOnly }: { coverage: Coverage; footerOnly: boolean }) {
  const { checked, unchecked } = describeCoverage(coverage, footerOnly);
  const sentence = (phrases: string[]) => (phrases.length > 0 ? asSentence(phrases.join("; ")) : null);
  return (
    <div className="coverage">
      <Facts
        facts={[
          ["Checked", sentence(checked)],
          ["Not checked", sentence(unchecked)],
        ]}
      />
    </div>
  );
}

export default function FindingsView({ visible }: TabProps) {
  const { source, overview, update, select } = useDocument();
  const check = useCheck(useEver(visible));
  const { findings, summary, full } = check;
  const [chosen, setChosen] = useState<{ key: string; code: string; open: boolean } | null>(null);
  const groups = useMemo(() => groupFindings(findings), [findings]);
  const rows = groups.flatMap((group) => {
    const open = chosen?.code === group.first.code && chosen.open;
    return (open ? group.findings : [group.first]).map((finding) => ({ finding, group, open }));
  });
  const active = rows.findIndex(({ finding }) => keyOf(finding) === chosen?.key);
  const current = rows[active];

  useEffect(() => {
    if (!visible) return;
    const errors = findings.filter(({ severity }) => severity === "error");
    update({ highlight: errors.toSorted((a, b) => a.start - b.start) });
    return () => update({ highlight: [] });
  }, [visible, findings, update]);

  const activate = (index: number, mode: HistoryMode) => {
    const row = rows[index];
    if (!row) return;
    const closes = mode === "push" && index === active && row.open && row.finding === row.group.first;
    setChosen({ key: keyOf(row.finding), code: row.finding.code, open: !closes });
    select(selectionOf(row.finding), mode);
  };

  const isParquet = overview.fault?.code !== "not-parquet" || findings.some((finding) => "accident" in finding);
  const damaged = (summary?.errors ?? 0) > 0 && !overview.encryption && isParquet;
  return (
    <div className="view">
      <div className="toolbar">
        {!check.loading && !(full && summary) && (
          <Button variant="primary" icon="play" onClick={check.checkPages}>
            Check every page ({formatBytes(source.size)})
          </Button>
        )}
        <Status check={check} />
        <span className="spacer" />
        {damaged && <Button onClick={() => useApp.setState({ dialog: "recover" })}>Recover…</Button>}
      </div>
      {check.fault && <FaultNotice fault={check.fault} />}
      {summary?.unread.map((fault) => (
        <FaultNotice key={fault.code} fault={{ ...fault, message: `Not checked: ${fault.message}` }} />
      ))}
      <ReadersTable verdicts={check.verdicts} />
      {summary?.errors === 0 && !current && (rows.length > 0 || summary.unread.length > 0) && (
        <CoverageFacts coverage={summary.coverage} footerOnly={!full} />
      )}
      {rows.length > 0 && (
        <div className="findings">
          <div className="view">
            <VirtualTable
              label="Findings"
              count={rows.length}
              columns={columns}
              row={(index) => rows[index]}
              active={current ? active : null}
              onActivate={activate}
            />
          </div>
          {current && <FindingDetails finding={current.finding} group={current.group} />}
        </div>
      )}
      {check.loading && rows.length === 0 && <EmptyState title="Nothing has been found so far" />}
      {summary && rows.length === 0 && summary.unread.length === 0 && (
        <EmptyState title={full ? "No problem was found" : "No problem was found in the footer"}>
          <CoverageFacts coverage={summary.coverage} footerOnly={!full} />
        </EmptyState>
      )}
    </div>
  );
}
