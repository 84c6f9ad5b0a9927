import { estimateText, WRITERS, type Writer, whyNoScript } from "../advice-text.ts";
import { failure } from "../error.ts";
import type { RewritePlan } from "../protocol.ts";
import { duckdbProgram } from "./duckdb.ts";
import { polarsProgram } from "./polars.ts";
import { pyarrowProgram } from "./pyarrow.ts";
import { literal, type Program } from "./python.ts";
import { sparkProgram } from "./spark.ts";

const PROGRAMS: Record<Writer, (plan: RewritePlan) => Program> = {
  pyarrow: pyarrowProgram,
  duckdb: duckdbProgram,
  polars: polarsProgram,
  spark: sparkProgram,
};

/** A whole Python program that carries out the plan. Without `path`, it must be given a local copy of the file. */
export function scriptOf(plan: RewritePlan, path?: string): string {
  const refusal = whyNoScript(plan);
  if (refusal) throw failure("unsupported", "no-script", refusal);
  const { imports, body, limits } = PROGRAMS[plan.writer](plan);
  const usage = `python SCRIPT OUT ${path === undefined ? "SOURCE" : "[SOURCE]"}`;
  const heading = [
    `Writes a Parquet file again with ${WRITERS[plan.writer]}, as Underlay advises: ${usage}`,
    "",
    ...plan.estimates.map((estimate) => `Estimate: ${estimateText(estimate)}`),
    "",
    "A footer records neither the codec's level nor the limits on a page's size, so those are not carried over.",
    ...limits,
    `It copies the values as ${WRITERS[plan.writer]} reads them. 'underlay check --for ${plan.writer}' lists what that is known to misread.`,
  ];
  return `${heading.map((line) => `# ${line}`.trimEnd()).join("\n")}

import os
import sys
import tempfile
${imports.join("\n")}

if len(sys.argv) ${path === undefined ? "!= 3" : "not in (2, 3)"}:
    sys.exit(${literal(`usage: ${usage}`)})
out = os.path.abspath(sys.argv[1])
source = os.path.abspath(sys.argv[2]${path === undefined ? "" : ` if len(sys.argv) == 3 else ${literal(path)}`})
if os.path.lexists(out):
    sys.exit(f"{out} exists already.")
# Only a finished file gets the name.
folder = tempfile.TemporaryDirectory(dir=os.path.dirname(out))
draft = os.path.join(folder.name, "draft.parquet")

${body}

os.rename(draft, out)
folder.cleanup()
`;
}
