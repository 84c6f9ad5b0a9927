import { useEffect, useMemo, useRef, useState } from "preact/compat";
import { NETWORKS } from "../../lib/index.ts";
import { QueryField } from "../query/query-field.tsx";
import { useDocument } from "../state/document.ts";
import { showTab, useParam } from "../state/fragment.ts";
import { useJob, useQuery } from "../state/queries.ts";
import { hasVeryManyChunks } from "../state/store.ts";
import { Button, Segmented, Select } from "../ui/controls.tsx";
import { EmptyState, FaultNotice, Loading, Notice, ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatBytes, plural } from "../ui/format.ts";
import type { TabProps } from "../ui/tab-strip.tsx";
import { Terms } from "../ui/terms.tsx";
import { Comparison } from "./comparison.tsx";
import { exportJson, exportTrace } from "./export.ts";
import { GapChart } from "./gap-chart.tsx";
import { OptionsPanel } from "./options-panel.tsx";
import { RequestTable } from "./request-table.tsx";
import { RunControls } from "./run-controls.tsx";
import { chooseNetwork, useSettings } from "./settings.ts";
import { Stepper, step, Totals, timeSentence } from "./stepper.tsx";
import { TimelineChart } from "./timeline-chart.tsx";
import { BROWSING, RUN, useTracks } from "./use-tracks.ts";
import "./timeline.css";

const PANES = [
  { value: "lanes", label: "Lanes" },
  { value: "table", label: "Table" },
  { value: "compare", label: "Compare" },
  { value: "gaps", label: "Gaps" },
] as const;

function Timeline({ visible }: TabProps) {
  const { overview, source, update, selectBytes } = useDocument();
  const settings = useSettings();
  const { params, query, presets, network } = settings;
  const [pane, setPane] = useParam("pane");
  const [against, setAgainst] = useParam("against");
  const [options, setOptions] = useState(false);
  const [planAll, setPlanAll] = useState(false);
  const chunks = overview.columns * overview.row_groups;
  const waiting = hasVeryManyChunks(overview) && !planAll && !query.columns && !query.where && !query.footer_only;
  const { tracks, plan, before, beforeTitle, run, awaitsRun, ...loaded } = useTracks(
    settings,
    against,
    visible && !waiting,
  );
  const timeline = tracks[0]?.timeline;
  useEffect(() => {
    update({ planned: timeline && !waiting ? timeline.spans : null });
    return () => update({ planned: null });
  }, [timeline, waiting, update]);
  const warnings = timeline?.warnings ?? [];
  const exporting = useJob<void>();
  const fault = loaded.fault ?? run?.fault ?? exporting.fault;

  // The chart changes with the plan, which comes later than a step: rendering it sooner would only lengthen the step's frame.
  const latestSettings = useRef(settings);
  latestSettings.current = settings;
  const chart = useMemo(
    () => (
      <TimelineChart
        tracks={tracks}
        beforeUs={tracks.length === 1 ? before?.elapsed_us : undefined}
        onSelect={(span, _, mode) => selectBytes(span, "file", mode)}
        onStep={(by) => step(latestSettings.current, by)}
      />
    ),
    [tracks, before, selectBytes],
  );

  const networks = NETWORKS.map(({ name, title }) => ({ value: name, label: title }));
  if (settings.networkAdjusted) networks.push({ value: "", label: "Your own network" });
  const others = [
    { value: "", label: "nothing" },
    ...(run ? [{ value: RUN, label: "the run's real requests" }] : []),
    { value: BROWSING, label: "this page's real requests" },
    ...presets.map(({ name, title }) => ({ value: name, label: title })),
  ];
  return (
    <div className="view timeline" aria-busy={loaded.loading}>
      <div className="toolbar">
        <QueryField name="where" />
        <QueryField name="columns" />
        <RunControls params={params} fields={["where", "columns"]} onStart={() => setAgainst(RUN, "replace")} />
        <span className="spacer" />
        <Select
          label="Network"
          hideLabel
          value={settings.networkAdjusted ? "" : network.name}
          options={networks}
          onChange={chooseNetwork}
        />
        <Button aria-pressed={options} onClick={() => setOptions(!options)}>
          Options
        </Button>
        <Button
          icon="save"
          disabled={!plan}
          aria-label="Export as JSON"
          onClick={() => exporting.start(() => exportJson(source.name, tracks))}
        >
          JSON
        </Button>
        <Button
          icon="save"
          disabled={!plan}
          aria-label="Export as a Chrome trace"
          title="For Perfetto"
          onClick={() => exporting.start(() => exportTrace(source.name, tracks))}
        >
          Trace
        </Button>
      </div>
      <div className="toolbar">
        <Stepper settings={settings} />
        {plan && !waiting && <Totals plan={plan} before={before} />}
        <span className="spacer" />
        {pane === "lanes" && <Select label="Against" value={against} options={others} onChange={setAgainst} />}
        <Segmented label="Show" value={pane} options={PANES} onChange={setPane} />
      </div>
      {fault && <FaultNotice fault={fault} />}
      {!fault && warnings.length > 0 && (
        <Notice severity="warning">
          {warnings[0]} {warnings.length > 1 && "(and more of the kind)"}
        </Notice>
      )}
      {waiting && (
        <EmptyState title={`This file has ${plural(chunks, "chunk")}`}>
          Name some columns or a condition, or <Button onClick={() => setPlanAll(true)}>Plan a read of them all</Button>
        </EmptyState>
      )}
      {!timeline && !fault && !waiting && <Loading what="Planning" progress={loaded.progress} />}
      {timeline && plan && !waiting && (
        <div className="timeline-body">
          <div className="view">
            {(pane === "lanes" || pane === "table") && (
              <p className="timeline-sentence">
                {awaitsRun && (
                  <strong>Reading the condition's columns first depends on their values: press Run. </strong>
                )}
                {plan.least_bytes !== undefined && (
                  <strong>As little as {formatBytes(plan.least_bytes)} if no row matches: Run settles it. </strong>
                )}
                {plan.why} <Terms text={escaped(plan.effect ?? "")} />{" "}
                <span className="muted">
                  {timeSentence(plan, before)}{" "}
                  {beforeTitle && `The changes in time and totals are from “${beforeTitle}”.`}
                </span>{" "}
                {query.where && (
                  <Button variant="link" onClick={() => showTab("pruning")}>
                    Why these bytes?
                  </Button>
                )}
              </p>
            )}
            {pane === "lanes" && chart}
            {pane === "table" && <RequestTable timeline={timeline} />}
            {pane === "compare" && <Comparison settings={settings} visible={visible} />}
            {pane === "gaps" && (
              <GapChart query={query} preset={settings.preset} strategy={plan.strategy} visible={visible} />
            )}
          </div>
          {loaded.loading && <ProgressBar label="Planning" progress={loaded.progress} />}
          {options && <OptionsPanel settings={settings} plan={plan} />}
        </div>
      )}
    </div>
  );
}

export default function TimelineView({ visible }: TabProps) {
  const { data, fault } = useQuery("presets", {});
  if (fault) return <FaultNotice fault={fault} />;
  return data ? <Timeline visible={visible} /> : <Loading />;
}
