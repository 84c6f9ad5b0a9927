import { bisector } from "d3-array";
import type { Span } from "../../lib/index.ts";

const byEnd = bisector((span: Span) => span.end);

/** The one that holds `offset`, among spans that are in order and do not overlap. */
export function spanAt<Found extends Span>(spans: readonly Found[], offset: number): Found | undefined {
  const span = spans[byEnd.right(spans, offset)];
  return span && span.start <= offset ? span : undefined;
}

export const holds = (span: Span | null | undefined, offset: number) =>
  span != null && span.start <= offset && offset < span.end;
