import type { CheckSummary, Overview } from "../../lib/index.ts";

/** What a check's verdict covers. `scope` follows "in". */
export function scopeOf({ unread }: CheckSummary, { readable }: Overview, full: boolean) {
  const isPartial = unread.length > 0 || !readable;
  return { isPartial, scope: isPartial ? "what could be read" : full ? "the whole file" : "the footer" };
}
