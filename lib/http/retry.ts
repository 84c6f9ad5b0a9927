import { sourceFailure } from "../error.ts";
import { formatDuration } from "../units.ts";
import { Interruption } from "./failures.ts";

const ATTEMPTS = 5;
const FIRST_PAUSE_MILLISECONDS = 200;
const LONGEST_PAUSE_MILLISECONDS = 30_000;

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal?.addEventListener("abort", end);
  });
}

/** Repeats `work` after an Interruption, with jittered backoff. `work` is told how many attempts have failed. */
export async function retrying<Result>(
  signal: AbortSignal | undefined,
  work: (failures: number) => Promise<Result>,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await work(failures);
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Interruption)) throw error;
      const { code, message } = error.fault;
      if (error.retryAfter > LONGEST_PAUSE_MILLISECONDS) {
        throw sourceFailure(code, `${message} It asks for a pause of ${formatDuration(error.retryAfter * 1000)}.`);
      }
      if (failures + 1 === ATTEMPTS) throw sourceFailure(code, `${message} Gave up after ${ATTEMPTS} attempts.`);
      const backoff = FIRST_PAUSE_MILLISECONDS * 2 ** failures * (0.5 + Math.random() / 2);
      await pause(Math.max(backoff, error.retryAfter), signal);
    }
  }
}
