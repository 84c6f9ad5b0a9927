// How close a calibrated simulation comes to real requests, against a loopback server that adds 30 ms to each.
// Usage: npx tsx tests/bench/calibration.ts [FILE CONDITION]
import { median } from "d3-array";
import { formatBytes, formatDuration } from "../../wasm/host/units.ts";
import { fixturePath } from "../support/paths.ts";
import { RangeServer } from "../support/range-server.ts";
import { scan } from "./scan-support.ts";

const LADDER = ["no-pruning", "statistics", "page-index", "tail", "gap", "parallel", "big-tail"];
const RUNS = 5;

const [path = fixturePath("samples/sorted.parquet"), where = "order_id = 431"] = process.argv.slice(2);
const server = await RangeServer.start(path, { delayMs: 30 });
const { latency_us, bandwidth } = await scan(server.url, "--calibrate", "--footer-only");
console.log(`Calibrated: ${formatDuration(latency_us)} a request, ${formatBytes(bandwidth)} a second`);

const rows = [];
for (const preset of LADDER) {
  const flags = ["--where", where, "--preset", preset, "--latency-us", `${latency_us}`, "--bandwidth", `${bandwidth}`];
  const simulated = (await scan(server.url, ...flags)).elapsed_us;
  const times = [];
  while (times.length < RUNS) times.push((await scan(server.url, ...flags, "--run")).measured.elapsed_us);
  const measured = median(times) ?? 0;
  rows.push({
    preset,
    simulated: formatDuration(simulated),
    measured: formatDuration(measured),
    error: `${((simulated / measured - 1) * 100).toFixed(1)}%`,
  });
}
await server.close();
console.table(rows);
