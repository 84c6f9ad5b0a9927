// `npm run bench [-- SECTION... --node PATH --files FOLDER]` prints the tables of docs/performance.md.
import { deepStrictEqual, strictEqual } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { formatBytes } from "../../wasm/host/units.ts";
import { fixturePath, pagePath } from "../support/paths.ts";
import { inNode, inPython, type Job, type Measurement, natively, output } from "./measure.ts";
import { benchmarkPage, printPageFigures } from "./page.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    node: { type: "string", default: process.execPath },
    files: { type: "string", default: join(process.env.UNDERLAY_CACHE ?? tmpdir(), "workloads") },
  },
});

function workload(name: string): string {
  output("python", ["tests/bench/workloads.py", options.files, name]);
  return join(options.files, `${name}.parquet`);
}

const measured = new Map<string, Measurement>();

function measure(reader: string, job: Job, name: string): Measurement {
  const key = `${reader} ${job} ${name}`;
  // hyparquet is far from the lead and takes up to a quarter of a minute a run.
  const runs = reader === "hyparquet" || name === "huge" ? 1 : 3;
  const result = measured.get(key) ?? inNode(options.node, reader, job, workload(name), runs);
  measured.set(key, result);
  return result;
}

const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const milliseconds = (of: Measurement) => Math.round(of.milliseconds).toLocaleString("en");
const withMemory = (of: Measurement) => `${milliseconds(of)} (${formatBytes(of.peakBytes ?? 0)})`;
const verdict = (value: number, most: number) => `${value.toFixed(2)} | ${most}${value > most ? ", missed" : ""}`;

function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map((_, index) => (index === 0 ? "---" : "--:")));
}

const races: [job: "footer" | "decode" | "check", workload: string, target: number][] = [
  ["footer", "wide", 0.25],
  ["footer", "wide-10x", 0.25],
  ["decode", "orders-zstd", 0.4],
  ["decode", "orders-snappy", 0.85],
  ["decode", "many-pages", 0.1],
  ["check", "orders-zstd", 0.55],
];

const sections: Record<string, () => unknown> = {
  wasm() {
    heading("ms (peak memory)", "Underlay", "parquet-wasm", "hyparquet", "Ratio to parquet-wasm", "Target");
    for (const [job, name, target] of races) {
      const ours = measure("underlay", job, name);
      if (job === "check") strictEqual(ours.errors, 0);
      const peerJob = job === "check" ? "decode" : job;
      const peer = measure("parquet-wasm", peerJob, name);
      const cells = [ours, peer, measure("hyparquet", peerJob, name)].map(withMemory);
      row(`${job} \`${name}\``, ...cells, verdict(ours.milliseconds / peer.milliseconds, target));
    }
  },

  checksums() {
    heading("Decode with a checksum of every value", "ms", "pyarrow's values give the same");
    for (const [, name] of races.filter(([job]) => job === "decode")) {
      const ours = measure("underlay", "checksum", name);
      deepStrictEqual(ours.checksums, inPython("pyarrow", "checksum", workload(name), 1).checksums);
      row(`\`${name}\``, milliseconds(ours), "yes");
    }
  },

  growth() {
    heading("Growth", "Measured", "Ratio", "Target");
    for (const [job, small, large] of [
      ["footer", "wide", "wide-10x"],
      ["decode", "orders-zstd-tenth", "orders-zstd"],
      ["decode", "many-pages-tenth", "many-pages"],
    ] as const) {
      const [from, to] = [measure("underlay", job, small), measure("underlay", job, large)];
      const times = `${milliseconds(from)} and ${milliseconds(to)} ms`;
      row(`${job} \`${small}\`, then \`${large}\``, times, verdict(to.milliseconds / from.milliseconds, 12));
    }
    const [small = 0, large = 0] = ["orders-zstd", "huge"].map((name) => measure("underlay", "check", name).peakBytes);
    const peaks = `${formatBytes(small)} and ${formatBytes(large)}`;
    row("Peak memory of check on `orders-zstd`, then `huge`", peaks, verdict(large / small, 1.5));

    const { peakBytes = 0, idleBytes = 0, footer = 0 } = measure("underlay", "footer", "wide-10x");
    const sizes = `${formatBytes(peakBytes - idleBytes)} for ${formatBytes(footer)}`;
    row("Memory with `wide-10x` open, to its footer", sizes, verdict((peakBytes - idleBytes) / footer, 3));
  },

  native() {
    heading("Native, one thread, ms (peak memory)", "Underlay", "pyarrow", "Polars", "Ratio to the faster");
    for (const [job, name] of races) {
      if (job === "check") continue;
      const ours = natively(job, workload(name), 3);
      const peers = ["pyarrow", "polars"].map((peer) => inPython(peer, job, workload(name), 3));
      const ratio = ours.milliseconds / Math.min(...peers.map((peer) => peer.milliseconds));
      row(`${job} \`${name}\``, milliseconds(ours), ...peers.map(withMemory), ratio.toFixed(2));
    }
  },

  load() {
    const html = readFileSync(join(pagePath, "index.html"), "utf8");
    const isLoadedFirst = (name: string) => html.includes(name) || /^worker-|\.wasm$/.test(name);
    const assets = readdirSync(join(pagePath, "assets")).filter((name) => /\.(js|css|wasm)$/.test(name));
    const gzipped = (names: string[]) =>
      names.reduce((sum, name) => sum + gzipSync(readFileSync(join(pagePath, "assets", name)), { level: 9 }).length, 0);
    heading("Gzipped", "Size", "Target");
    row(
      "First load: HTML, script, styles and wasm",
      formatBytes(gzipSync(html).length + gzipped(assets.filter(isLoadedFirst))),
      "600 KB",
    );
    row("Of which wasm", formatBytes(gzipped(assets.filter((name) => name.endsWith(".wasm")))), "");
    row("Views loaded when first shown", formatBytes(gzipped(assets.filter((name) => !isLoadedFirst(name)))), "");
  },

  async page() {
    console.log();
    const files = ["huge", "orders-zstd", "wide", "wide-10x", "many-pages"].map(workload);
    printPageFigures(await benchmarkPage([fixturePath("samples/tiny.parquet"), ...files]));
  },
};

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${output(options.node, ["--version"]).stdout.trim()}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(sections)) {
  const section = sections[name];
  if (!section) throw new Error(`There is no section "${name}". The sections: ${Object.keys(sections).join(", ")}.`);
  await section();
}
