// The library as the page uses it: what it asks and tells becomes state that views can show.
import { create } from "zustand";
import type { Cost, OpenOptions, ParquetFile, ScanParams, TrafficTotals } from "../../lib/index.ts";
import { open, serviceOf, sourceFailure, tidyAddress } from "../../lib/index.ts";

/** Where a file's bytes come from. A sample is fetched whole, so that it needs no server that knows ranges. */
export type Origin =
  | { kind: "file"; file: File }
  | { kind: "sample"; name: string; url: string }
  | { kind: "url"; address: string; download?: boolean };

interface EngineState {
  /** Calls on a remote file that wait for the user to agree to a large read. */
  questions: { cost: Cost; answer(yes: boolean): void }[];
  /** One entry for each time that the engine's worker died. */
  deaths: { reason: string; at: number }[];
}

export const useEngine = create<EngineState>(() => ({ questions: [], deaths: [] }));

/** For work that nobody asked for: it fails with the code "declined" rather than ask the user. */
export const neverAsk = () => false;

export function askUser(cost: Cost, ended: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      useEngine.setState(({ questions }) => ({ questions: questions.filter((other) => other.answer !== answer) }));
      resolve(yes);
    };
    useEngine.setState(({ questions }) => ({ questions: [...questions, { cost, answer }] }));
    ended.addEventListener("abort", () => answer(false));
  });
}

type Counts = Pick<TrafficTotals, "requests" | "bytes" | "pending">;
const NONE: Counts = { requests: 0, bytes: 0, pending: 0 };

/** `browsing` is the file's own log. `all` adds its runs, and what it read before a restart. */
const createMeter = () => create(() => ({ browsing: NONE, all: NONE, includesRuns: false }));
type Meter = ReturnType<typeof createMeter>;
const meters = new WeakMap<ParquetFile, Meter>();
const unmetered = createMeter();

export const useReads = (file: ParquetFile) => (meters.get(file) ?? unmetered)();

/** Adds one log's totals to a meter as they grow. */
function countInto(meter: Meter, isRun: boolean) {
  let counted = NONE;
  function onTraffic(totals: Counts): void {
    const { all, browsing, includesRuns } = meter.getState();
    const sum = (key: keyof Counts) => all[key] + totals[key] - counted[key];
    const grown = { requests: sum("requests"), bytes: sum("bytes"), pending: sum("pending") };
    meter.setState({ all: grown, browsing: isRun ? browsing : totals, includesRuns: includesRuns || isRun });
    counted = totals;
  }
  // The next worker's log starts empty, and nothing is under way any more.
  function onRestart(): void {
    onTraffic({ ...counted, pending: 0 });
    counted = NONE;
  }
  return { onTraffic, onRestart };
}

/** Every open file hears of one death in the same turn. */
let isDeathNoted = false;
function noteDeath(reason: string): void {
  if (!isDeathNoted) useEngine.setState(({ deaths }) => ({ deaths: [...deaths, { reason, at: performance.now() }] }));
  isDeathNoted = true;
  queueMicrotask(() => {
    isDeathNoted = false;
  });
}

/** A bucket, a folder in one, a glob or an Iceberg table's metadata. */
function refusePrefix(address: string): void {
  if (!serviceOf(address) || !/:\/\/[^/]+$|\/$|\*|\.metadata\.json$/.test(address)) return;
  const command = `underlay '${address.replaceAll("'", "'\\''")}'`;
  throw sourceFailure("prefix", `${address} names many files, and a page cannot list a bucket.`, { command });
}

async function inputOf(origin: Origin, signal?: AbortSignal): Promise<File | string> {
  if (origin.kind === "url") refusePrefix(tidyAddress(origin.address));
  if (origin.kind !== "sample") return origin.kind === "file" ? origin.file : origin.address;
  const response = await fetch(origin.url, { signal }).catch(() => null);
  if (!response?.ok) throw sourceFailure("unreachable", `The sample ${origin.name} could not be fetched.`);
  return new File([await response.blob()], origin.name);
}

export async function openFile(origin: Origin, options: Pick<OpenOptions, "keys" | "signal" | "onProgress">) {
  const meter = createMeter();
  const { onTraffic, onRestart } = countInto(meter, false);
  const file = await open(await inputOf(origin, options.signal), {
    ...options,
    download: origin.kind === "url" && origin.download,
    confirm: askUser,
    // A view that shows faults asks for them. The others show what could be read.
    onFault: () => {},
    onTraffic,
    onRestart(reason) {
      onRestart();
      noteDeath(reason);
    },
  });
  meters.set(file, meter);
  return file;
}

/** A copy with nothing cached, for a measured run. Its reads count as the file's. */
export function openForRun(file: ParquetFile, strategy: ScanParams, signal: AbortSignal): Promise<ParquetFile> {
  return file.fresh(strategy, { signal, ...countInto(meters.get(file) ?? createMeter(), true) });
}
