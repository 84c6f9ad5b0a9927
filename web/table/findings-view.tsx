import { useMemo, useState } from "preact/compat";
import { describeCounts, describeCoverage, type TableFinding } from "../../lib/index.ts";
import { type HistoryMode, setParams } from "../state/fragment.ts";
import { Button } from "../ui/controls.tsx";
import { EmptyState, Facts } from "../ui/feedback.tsx";
import { asSentence, formatBytes, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { actOnKey } from "../ui/keys.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { TableFault } from "./notices.tsx";
import { openInTable } from "./open-file.ts";
import type { TableCheck } from "./use-table-check.ts";
import type { TableModel } from "./use-table-model.ts";
import "../findings/findings.css";

function Coverage({ check: { summary, footerOnly } }: { check: TableCheck }) {
  const { checked, unchecked } = describeCoverage(summary.coverage, footerOnly);
  const sentence = (phrases: string[]) => (phrases.length > 0 ? asSentence(phrases.join("; ")) : null);
  return (
    <div className="coverage">
      <Facts
        facts={[
          ["Checked", sentence([...checked, ...summary.compared])],
          ["Not checked", sentence([...unchecked, ...summary.not_compared])],
        ]}
      />
    </div>
  );
}

function FindingList({ model: { files, opened }, check }: { model: TableModel; check: TableCheck }) {
  const { findings } = check;
  const [active, setActive] = useState<number | null>(null);
  const paths = useMemo(() => new Map(files.map(({ source, path }) => [source, path])), [files]);
  const activate = (index: number, mode: HistoryMode) => {
    setActive(index);
    const finding = findings[index];
    // An orphan is no file of the table.
    const path = finding && paths.get(finding.source);
    if (path && mode === "push") openInTable(path, { tab: "findings", node: finding.path || undefined });
  };
  const nameOf = ({ source }: TableFinding) =>
    paths.get(source) ?? source.replace(`${opened.table.overview.name}/`, "");
  const columns: TableColumn<TableFinding>[] = [
    {
      title: "Finding",
      width: 200,
      cell: ({ severity, code }) => (
        <span className={`finding-code ${severity}`}>
          <Icon name={severity} />
          <span className="visually-hidden">{severity}</span>
          <span className="clip">{code}</span>
        </span>
      ),
    },
    {
      title: "File",
      width: 280,
      grow: 1,
      cell: nameOf,
    },
    { title: "What was found", width: 320, grow: 2, cell: ({ message }) => asSentence(message) },
  ];
  const current = findings[active ?? -1];
  return (
    <>
      <VirtualTable
        label="Findings"
        count={findings.length}
        columns={columns}
        row={(index) => findings[index]}
        active={current ? active : null}
        onActivate={activate}
        onKeyDown={(event) => actOnKey(event, { Enter: () => activate(active ?? 0, "push") })}
      />
      <div className="table-foot">
        {current ? (
          <Facts
            facts={[
              ["File", nameOf(current)],
              ["Found", asSentence(current.message)],
              ["Rule", current.rule],
            ]}
          />
        ) : (
          <Coverage check={check} />
        )}
      </div>
    </>
  );
}

export function FindingsView({ model }: { model: TableModel }) {
  const { data: check, loading, fault, start } = model.check;
  const run = (footerOnly: boolean) => {
    start(footerOnly);
    setParams({ colour: "health" });
  };
  const isWhole = check?.summary.unreadable.length === 0;
  return (
    <>
      <div className="toolbar">
        <Button variant="primary" icon="play" disabled={loading} onClick={() => run(false)}>
          Check every page ({formatBytes(model.opened.table.overview.size)})
        </Button>
        <Button disabled={loading} onClick={() => run(true)}>
          Check the footers
        </Button>
        {check && !loading && (
          <span role="status">
            <strong>{describeCounts(check.summary) || "No findings"}</strong>{" "}
            <span className="muted">
              in {!isWhole && "what could be read of "}
              {check.footerOnly && "the footers of "}
              {plural(check.summary.files, "file")}
            </span>
          </span>
        )}
      </div>
      <TableFault fault={fault} />
      {!check && (
        <EmptyState title={loading ? "Checking" : "Not checked yet"}>
          <p>A check judges each file, and then compares the files with each other and with the table's log.</p>
        </EmptyState>
      )}
      {check && check.findings.length > 0 && <FindingList model={model} check={check} />}
      {check?.findings.length === 0 && (
        <EmptyState title={isWhole ? "No problem was found" : "No problem was found in what could be read"}>
          <Coverage check={check} />
        </EmptyState>
      )}
    </>
  );
}
