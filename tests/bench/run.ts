// `npm run bench [-- SECTION... --node PATH --files FOLDER --rounds N]` prints the tables of docs/performance.md.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatBytes } from "../../lib/units.ts";
import { fixturePath, pagePath } from "../support/paths.ts";
import { downloadsOfPage, gzippedSize } from "./downloads.ts";
import { asCommand, inNode, inPython, type Job, type Measurement, natively, output } from "./measure.ts";
import { benchmarkOverview } from "./overview.ts";
import { benchmarkPage, openingTime, printPageFigures } from "./page.ts";
import { tableCosts } from "./table-costs.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    node: { type: "string", default: process.execPath },
    rounds: { type: "string", default: "5" },
    files: { type: "string", default: join(process.env.UNDERLAY_CACHE ?? tmpdir(), "workloads") },
  },
});

function workload(name: string): string {
  output("python", ["tests/bench/workloads.py", options.files, name]);
  return join(options.files, `${name}.parquet`);
}

type Entrant = [reader: string, job: Job, workload: string];

function measure(...[reader, job, name]: Entrant): Measurement {
  // hyparquet is far from the lead and takes up to a quarter of a minute a run.
  const runs = reader === "hyparquet" || name === "huge" ? 1 : 3;
  return inNode(options.node, reader, job, workload(name), runs);
}

/** A shared machine's speed drifts, so the two take turns, and each round gives a ratio of its own. */
function race(first: Entrant | (() => Measurement), second: Entrant | (() => Measurement)) {
  const time = (entrant: typeof first) => (Array.isArray(entrant) ? measure(...entrant) : entrant());
  const rounds = Array.from({ length: Number(options.rounds) }, () => {
    const times = [time(first), time(second)] as const;
    return { times, ratio: times[0].milliseconds / times[1].milliseconds };
  });
  const ratios = rounds.map(({ ratio }) => ratio);
  const middle = rounds.toSorted((a, b) => a.ratio - b.ratio)[rounds.length >> 1]!;
  return { ...middle, spread: `${figure(Math.min(...ratios))} to ${figure(Math.max(...ratios))}` };
}

const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const milliseconds = (of: Measurement) => Math.round(of.milliseconds).toLocaleString("en");
const withMemory = (of: Measurement) => `${milliseconds(of)} (${formatBytes(of.peakBytes ?? 0)})`;
const figure = (value: number) => value.toFixed(value < 0.2 ? 3 : 2);
const verdict = (value: number, most: number) => `${figure(value)} | ${most}${value > most ? ", missed" : ""}`;

function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map((_, index) => (index === 0 ? "---" : "--:")));
}

