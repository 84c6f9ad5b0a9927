import type { WhatIf } from "../../lib/index.ts";
import { Swatch } from "../ui/feedback.tsx";
import { formatBytes, formatDuration, plural } from "../ui/format.ts";
import { totalUs } from "./what-if-choices.ts";

const PHASES = [
  { category: "footer", label: "footer" },
  { category: "index", label: "indexes" },
  { category: "data", label: "data" },
  { category: "header", label: "decoding" },
] as const;

/** The timelines of two reads on one axis. */
export function ReadBars({ today, chosen }: { today: WhatIf; chosen: WhatIf }) {
  const longest = Math.max(totalUs(today), totalUs(chosen), 1);
  const bar = (name: string, read: WhatIf) => {
    const ends = [...read.ends_us, totalUs(read)];
    return (
      <>
        <dt>{name}</dt>
        <dd className="what-if-bar">
          {PHASES.map(({ category, label }, at) => {
            const us = (ends[at] ?? 0) - (ends[at - 1] ?? 0);
            const width = `${(100 * us) / longest}%`;
            return (
              <span key={label} data-category={category} style={{ width }} title={`${label}: ${formatDuration(us)}`} />
            );
          })}
        </dd>
        <dd>
          {formatDuration(totalUs(read))}{" "}
          <span className="muted">
            for {formatBytes(read.read_bytes)} in {plural(read.requests, "request")}
          </span>
        </dd>
      </>
    );
  };
  return (
    <>
      <dl className="what-if-reads">
        {bar("Today", today)}
        {bar("What if", chosen)}
      </dl>
      <p className="sizes-estimates muted">
        {PHASES.map(({ category, label }) => (
          <span key={label}>
            <Swatch category={category} /> {label}
          </span>
        ))}
      </p>
    </>
  );
}
