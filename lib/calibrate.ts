import type { Source } from "./source.ts";

/** What the simulator needs to know of a network, and what it took to learn it. */
export interface Calibration {
  latency_us: number;
  /** Bytes a second, on one connection. */
  bandwidth: number;
  /** False for a file so small that its transfer is lost in the jitter of the latency. Ignore `bandwidth` then. */
  bandwidth_measured: boolean;
  requests: number;
  bytes: number;
}

const LATENCY_SAMPLES = 5;
/** Growing, so that a slow link stops early and a fast one gets past TCP's slow start. */
const BANDWIDTH_SAMPLES = [128 * 1024, 1024 * 1024, 2 * 1024 * 1024] as const;
const LONG_ENOUGH_US = 250_000;
/** A transfer shorter than this is lost in the latency's own jitter. */
const SHORTEST_TRANSFER_US = 100;

/** Times at most 9 reads of 3.3 MB in all, one after another. They appear in the source's log. */
export async function calibrate(source: Source, { signal }: { signal?: AbortSignal } = {}): Promise<Calibration> {
  const { traffic, size } = source;
  const cold = await source.reopen({ discovery: "known", traffic, signal });
  const spent = { requests: 0, bytes: 0 };
  const time = async (sampleBytes: number, why: string) => {
    const length = Math.min(sampleBytes, size);
    // From the middle, since the command's relay has the tail cached.
    const start = Math.floor((size - length) / 2);
    const began = performance.now();
    await cold.read({ start, end: start + length, phase: "data", why }, { round: traffic.nextRound(), signal });
    spent.requests++;
    spent.bytes += length;
    return { length, microseconds: (performance.now() - began) * 1000 };
  };
  try {
    await time(1, "open a connection");
    const latencies: number[] = [];
    while (latencies.length < LATENCY_SAMPLES) latencies.push((await time(1, "measure the latency")).microseconds);
    const latency = latencies.sort((a, b) => a - b)[Math.floor(LATENCY_SAMPLES / 2)] ?? 0;

    let bandwidth = 0;
    for (const sampleBytes of BANDWIDTH_SAMPLES) {
      const { length, microseconds } = await time(sampleBytes, "measure the bandwidth");
      const transfer = Math.max(microseconds - latency, SHORTEST_TRANSFER_US);
      bandwidth = Math.round((length / transfer) * 1e6);
      if (length === size || transfer > LONG_ENOUGH_US) break;
    }
    return { latency_us: Math.round(latency), bandwidth, bandwidth_measured: size >= BANDWIDTH_SAMPLES[0], ...spent };
  } finally {
    cold.close();
  }
}
