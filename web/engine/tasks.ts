import type { CallOptions, OperationName, ScanParams, Session } from "../../lib/index.ts";
import { calibrate, concatenate } from "../../lib/index.ts";
import { outlineOf } from "./packed-requests.ts";

interface TaskContext {
  session: Session;
  /** Pass these on to `session.call`, or use them directly: they reach the caller on the page. */
  options: CallOptions;
}

/** Functions that run in the worker, for `file.task(name, params)`. Parameters and results must be cloneable. */
export const tasks = {
  core: ({ session, options }: TaskContext, request: { op: OperationName; params: object }): Promise<unknown> =>
    session.call(request.op, request.params as never, options),

  /** A simulated read with its outline. Its packed requests come as one piece of bulk bytes. */
  async plan({ session, options }: TaskContext, params: ScanParams) {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const onBulk = (bytes: Uint8Array<ArrayBuffer>) => parts.push(bytes);
    const plan = await session.call("scan", { ...params, requests: "packed" }, { ...options, onBulk });
    const packed = concatenate(parts);
    const outline = outlineOf(new Float64Array(packed.buffer));
    await options.onBulk?.(packed);
    return { plan, outline };
  },

  /** The log of real requests, from an id on. */
  requests: async ({ session }: TaskContext, { from }: { from: number }) =>
    session.traffic.requests.filter((request) => request.id >= from),

  calibrate: ({ session, options }: TaskContext, _: object) => calibrate(session.source, options),
};

export type TaskName = keyof typeof tasks;
export type TaskParams<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
