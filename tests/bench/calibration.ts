// How close a calibrated simulation comes to real requests, against a loopback server that adds 30 ms to each.
// Usage: npx tsx tests/bench/calibration.ts [FILE CONDITION]
import { median } from "d3-array";
import { calibrate } from "../../lib/calibrate.ts";
import { Session } from "../../lib/engine/session.ts";
import { openSource } from "../../lib/http/open-source.ts";
import type { MeasuredRequest } from "../../lib/traffic.ts";
import { formatBytes, formatDuration } from "../../lib/units.ts";
import { loadEngine } from "../support/core.ts";
import { fixturePath } from "../support/paths.ts";
import { RangeServer } from "../support/range-server.ts";

const RUNS = 5;

/** The time during which any request was under way, which leaves out decoding. */
function networkUs(requests: MeasuredRequest[]): number {
  let [busy, until] = [0, 0];
  for (const { start_us, end_us } of requests) {
    busy += Math.max(0, end_us - Math.max(start_us, until));
    until = Math.max(until, end_us);
  }
  return busy;
}

const [path = fixturePath("samples/sorted.parquet"), where = "order_id = 431"] = process.argv.slice(2);
const server = await RangeServer.start(path, { delayMs: 30 });
const core = await loadEngine();
const session = new Session(core, await openSource(server.url, {}));
await session.call("open", {});
const { latency_us, bandwidth } = await calibrate(session.source);
console.log(`Calibrated: ${formatDuration(latency_us)} a request, ${formatBytes(bandwidth)} a second`);

const rows = [];
for (const { name } of (await session.call("presets", {})).presets.filter(({ family }) => family === "query")) {
  const params = { where, preset: name, latency_us, bandwidth };
  const simulated = (await session.call("scan", params)).elapsed_us;
  const opening = await session.call("first_read", params);
  const times: number[] = [];
  while (times.length < RUNS) {
    const fresh = new Session(core, await session.source.reopen(opening));
    await fresh.call("open", { tail: opening.tail });
    await fresh.call("scan", { ...params, run: true });
    times.push(networkUs(fresh.traffic.requests));
    fresh.close();
  }
  const measured = median(times) ?? 0;
  const error = `${((simulated / measured - 1) * 100).toFixed(1)}%`;
  rows.push({ preset: name, simulated: formatDuration(simulated), measured: formatDuration(measured), error });
}
session.close();
await server.close();
console.table(rows);
