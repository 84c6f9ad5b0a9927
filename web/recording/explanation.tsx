import {
  formatBytes,
  formatDuration,
  formatPercent,
  type RecordedTrace,
  type RecordingTools,
} from "../../lib/index.ts";
import { totalsText } from "../timeline/draw-timeline.ts";
import { Facts } from "../ui/feedback.tsx";

interface Props {
  tools: RecordingTools;
  traces: { name: string; trace: RecordedTrace }[];
}

function Split({ tools, trace }: { tools: RecordingTools; trace: RecordedTrace }) {
  const { requests, bytes, elapsed_us, model, best } = trace;
  const parts = tools.splitIn(trace).filter((part) => part.bytes > 0);
  return (
    <>
      <Facts
        facts={[
          ["Recorded", totalsText({ count: requests.length, bytes, elapsedUs: elapsed_us })],
          ["Model", model && tools.planText(model)],
          ["Best plan", best && tools.planText(best)],
        ]}
      />
      <div className="recording-split" aria-hidden>
        {parts.map(({ key, bytes: part }) => (
          <span key={key} data-split={key} style={{ width: `${(100 * part) / bytes}%` }} />
        ))}
      </div>
      <ul className="recording-parts">
        {parts.map(({ key, name, bytes: part }) => (
          <li key={key} title={formatPercent(part, bytes)}>
            <span className="swatch" data-split={key} /> {formatBytes(part)} <span className="muted">{name}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Comparison({ tools, traces: [first, second] }: Props) {
  if (!first || !second) return null;
  return (
    <table className="recording-comparison">
      <thead>
        <tr>
          <td />
          <th>{first.name}</th>
          <th>{second.name}</th>
          <th>change</th>
        </tr>
      </thead>
      <tbody>
        {tools.comparisonOf(first.trace, second.trace).map(({ name, before, after, change }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{before}</td>
            <td>{after}</td>
            <td>{change}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Diagnoses({ tools, trace }: { tools: RecordingTools; trace: RecordedTrace }) {
  const { diagnoses, latency_us, bandwidth, needed_bytes } = trace;
  if (diagnoses.length === 0) return <p>{tools.allClear(trace)}</p>;
  return (
    <>
      <ol className="recording-diagnoses">
        {diagnoses.map(({ code, message, remedy, cost_us }) => (
          <li key={code}>
            <span className="muted">{formatDuration(cost_us)}.</span> {message} {remedy && <strong>{remedy}</strong>}
          </li>
        ))}
      </ol>
      <p className="muted">
        Plans and costs are for {formatDuration(latency_us)} a request and {formatBytes(bandwidth)}/s.{" "}
        {needed_bytes === undefined && "Type the query above to see what it did not need."}
      </p>
    </>
  );
}

/** Where one recording's bytes went, or how two differ, and what cost the most. */
export function Explanation({ tools, traces }: Props) {
  const [first, second] = traces;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="recording-explanation" aria-label="Explanation" tabIndex={0}>
      {first && !second ? <Split tools={tools} trace={first.trace} /> : <Comparison tools={tools} traces={traces} />}
      {traces.map(({ name, trace }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two recordings may have one name
        <div key={index}>
          <h2 className="caption">What cost the most{second && ` in ${name}`}</h2>
          <Diagnoses tools={tools} trace={trace} />
        </div>
      ))}
    </section>
  );
}
