import type { Span } from "../../lib/node/index.ts";
import { measure } from "./cells.ts";

/** Typed text, and a line that points at a span of its UTF-8 bytes. */
export function excerptOf(typed: string, { start, end }: Span): string[] {
  const bytes = Buffer.from(typed);
  const width = (from: number, to: number) => measure(bytes.toString("utf8", from, to)).width;
  return [measure(typed).text, " ".repeat(width(0, start)) + "^".repeat(width(start, end) || 1)];
}
