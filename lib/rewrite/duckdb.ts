import type { RewritePlan } from "../protocol.ts";
import { codecName, lines, literal, type Program, sharedLimits, sortPath } from "./python.ts";

const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

export function duckdbProgram(plan: RewritePlan): Program {
  const sort = sortPath(plan);
  const options = lines(
    "FORMAT parquet",
    `COMPRESSION ${codecName(plan.codec, "uncompressed")}`,
    `ROW_GROUP_SIZE ${plan.row_group_rows}`,
    `PARQUET_VERSION ${plan.version2 ? "V2" : "V1"}`,
    `DICTIONARY_SIZE_LIMIT ${plan.dictionary_entries}`,
    `WRITE_BLOOM_FILTER ${plan.columns.some(({ filter_values }) => filter_values > 0)}`,
  );
  const body = `ORDER = ${literal(sort ? `ORDER BY ${sort.map(identifier).join(".")}` : "")}
OPTIONS = [
${options.map((option) => `    ${literal(option)},`).join("\n")}
]


def quoted(text):
    return "'" + text.replace("'", "''") + "'"


# With more threads, row groups come out uneven.
database = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
pattern = quoted(glob.escape(source))
entries = [
    f"{quoted(key.decode())}: from_hex('{value.hex()}')"
    for key, value in database.sql(f"SELECT key, coalesce(value, '') FROM parquet_kv_metadata({pattern})").fetchall()
    # These describe the schema, which DuckDB writes in its own way.
    if key not in (b"ARROW:schema", b"geo")
]
if entries:
    OPTIONS.append("KV_METADATA {" + ", ".join(entries) + "}")
rows = f"FROM read_parquet({pattern}, hive_partitioning = false) {ORDER}"
database.execute(f"COPY ({rows}) TO {quoted(draft)} ({', '.join(OPTIONS)})")`;
  return {
    imports: ["import glob", "", "import duckdb"],
    body,
    limits: lines(
      "DuckDB takes no encoding for a column: one limit decides which get a dictionary, and a Bloom filter comes only with one.",
      ...sharedLimits(plan, "DuckDB"),
      "DuckDB writes no page index, page checksums, version 2 pages, field ids or Arrow schema. Without that, a duration is a bare integer.",
    ),
  };
}
