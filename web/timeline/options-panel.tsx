import { type Calibration, costOf, formatCostOfMillion, type PlanSummary } from "../../lib/index.ts";
import { PruneSwitches } from "../query/prune-switches.tsx";
import { useDocument } from "../state/document.ts";
import { setParams } from "../state/fragment.ts";
import { useJob } from "../state/queries.ts";
import type { OwnedBy } from "../state/url-schema.ts";
import { Button, Checkbox, CommitField, Select } from "../ui/controls.tsx";
import { FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes, plural } from "../ui/format.ts";
import type { Settings } from "./settings.ts";
import { BANDWIDTH_UNITS, binarySize, LATENCY_UNITS, NO_UNITS, parseFigure } from "./typed-values.ts";

const DISCOVERIES = [
  { value: "head", label: "HEAD" },
  { value: "known", label: "Known" },
  { value: "suffix", label: "Suffix range" },
] as const;

function MeasureNetwork() {
  const { source } = useDocument();
  const job = useJob<Calibration>();
  const measure = () =>
    job.start(async (file, options) => {
      const found = await file.calibrate(options);
      setParams({ latency_us: found.latency_us, ...(found.bandwidth_measured && { bandwidth: found.bandwidth }) });
      return found;
    });
  if (job.loading) return <ProgressBar label="Measuring" onCancel={job.cancel} />;
  return (
    <>
      <Button onClick={measure} title="Times a few reads of this file, 3.3 MB at most">
        Measure this {source.remote ? "network" : "disk"}
      </Button>
      {job.data && (
        <span className="muted" role="status">
          From {plural(job.data.requests, "read")} of {formatBytes(job.data.bytes)}
          {!job.data.bandwidth_measured && ". This file is too small to measure the bandwidth."}
        </span>
      )}
      {job.fault && <FaultNotice fault={job.fault} />}
    </>
  );
}

/** Every option of the strategy and the network. A change overrides the preset. */
export function OptionsPanel({ settings, plan }: { settings: Settings; plan: PlanSummary }) {
  const { file } = useDocument();
  const { params, network } = settings;
  const { strategy } = plan;
  // The plan comes later than a choice, which must show at once.
  const { bloom_blocks = strategy.bloom_blocks, condition_first = strategy.condition_first } = params;
  const discovery = DISCOVERIES.find(({ value }) => value === params.size)?.value ?? strategy.size;
  const setChecked = async (change: Partial<OwnedBy<"strategy options" | "network options">>) => {
    await file.call("first_read", change);
    setParams(change);
  };
  const setWhole = (key: "latency_us" | "bandwidth", value: number) => setChecked({ [key]: Math.round(value) });
  return (
    <aside className="timeline-options" aria-label="Strategy and network">
      <div>
        <h3 className="caption">Requests</h3>
        <Select label="Size by" value={discovery} options={DISCOVERIES} onChange={(size) => setParams({ size })} />
        <CommitField label="Tail" value={binarySize(strategy.tail)} onCommit={(tail) => setChecked({ tail })} />
        <CommitField
          label="Merge gap"
          value={binarySize(strategy.gap)}
          onCommit={(gap) => setChecked({ gap: gap.trim() || "none" })}
        />
        <CommitField
          label="Connections"
          value={String(strategy.connections)}
          onCommit={(connections) => setChecked({ connections })}
        />
        <Checkbox
          label="Footer only"
          checked={params.footer_only ?? false}
          onChange={(on) => setParams({ footer_only: on })}
        />
      </div>
      <div>
        <h3 className="caption">Pruning</h3>
        <PruneSwitches prune={strategy.prune} />
        <Checkbox
          label="Only the probed Bloom blocks"
          checked={bloom_blocks}
          onChange={(on) => setParams({ bloom_blocks: on })}
        />
        <Checkbox
          label="Condition's columns first"
          checked={condition_first}
          onChange={(on) => setParams({ condition_first: on })}
        />
      </div>
      <div>
        <h3 className="caption">Network</h3>
        <CommitField
          label="Latency, ms"
          value={String(network.latency_us / 1e3)}
          onCommit={(text) => setWhole("latency_us", parseFigure(text, LATENCY_UNITS))}
        />
        <CommitField
          label="Bandwidth, MB/s"
          title="On each connection; 0 is unlimited"
          value={String(network.bandwidth / 1e6)}
          onCommit={(text) => setWhole("bandwidth", parseFigure(text, BANDWIDTH_UNITS))}
        />
        <CommitField
          label="$ a 1,000 requests"
          value={String(network.request_price)}
          onCommit={(text) => setParams({ request_price: parseFigure(text, NO_UNITS) })}
        />
        <CommitField
          label="$ a GB"
          value={String(network.byte_price)}
          onCommit={(text) => setParams({ byte_price: parseFigure(text, NO_UNITS) })}
        />
        <span className="muted">A million such reads: {formatCostOfMillion(costOf(plan, network))}</span>
        <MeasureNetwork />
      </div>
    </aside>
  );
}
