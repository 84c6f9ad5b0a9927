// Queries, and the command lines with which real engines run them.
import { join } from "node:path";
import type { RecordedRequest, Recording } from "../../../lib/recording/format.ts";

type Value = number | string | { timestamp: string };
export type Predicate = [column: string, sign: string, value: Value | Value[]];

export interface Query {
  /** None means all. */
  columns: string[];
  sql: string;
  any: Predicate[][];
  /** As the engine's language has it. */
  setting?: string;
}

function literal(value: Value | Value[]): string {
  if (value === "null") return "NULL";
  if (Array.isArray(value)) return `(${value.map(literal).join(", ")})`;
  return typeof value === "number" ? String(value) : `'${typeof value === "string" ? value : value.timestamp}'`;
}

/** Each group is joined by AND, and the groups by OR. */
export function query(columns: string, ...any: Predicate[][]): Query {
  const all = (group: Predicate[]) => group.map(([name, sign, value]) => `${name} ${sign} ${literal(value)}`);
  return {
    columns: columns.split(",").filter(Boolean),
    sql: any.map((group) => all(group).join(" AND ")).join(" OR "),
    any,
  };
}

export function commandFor(engine: string, url: string, queries: Query[]): string[] {
  const text = JSON.stringify(queries);
  if (engine === "hyparquet") return [process.execPath, join(import.meta.dirname, "read-hyparquet.mjs"), url, text];
  const variable = { datafusion: "UNDERLAY_DATAFUSION", spark: "UNDERLAY_SPARK_DELTA" }[engine] ?? "UNDERLAY_READERS";
  const prefix = process.env[variable];
  if (!prefix) throw new Error(`${variable} is not set. Run \`eval "$(node tools/task.mjs env --all)"\`.`);
  return [join(prefix, "bin/python"), "-B", join(import.meta.dirname, "read.py"), engine, url, text];
}

/** The requests of each query. Those for the one file are all that it counts. */
export function byQuery({ requests }: Recording): RecordedRequest[][] {
  const parts: RecordedRequest[][] = [[]];
  for (const request of requests) {
    if (request.file === null && request.method === "HEAD") parts.push([]);
    else parts.at(-1)?.push(request);
  }
  return parts.slice(0, -1);
}

/** Nothing is inherited, so no engine finds a credential or a proxy, and Spark stays on loopback. */
export function sealedEnvironment(home: string): Record<string, string> {
  return {
    ...{ PATH: "/usr/bin:/bin", HOME: home, TMPDIR: home, TZ: "UTC", AWS_EC2_METADATA_DISABLED: "true" },
    JAVA_HOME: `${process.env.UNDERLAY_SPARK_DELTA}/lib/jvm`,
    SPARK_HOME: `${process.env.UNDERLAY_SPARK_DELTA}/lib/python3.12/site-packages/pyspark`,
    SPARK_CONF_DIR: join(import.meta.dirname, "../tables/spark-conf"),
    ...{ SPARK_LOCAL_DIRS: home, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "127.0.0.1" },
    SPARK_SCALA_VERSION: "2.13",
  };
}
