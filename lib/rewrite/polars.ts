import type { RewritePlan } from "../protocol.ts";
import { codecName, isInt96, levelOf, lines, literal, type Program, sharedLimits, sortPath } from "./python.ts";

function expression([name = "", ...fields]: string[]): string {
  // pl.col would take some names for patterns.
  const column = `pl.nth(names.index(${literal(name)}))`;
  return column + fields.map((field) => `.struct.field(${literal(field)})`).join("");
}

export function polarsProgram(plan: RewritePlan): Program {
  const sort = sortPath(plan);
  const int96 = plan.columns.filter((column) => isInt96(column) && column.path.length === 1);
  const sortsText = sort?.length === 1 && plan.columns[plan.sort_by ?? -1]?.logical_type === "STRING";
  const level = levelOf(plan.codec);
  const body = lines(
    "rows = pl.scan_parquet(source, glob=False, hive_partitioning=False)",
    (sort !== undefined || int96.length > 0) && "names = rows.collect_schema().names()",
    ...int96.flatMap(({ path }) => [
      // The ends of its range of nanoseconds, where it puts distant dates, are not whole microseconds either.
      `if rows.select((${expression(path)}.dt.nanosecond() % 1000 != 0).any()).collect().item():`,
      '    sys.exit("An INT96 timestamp has digits below a microsecond, or lies outside the years 1677 to 2262.")',
      `rows = rows.with_columns(${expression(path)}.dt.cast_time_unit("us"))`,
    ]),
    sortsText && `rows = rows.with_columns(${expression(sort)}.cast(pl.String))`,
    sort && `rows = rows.sort(${expression(sort)}, nulls_last=True, maintain_order=True)`,
    'metadata = {key: value for key, value in pl.read_parquet_metadata(source).items() if key != "ARROW:schema"}',
    "rows.sink_parquet(",
    "    draft,",
    `    compression=${literal(codecName(plan.codec, "uncompressed"))},`,
    level !== undefined && `    compression_level=${level},`,
    `    row_group_size=${plan.row_group_rows},`,
    "    metadata=metadata,",
    ")",
  ).join("\n");
  return {
    imports: ["", "import polars as pl"],
    body,
    limits: lines(
      "Polars chooses between a dictionary and PLAIN by itself, and has no other encoding.",
      ...sharedLimits(plan, "Polars"),
      "Polars writes no Bloom filters, page checksums or version 2 pages.",
      "Polars writes a map as a list of structs, and may drop the annotation of FLOAT16.",
      sortsText &&
        "The sorted column is written as plain text, since Polars gives an Enum the bounds of all its categories.",
      int96.length > 0 && "It stops at an INT96 timestamp that Polars would change.",
    ),
  };
}
