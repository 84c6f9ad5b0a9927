// The wording that the command and the page share.
import type { ByteSplit } from "../protocol.ts";
import { formatBytes, formatCount, formatDuration, plural } from "../units.ts";
import type { ComparedPlan, RecordedTrace } from "./results.ts";

export const SPLIT_NAMES: Record<keyof ByteSplit, string> = {
  needed_bytes: "needed",
  gap_bytes: "bridging a gap",
  repeated_bytes: "read again",
  unpruned_bytes: "not pruned",
  unasked_bytes: "not asked for",
};

/** The parts of the split that a trace knows. */
export function splitIn(trace: RecordedTrace): { key: keyof ByteSplit; name: string; bytes: number }[] {
  return (Object.keys(SPLIT_NAMES) as (keyof ByteSplit)[]).flatMap((key) => {
    const bytes = trace[key];
    return bytes === undefined ? [] : [{ key, name: SPLIT_NAMES[key], bytes }];
  });
}

export function planText({ request_count, bytes, least_bytes, elapsed_us }: ComparedPlan): string {
  const size = least_bytes === undefined ? formatBytes(bytes) : `${formatBytes(least_bytes)} to ${formatBytes(bytes)}`;
  return [plural(request_count, "request"), size, formatDuration(elapsed_us)].join(" · ");
}

/** What was looked for, when nothing was found. */
export function allClear({ needed_bytes }: RecordedTrace): string {
  const found = "No read-ahead, repeated read or long series of requests stands out";
  return needed_bytes === undefined
    ? `${found}. Give the query to see what it did not need.`
    : `${found}, and no unused index or unwanted column.`;
}

/** Each figure of two traces, with the change from the first. */
export function comparisonOf(first: RecordedTrace, second: RecordedTrace) {
  const row = (name: string, format: (value: number) => string, before: number, after: number) => {
    const change = after === before ? "" : `${after > before ? "+" : "−"}${format(Math.abs(after - before))}`;
    return { name, before: format(before), after: format(after), change };
  };
  return [
    row("requests", formatCount, first.requests.length, second.requests.length),
    row("in series", formatCount, first.waits, second.waits),
    row("time", formatDuration, first.elapsed_us, second.elapsed_us),
    row("bytes", formatBytes, first.bytes, second.bytes),
    ...splitIn(first).map(({ key, name, bytes }) => row(name, formatBytes, bytes, second[key] ?? 0)),
  ];
}
