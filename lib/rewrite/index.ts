import type { RewritePlan } from "../protocol.ts";

/** The programs' text is loaded only now, which keeps it out of the page's first load. */
export async function rewriteScript(plan: RewritePlan, path?: string): Promise<string> {
  return (await import("./script.ts")).scriptOf(plan, path);
}
