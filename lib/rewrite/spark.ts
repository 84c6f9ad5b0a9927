import type { PlannedColumn, RewritePlan } from "../protocol.ts";
import { codecName, lines, literal, type Program, sharedLimits, sortPath } from "./python.ts";

const identifier = (name: string) => `\`${name.replaceAll("`", "``")}\``;

function columnOptions({ path, encoding, filter_values }: PlannedColumn): [string, string | number][] {
  const name = path.join(".").replaceAll(".list.item", ".list.element");
  const options: [string, string | number][] = [];
  if (encoding !== "RLE_DICTIONARY") options.push([`parquet.enable.dictionary#${name}`, "false"]);
  if (filter_values > 0) options.push([`parquet.bloom.filter.expected.ndv#${name}`, filter_values]);
  return options;
}

export function sparkProgram(plan: RewritePlan): Program {
  const sort = sortPath(plan);
  const options: [string, string | number][] = [
    ["compression", plan.codec === "lz4" ? "lz4_raw" : codecName(plan.codec)],
    ["parquet.writer.version", plan.version2 ? "PARQUET_2_0" : "PARQUET_1_0"],
    ["parquet.block.row.count.limit", Math.min(plan.row_group_rows, 2 ** 31 - 1)],
    ["parquet.block.size", 2 ** 29],
    ["parquet.dictionary.page.size", plan.dictionary_bytes],
    ["parquet.bloom.filter.max.bytes", 2 ** 27],
    ...plan.columns.flatMap(columnOptions),
  ];
  const body = lines(
    "OPTIONS = {",
    ...options.map(([key, value]) => `    ${literal(key)}: ${literal(String(value))},`),
    "}",
    "",
    "spark = SparkSession.builder.getOrCreate()",
    'spark.conf.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")',
    "# One task reads the whole file, which keeps its rows in order.",
    'spark.conf.set("spark.sql.files.maxPartitionBytes", 2**50)',
    'spark.conf.set("spark.sql.files.minPartitionNum", 1)',
    "# Spark takes a path for a pattern.",
    'rows = spark.read.parquet("file://" + re.sub(r"[][{}*?\\\\]", r"\\\\\\g<0>", source)).coalesce(1)',
    sort && `rows = rows.sortWithinPartitions(rows[${literal(sort.map(identifier).join("."))}].asc_nulls_last())`,
    'parts = os.path.join(folder.name, "parts")',
    'rows.write.options(**OPTIONS).parquet("file://" + parts)',
    '(part,) = (name for name in os.listdir(parts) if name.endswith(".parquet"))',
    "os.rename(os.path.join(parts, part), draft)",
  ).join("\n");
  return {
    imports: ["import re", "", "from pyspark.sql import SparkSession"],
    body,
    limits: lines(
      "Spark writes delta encodings only with version 2 pages, for every column without a dictionary, and no BYTE_STREAM_SPLIT.",
      ...sharedLimits(plan, "Spark"),
      "Spark replaces the key-value metadata by its own.",
    ),
  };
}
