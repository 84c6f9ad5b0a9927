import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/**
 * As it exits, Node waits for V8's compiler threads, and one that finds the heap full waits in turn for the main thread to
 * collect garbage: https://github.com/nodejs/node/issues/54918. A collection just before leaves them room to finish.
 */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}

/** Keeps Node from hanging once `command` has ended, or has called `process.exit`. */
export function exitCleanlyAfter(command: Promise<void>): void {
  process.once("exit", collectGarbage);
  // When the event loop runs dry, the wait comes before the exit event.
  void command.finally(() => {
    process.off("exit", collectGarbage);
    collectGarbage();
  });
}
