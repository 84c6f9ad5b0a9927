import type { Writer } from "../advice-text.ts";
import type { ReadOptions } from "../engine/messages.ts";
import type { ParquetFile } from "../file.ts";
import type { RewritePlan } from "../protocol.ts";

/** The programs' text is loaded only now, which keeps it out of the page's first load. */
export async function rewriteScript(plan: RewritePlan, path?: string): Promise<string> {
  return (await import("./script.ts")).scriptOf(plan, path);
}

/** @internal What the footer shows that the program's writer refuses or misreads. */
export async function scriptWarnings(file: ParquetFile, writer: Writer, options?: ReadOptions): Promise<string[]> {
  const findings = await file.check({ ...options, footer_only: true, for: [writer] }).toArray();
  return findings
    .filter(({ readers = [] }) => readers.some(({ reader }) => reader === writer))
    .map(({ message }) => `The program may fail, or change values, since it must read this file first: ${message}`);
}
