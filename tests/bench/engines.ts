// Holds the engines' models to recordings of the engines themselves, and prints every miss.
// Usage: npx tsx tests/bench/engines.ts ENGINE,... FILE..., after `eval "$(node tools/task.mjs env --all)"`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { formatBytes } from "../../lib/units.ts";
import { commandFor, sealedEnvironment } from "../heavy/recording/engines.ts";
import { holdModel } from "../heavy/recording/held.ts";
import { QUERIES } from "../heavy/recording/queries.ts";
import { commandPath } from "../support/paths.ts";

const [engines = "", ...paths] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "underlay-bench-"));
const out = join(scratch, "run.json");

for (const engine of engines.split(",")) {
  const close: boolean[] = [];
  for (const path of paths) {
    const queries = QUERIES[basename(path).replace(/-.*/, "")];
    if (!queries) throw new Error(`A file's name must begin with one of: ${Object.keys(QUERIES).join(", ")}.`);
    const args = [commandPath, "record", resolve(path), "--out", out, "--", ...commandFor(engine, "{}", queries)];
    const counts = execFileSync(process.execPath, args, {
      cwd: scratch,
      env: sealedEnvironment(scratch),
      stdio: "pipe",
    });
    const recording = JSON.parse(readFileSync(out, "utf8"));
    for (const each of await holdModel(engine, path, queries, recording, JSON.parse(String(counts)))) {
      close.push(each.isClose);
      const figures = `model ${formatBytes(each.bytes)}, real ${formatBytes(each.real)}${each.hasSameRows ? "" : ", other rows"}`;
      if (!each.isClose || !each.hasSameRows) console.log(`  ${basename(path)}, ${each.query}: ${figures}`);
    }
  }
  console.log(`${engine}: ${close.filter(Boolean).length} of ${close.length} within 10%`);
}
rmSync(scratch, { recursive: true });
