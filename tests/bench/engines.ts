// Holds the engines' models to recordings of the engines themselves.
// Usage: npx tsx tests/bench/engines.ts FOLDER [ENGINE...], after `eval "$(node tools/task.mjs env --all)"`.
// FOLDER has trips-WRITER.parquet and events-WRITER.parquet, as docs/queries.md describes them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes } from "../../lib/units.ts";
import { byQuery, commandFor, type Query, query } from "../heavy/recording/engines.ts";
import { commandPath } from "../support/paths.ts";

const at = (timestamp: string) => ({ timestamp });
const QUERIES: Record<string, Query[]> = {
  trips: [
    query("fare,tip"),
    query("", [["pickup_at", ">=", at("2024-01-30T00:00:00")]]),
    query("total", [
      ["pickup_at", ">=", at("2024-01-10T00:00:00")],
      ["pickup_at", "<", at("2024-01-11T00:00:00")],
    ]),
    query("", [["distance", ">", 100]]),
    query("", [["fare", ">", 5000]]),
    query("", [["total", "<", 0]]),
    query("", [["passengers", "=", 2.5]]),
    query("", [["forwarded", "=", "X"]]),
    query("fare", [["pickup_zone", "in", [7, 300]]]),
    query("", [["vendor", "in", [3, 4]]]),
    query("tip", [["distance", ">", 120]], [["vendor", "=", 3]]),
    query("", [
      ["pickup_zone", "=", 12],
      ["distance", ">", 60],
    ]),
  ],
  events: [
    query("kind"),
    query("", [["event_id", "=", "7fffffff-0000-4000-8000-000000000000"]]),
    query("", [["user_number", "=", 5_000_000_001]]),
    query("", [["seen_at", "<", at("2024-03-02T00:00:00+00:00")]]),
    query("user_number", [["kind", "=", "purchase"]]),
    query("", [["kind", "=", "refund"]]),
    query("kind", [["context.country", "=", "SE"]]),
    query("", [["context.country", "=", "ZZ"]]),
  ],
};

const [folder, ...named] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder of files.");
const scratch = mkdtempSync(join(tmpdir(), "underlay-bench-"));
const env = { PATH: process.env.PATH, HOME: scratch, TZ: "UTC", AWS_EC2_METADATA_DISABLED: "true" };
const underlay = (...args: string[]) =>
  JSON.parse(execFileSync(process.execPath, [commandPath, ...args], { env, encoding: "utf8", stdio: "pipe" }));

for (const engine of named.length > 0 ? named : ["pyarrow", "duckdb", "polars", "datafusion", "hyparquet"]) {
  const close: boolean[] = [];
  for (const name of readdirSync(folder).filter((each) => /-(pyarrow|duckdb|polars)\.parquet$/.test(each))) {
    const [path, out] = [join(folder, name), join(scratch, "run.json")];
    const queries = QUERIES[name.replace(/-.*/, "")] ?? [];
    const counts = underlay("record", path, "--out", out, "--", ...commandFor(engine, "{}", queries));
    const recorded = byQuery(JSON.parse(readFileSync(out, "utf8")));
    for (const [index, { columns, sql }] of queries.entries()) {
      const flags = ["--columns", columns.join(), "--where", sql, "--preset", engine, "--run", "--json"];
      const model = underlay("scan", path, ...flags);
      const real = recorded[index]?.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
      close.push(Math.abs(model.bytes - real) <= real / 10);
      const rows = model.matches === counts[index] ? "" : `; ${model.matches} rows, really ${counts[index]}`;
      const figures = `model ${formatBytes(model.bytes)}, real ${formatBytes(real)}${rows}`;
      if (!close.at(-1) || rows) console.log(`  ${name}, ${columns.join() || "*"} where ${sql}: ${figures}`);
    }
  }
  console.log(`${engine}: ${close.filter(Boolean).length} of ${close.length} within 10%`);
}
rmSync(scratch, { recursive: true });
