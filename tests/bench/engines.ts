// Sets the engine presets beside those libraries' real reads, by a loopback server's log.
// Usage: npx tsx tests/bench/engines.ts ORDERS_ZSTD.parquet, with `npm run env`'s Python on the path.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { asyncBufferFromUrl, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { formatBytes, plural } from "../../lib/units.ts";
import { commandPath, projectRoot } from "../support/paths.ts";
import { RangeServer } from "../support/range-server.ts";

const run = promisify(execFile);

const QUERIES = [
  { column: "order_id", value: 3_141_592 },
  { column: "message_id", value: "M-2699684952" },
];

async function readWith(engine: string, url: string, { column, value }: (typeof QUERIES)[number]): Promise<number> {
  if (engine === "hyparquet") {
    const filter = { [column]: { $eq: typeof value === "number" ? BigInt(value) : value } };
    return (await parquetReadObjects({ file: await asyncBufferFromUrl({ url }), filter, compressors })).length;
  }
  const script = join(projectRoot, "tests", "bench", "engine_reads.py");
  const env = { PATH: process.env.PATH, AWS_EC2_METADATA_DISABLED: "true" };
  return Number((await run("python", [script, engine, url, column, JSON.stringify(value)], { env })).stdout);
}

const path = process.argv[2];
if (!path) throw new Error("Name the orders-zstd workload.");
const rows = [];
for (const query of QUERIES) {
  for (const engine of ["pyarrow", "polars", "hyparquet"]) {
    const server = await RangeServer.start(path);
    const matches = await readWith(engine, server.url, query).finally(() => server.close());
    const where = `${query.column} = '${query.value}'`;
    const flags = ["--where", where, "--preset", engine, "--run", "--json"];
    const model = JSON.parse((await run(process.execPath, [commandPath, "scan", path, ...flags])).stdout);
    if (model.matches !== matches) throw new Error(`${engine} finds ${matches} rows, and Underlay ${model.matches}.`);
    rows.push({
      where,
      engine,
      model: `${plural(model.request_count, "request")}, ${formatBytes(model.bytes)}`,
      real: `${plural(server.log.length, "request")}, ${formatBytes(server.bytesSent)}`,
      "its first requests": server.log
        .slice(0, 5)
        .map(({ method, bytes }) => (method === "GET" ? bytes : method))
        .join(" "),
    });
  }
}
console.table(rows);