/** Times the command less its start-up, which is the time of `schema` on a tiny file. */
function withoutStartUp() {
  const idle = () => asCommand(options.node, ["schema", fixturePath("samples/tiny.parquet"), "--json"]).milliseconds;
  const startUp = Math.min(idle(), idle(), idle(), idle(), idle());
  return (...args: string[]) =>
    () => {
      const measured = asCommand(options.node, args, args[0] === "diff" ? 1 : 0);
      return { ...measured, milliseconds: measured.milliseconds - startUp };
    };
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
    heading("ms (peak memory)", "Underlay", "parquet-wasm", "hyparquet", "Ratio to parquet-wasm", "Target", "Spread");
    for (const [job, name, target] of races) {
      const peerJob = job === "check" ? "decode" : job;
      const { times, ratio, spread } = race(["underlay", job, name], ["parquet-wasm", peerJob, name]);
      const cells = [...times, measure("hyparquet", peerJob, name)].map(withMemory);
      row(`${job} \`${name}\``, ...cells, verdict(ratio, target), spread);
    }
  },

  /** What a user waits for: from starting Node until it exits, with the output thrown away. */
  command() {
    heading("The whole command", "ms");
    for (const [name, file] of [
      ["schema", "orders-zstd"],
      ["schema", "wide-10x"],
      ["check", "orders-zstd"],
    ] as const) {
      const args = [name, workload(file)];
      const once = () => asCommand(options.node, args).milliseconds;
      const best = Math.min(...Array.from({ length: 3 }, once));
      row(`\`underlay ${name} ${file}\``, milliseconds({ milliseconds: best }));
    }
  },

  /** Both sides have two cores. */
  cores() {
    const [orders, wide, other] = ["orders-zstd", "columns-100k", "columns-100k-changed"].map(workload) as [
      string,
      string,
      string,
    ];
    const ours = withoutStartUp();
    const peer = (name: string, job: "read" | "json" | "footer", path: string) => () =>
      inPython(name, job, path, job === "json" ? 1 : 2, 2);
    const check = ours("check", orders, "--jobs", "2");
    heading("ms (peak memory)", "Underlay", "The other", "Ratio", "Target", "Spread");
    for (const [title, first, second, target] of [
      ["`check`, to Polars' plain read", check, peer("polars", "read", orders), 1.7],
      [
        "`rows --json`, to DuckDB's `COPY` to JSON",
        ours("rows", orders, "--json", "--jobs", "2"),
        peer("duckdb", "json", orders),
        1.2,
      ],
      ["`rows --csv`, to `rows --json`", ours("rows", orders, "--csv"), ours("rows", orders, "--json"), 1],
      ["`check` with two workers, to one", check, ours("check", orders, "--jobs", "1"), 0.6],
      [
        "`sizes` on 100,000 columns, to pyarrow's footer parse",
        ours("sizes", wide, "--json"),
        peer("pyarrow", "footer", wide),
        2,
      ],
      [
        "`diff` of two such files, 1,000 columns changed, to the same",
        ours("diff", wide, other, "--json"),
        peer("pyarrow", "footer", wide),
        2,
      ],
    ] as const) {
      const { times, ratio, spread } = race(first, second);
      row(title, ...times.map(withMemory), verdict(ratio, target), spread);
    }
    row("`check` of `huge`", withMemory(ours("check", workload("huge"), "--jobs", "2")()), "", "", "", "");
    for (const where of ["", "reading_03 < 0.001"]) {
      const measured = ours("advise", workload("huge"), "--where", where)();
      row(`\`advise\` of \`huge\`${where && ", trying a sort"}`, withMemory(measured), "", "", "5,000 ms", "");
    }
  },

  tables() {
    const ours = withoutStartUp();
    const [lake, large] = ["lake", "lake-10x"].map(workload) as [string, string];
    const schema = ours("schema", lake, "--json");
    heading("ms (peak memory)", "Underlay", "The other", "Ratio", "Target", "Spread");
    for (const [title, first, second, target] of [
      [
        "`schema` of 3,100 files, to DuckDB's `parquet_schema`",
        schema,
        () => inPython("duckdb", "schema", lake, 2, 2),
        2,
      ],
      ["`schema` of 31,000 files, to 3,100", ours("schema", large, "--json"), schema, 12],
    ] as const) {
      const { times, ratio, spread } = race(first, second);
      row(title, ...times.map(withMemory), verdict(ratio, target), spread);
    }
    row("`check` of 3,100 files", withMemory(ours("check", lake, "--json")()), "", "", "", "");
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
      const { times, ratio } = race(["underlay", job, large], ["underlay", job, small]);
      const both = `${milliseconds(times[1])} and ${milliseconds(times[0])} ms`;
      row(`${job} \`${small}\`, then \`${large}\``, both, verdict(ratio, 12));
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

  async spark() {
    heading("Command", "Files", "CPU seconds", "Peak memory", "Requests");
    for await (const cells of tableCosts(options.node, workload)) row(...cells);
  },

  async load() {
    const { start, file } = await downloadsOfPage();
    const assets = readdirSync(join(pagePath, "assets")).map((name) => `assets/${name}`);
    const later = assets.filter((name) => /\.(js|css|bin|wasm)$/.test(name) && !file.includes(name));
    const gzipped = (names: string[]) => formatBytes(gzippedSize(names));
    heading("Gzipped", "Size", "Target");
    row("First load: all that the start screen fetches", gzipped(start), "600 KB");
    row("Of which wasm", gzipped(start.filter((name) => name.endsWith(".wasm"))), "");
    row("With a file open, and a byte explained", gzipped(file), "");
    row(
      "Loaded when first needed: other views, the later module, the compressors and Brotli's dictionary",
      gzipped(later),
      "",
    );
  },

  async opening() {
    heading("ms", "The page", "parquet-wasm's footer parse", "Ratio", "Target");
    const opened = { milliseconds: await openingTime(workload("wide-10x")) };
    const parsed = measure("parquet-wasm", "footer", "wide-10x");
    const ratio = verdict(opened.milliseconds / parsed.milliseconds, 0.35);
    row("Opening `wide-10x` and drawing its map", milliseconds(opened), milliseconds(parsed), ratio);
  },

  async page() {
    console.log();
    const files = ["huge", "orders-zstd", "wide", "wide-10x", "many-pages"].map(workload);
    printPageFigures(await benchmarkPage([fixturePath("samples/tiny.parquet"), ...files]));
  },

  async overview() {
    heading("A table of 100,000 files in the page", "Measured");
    for (const figure of await benchmarkOverview(options.node, options.files)) row(...figure);
  },
};

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${output(options.node, ["--version"]).stdout.trim()}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(sections)) {
  const section = sections[name];
  if (!section) throw new Error(`There is no section "${name}". The sections: ${Object.keys(sections).join(", ")}.`);
  await section();
}
