import { useMemo, useState } from "preact/compat";
import { PruneSwitches } from "../query/prune-switches.tsx";
import { QueryField } from "../query/query-field.tsx";
import { openOrigin } from "../state/files.ts";
import { showTab, useParam } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { useRun } from "../state/run.ts";
import { sampleOrigin } from "../state/samples.ts";
import { RunControls } from "../timeline/run-controls.tsx";
import { useSettings } from "../timeline/settings.ts";
import { StrategySelect } from "../timeline/strategy-select.tsx";
import { Button, Segmented, Select } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, Loading, Notice } from "../ui/feedback.tsx";
import { focusSoon } from "../ui/focus-soon.ts";
import { shorten } from "../ui/shorten.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { BloomPane } from "./bloom-pane.tsx";
import { BoundsPane } from "./bounds-pane.tsx";
import { useDrawnPruning } from "./use-drawn-pruning.ts";
import "./pruning.css";

const PANES = [
  { value: "bounds", label: "Bounds" },
  { value: "bloom", label: "Bloom probe" },
] as const;
/** Only the condition's own columns matter here. A list with no name in it chooses no others. */
const NO_COLUMNS = ",";
/** This view's runs are for their answer, not their timing. */
const QUICKLY = { size: "suffix", tail: 65_536, gap: 4096, connections: 6, bloom_blocks: true };

/** Two samples hold the same rows, sorted and shuffled, so that the same condition can be tried on both. */
function OtherOrder({ where }: { where: string }) {
  const [sample = ""] = useParam("sample");
  const other = { sorted: "shuffled", shuffled: "sorted" }[sample];
  const [tour] = useParam("tour");
  const origin = other && where && !tour ? sampleOrigin(other) : undefined;
  if (!origin) return null;
  return (
    <Button variant="link" onClick={() => openOrigin(origin, { where })}>
      Try the same rows {other}
    </Button>
  );
}

/** Long enough for the Sizes view's code to arrive over a slow network. */
const framesToLoad = 600;

function showAdvice(): void {
  showTab("sizes");
  focusSoon('[aria-label="Advice"]', framesToLoad);
}

/** Explains the strategy that the Timeline draws, and changes it too. */
export default function PruningView({ visible }: TabProps) {
  const [where] = useParam("where");
  const settings = useSettings();
  const drawn = useDrawnPruning(settings, visible && where !== "");
  const { prune } = drawn;
  const [pane, setPane] = useParam("evidence");
  const [chosen, setChosen] = useState({ where, predicate: 0 });
  const predicate = chosen.where === where ? chosen.predicate : 0;
  const query = { where, columns: NO_COLUMNS };
  const parsed = useQuery("predicates", visible ? query : null);
  const predicates = parsed.data?.predicates ?? [];
  const question = visible && !parsed.loading && drawn.settled ? { ...query, ...drawn.params, predicate } : null;

  const run = useRun(query);
  // A run that could not read every page does not show that a value is absent.
  const counts = run?.fault ? undefined : run?.result?.row_groups;
  const passing = useMemo(() => {
    const byGroup = new Map(counts?.map((count) => [count.row_group, count.passing[predicate]]));
    return counts ? (rowGroup: number) => byGroup.get(rowGroup) : null;
  }, [counts, predicate]);

  const fault = parsed.fault ?? drawn.fault ?? run?.fault;
  return (
    <div className="view">
      <div className="toolbar">
        <QueryField name="where" />
        {where && <RunControls params={{ ...query, ...QUICKLY, prune }} fields={["where"]} />}
        <OtherOrder where={where} />
        <span className="spacer" />
        {where && <Button onClick={showAdvice}>Advice for this query</Button>}
      </div>
      <div className="toolbar" hidden={!where}>
        <StrategySelect settings={settings} />
        {prune && <PruneSwitches prune={prune} />}
        <span className="spacer" />
        {predicates.length > 1 && (
          <Select
            label="Predicate"
            value={String(predicate)}
            options={predicates.map((text, index) => ({
              value: String(index),
              label: shorten(text, ({ length }) => length <= 40),
            }))}
            onChange={(index) => setChosen({ where, predicate: Number(index) })}
          />
        )}
        <Segmented label="Show" value={pane} options={PANES} onChange={setPane} />
      </div>
      {fault && <FaultNotice fault={fault} />}
      {!fault && run?.warning && <Notice severity="warning">{run.warning}</Notice>}
      {!where && (
        <EmptyState title="What can a reader skip?">
          Type a condition to see which row groups and pages the metadata rules out, and why.
        </EmptyState>
      )}
      {where && predicates.length === 0 && !fault && <Loading />}
      {where && predicates.length > 0 && pane === "bloom" && (
        <BloomPane
          key={`${predicate} ${where}`}
          question={question}
          passing={passing}
          consulted={prune?.includes("bloom") ?? true}
          alone={predicates.length === 1}
        />
      )}
      {where && predicates.length > 0 && pane !== "bloom" && <BoundsPane key={where} question={question} />}
    </div>
  );
}
