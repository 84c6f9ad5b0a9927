// Reading many local footers. Opening each as a file costs several times what its footer does, in signals and messages.
import type { Core } from "../../wasm/load.ts";
import { UnderlayError } from "../error.ts";
import type { Keys, MissingRange, OperationName, Overview, ParamsOf, ResultOf, Step, TableField } from "../protocol.ts";
import { DEFAULT_TAIL, type Source } from "../source.ts";
import { lengthOf } from "../spans.ts";
import type { Origin } from "./messages.ts";
import { reserve } from "./session.ts";

export interface FootersRequest {
  origins: Origin[];
  keys?: Keys;
  /** The hashes of the schemas that the caller has already. */
  known: string[];
}

export interface ReadFooter {
  overview: Overview;
  /** For the first file with a schema that was not known. */
  fields?: TableField[];
}

/** For a job that needs only bytes, and is too short to cancel. It is given `first` before it asks. */
async function runJob<Name extends OperationName>(
  core: Core,
  file: number,
  source: Source,
  op: Name,
  params: ParamsOf<Name>,
  first: MissingRange[] = [],
) {
  const job = core.start(file, 0, op, JSON.stringify(params), "", 0);
  try {
    for (let ranges = first; ; ) {
      for (const range of ranges) {
        if (source.readInto) source.readInto(reserve(core, lengthOf(range)), range, 0);
        else {
          const bytes = await source.read(range, { round: 0 });
          reserve(core, bytes.length).set(bytes);
        }
        core.commit(job, file, range.start);
      }
      const step: Step = JSON.parse(core.step(job));
      if (step.fault) throw new UnderlayError(step.fault);
      if (step.status === "done") return step.result as ResultOf<Name>;
      ranges = step.ranges;
    }
  } catch (error) {
    // After a trap, another call into the module could trap too and hide the first.
    if (error instanceof UnderlayError) core.cancel(job);
    throw error;
  }
}

/** Closes the source. It adds a new schema's hash to `known`. */
export async function readFooter(
  core: Core,
  source: Source,
  keys: Keys | undefined,
  known: Set<string>,
): Promise<ReadFooter> {
  const file = core.add(source.size, source.remote);
  try {
    // The core asks for bytes by throwing, which costs more than reading a small footer does.
    const [start, end] = [Math.max(0, source.size - DEFAULT_TAIL), source.size];
    const tail = { start, end, phase: "footer", why: "the end of the file" } as const;
    const overview = await runJob(core, file, source, "open", { keys: keys ?? source.keys }, end > 0 ? [tail] : []);
    if (!overview.readable || known.has(overview.schema_hash)) return { overview };
    const { fields } = await runJob(core, file, source, "stored_fields", {});
    known.add(overview.schema_hash);
    return { overview, fields };
  } finally {
    source.close();
    core.remove(file);
  }
}
