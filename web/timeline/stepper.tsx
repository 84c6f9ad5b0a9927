import type { PlanSummary } from "../../lib/index.ts";
import { IconButton } from "../ui/controls.tsx";
import { formatBytes, formatCount, formatDuration, plural } from "../ui/format.ts";
import { actOnKey } from "../ui/keys.ts";
import { clamp } from "../ui/numbers.ts";
import { choosePreset, type Settings } from "./settings.ts";
import { StrategySelect } from "./strategy-select.tsx";

export function step({ sequence, position }: Settings, by: number): void {
  const next = sequence[clamp(position + by, 0, sequence.length - 1)];
  if (next) choosePreset(next.name);
}

export function Stepper({ settings }: { settings: Settings }) {
  const { sequence, position } = settings;
  const onKeyDown = (event: KeyboardEvent) =>
    actOnKey(event, { ArrowLeft: () => step(settings, -1), ArrowRight: () => step(settings, 1) });
  // The buttons stay enabled at the ends, since a disabled one would drop the keyboard's focus.
  return (
    <span className="timeline-stepper">
      <IconButton
        icon="left"
        label="Previous strategy"
        aria-disabled={position <= 0}
        onKeyDown={onKeyDown}
        onClick={() => step(settings, -1)}
      />
      <span className="muted">
        {position < 0 ? "–" : position + 1} of {sequence.length}
      </span>
      <IconButton
        icon="right"
        label="Next strategy"
        aria-disabled={position === sequence.length - 1}
        onKeyDown={onKeyDown}
        onClick={() => step(settings, 1)}
      />
      <StrategySelect settings={settings} />
    </span>
  );
}

/** The plan's three figures, each with its change since the plan shown before. */
export function Totals({ plan, before }: { plan: PlanSummary; before: PlanSummary | undefined }) {
  const figures = [
    ["request_count", (count: number) => plural(count, "request"), formatCount],
    ["bytes", formatBytes, formatBytes],
    ["elapsed_us", formatDuration, formatDuration],
  ] as const;
  return (
    <output className="timeline-totals" aria-label="Totals">
      {figures.map(([key, format, formatChange]) => {
        const change = plan[key] - (before ?? plan)[key];
        return (
          <span key={key}>
            <strong>{format(plan[key])}</strong>{" "}
            {change !== 0 && (
              <span className={change < 0 ? "timeline-better" : "timeline-worse"}>
                {change < 0 ? "−" : "+"}
                {formatChange(Math.abs(change))}
              </span>
            )}
          </span>
        );
      })}
    </output>
  );
}

/** Why the time is what it is, and what moved it. */
export function timeSentence(plan: PlanSummary, before: PlanSummary | undefined): string {
  const transferOf = ({ elapsed_us, waits, latency_us }: PlanSummary) =>
    formatDuration(elapsed_us - waits * latency_us);
  const wasWaits = before && before.waits !== plan.waits ? `, not ${formatCount(before.waits)},` : "";
  const wasTransfer = before && transferOf(before) !== transferOf(plan) ? `, not ${transferOf(before)}` : "";
  const waits = `${plural(plan.waits, "wait")} of ${formatDuration(plan.latency_us)}`;
  return `The time is ${waits}${plan.waits > 1 ? " in a row" : ""}${wasWaits} and ${transferOf(plan)} of transfer${wasTransfer}.`;
}
