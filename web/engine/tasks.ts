import { calibrate } from "../../wasm/host/calibrate.ts";
import type { OperationName } from "../../wasm/host/protocol/index.ts";
import type { CallOptions, Session } from "../../wasm/host/session.ts";

export interface TaskContext {
  session: Session;
  /** Pass these on to `session.call`, or use them directly: they reach the caller on the page. */
  options: CallOptions;
  /** Another open file, by its `id`. */
  sessionOf(id: number): Session;
}

/** Functions that run in the worker, for `file.task(name, params)`. Parameters and results must be cloneable. */
export const tasks = {
  core: ({ session, options }: TaskContext, request: { op: OperationName; params: object }): Promise<unknown> =>
    session.call(request.op, request.params as never, options),

  /** The log of real requests, from an id on. */
  requests: async ({ session }: TaskContext, { from }: { from: number }) =>
    session.traffic.requests.filter((request) => request.id >= from),

  calibrate: ({ session, options }: TaskContext, _: object) => calibrate(session.source, options),
};

export type TaskName = keyof typeof tasks;
export type TaskParams<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
