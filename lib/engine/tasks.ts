import { calibrate } from "../calibrate.ts";
import { concatenate } from "../concatenate.ts";
import { outlineOf } from "../packed-requests.ts";
import type { OperationName, ScanParams, Trace } from "../protocol.ts";
import type { JobOptions, Session } from "./session.ts";

/** What a handle can ask of the thread that holds its file. Parameters and results must be cloneable. */
export const tasks = {
  core: (session: Session, job: { op: OperationName; params: object; subjob?: string }, options: JobOptions) =>
    session.call(job.op, job.params as never, { ...options, subjob: job.subjob }) as Promise<unknown>,

  /** A simulated read with its outline. Its packed requests come as one piece of bulk bytes. */
  async plan(session: Session, params: ScanParams, options: JobOptions) {
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    const onBulk = (bytes: Uint8Array<ArrayBuffer>) => pieces.push(bytes);
    const plan = await session.call("scan", { ...params, requests: "packed" }, { ...options, onBulk });
    const packed = concatenate(pieces);
    const outline = outlineOf(new Float64Array(packed.buffer));
    await options.onBulk?.(packed);
    return { plan, outline };
  },

  /** The log of real requests, from an id on. The totals count them all. */
  async trace({ source: { traffic } }: Session, { from }: { from: number }): Promise<Trace> {
    const { bytes, elapsed_us } = traffic.totals;
    return { requests: traffic.requests.filter(({ id }) => id >= from), bytes, elapsed_us };
  },

  calibrate: (session: Session, _: object, options: JobOptions) => calibrate(session.source, options),
};

export type TaskName = keyof typeof tasks;
export type TaskParams<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
