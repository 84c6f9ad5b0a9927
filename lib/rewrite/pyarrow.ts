import type { PlannedColumn, RewritePlan } from "../protocol.ts";
import { codecName, isInt96, levelOf, lines, list, literal, type Program, sortPath } from "./python.ts";

const DEFAULT_DICTIONARY_BYTES = 2 ** 20;

function columnLine({ path, encoding, codec, statistics, filter_values }: PlannedColumn): string {
  const level = levelOf(codec) ?? "None";
  const fields = [path.join("."), encoding, codecName(codec)].map(literal);
  return `    Column(${[...fields, level, literal(statistics), filter_values].join(", ")}),`;
}

function sortingColumns({ sort_by, declared_order, columns }: RewritePlan): string[] {
  if (sort_by !== null) return [`pq.SortingColumn(${sort_by})`];
  if (declared_order.some(({ column }) => !columns[column])) return [];
  return declared_order.map(
    ({ column, descending, nulls_first }) =>
      `pq.SortingColumn(${column}, descending=${literal(descending)}, nulls_first=${literal(nulls_first)})`,
  );
}

function options(plan: RewritePlan): string[] {
  const has = (matches: (column: PlannedColumn) => boolean) => plan.columns.some(matches);
  const sorting = sortingColumns(plan);
  return lines(
    "compression={path: c.codec for path, c in leaves}",
    "compression_level={path: c.level for path, c in leaves if c.level} or None",
    'use_dictionary=[path for path, c in leaves if c.encoding == "RLE_DICTIONARY"]',
    'column_encoding={path: c.encoding for path, c in leaves if c.encoding not in ("RLE_DICTIONARY", "PLAIN")} or None',
    "write_statistics=[path for path, c in leaves if c.statistics]",
    has(({ filter_values }) => filter_values > 0) &&
      'bloom_filter_options={path: {"ndv": c.filter_values, "fpp": 0.01} for path, c in leaves if c.filter_values}',
    plan.dictionary_bytes > DEFAULT_DICTIONARY_BYTES && `dictionary_pagesize_limit=${plan.dictionary_bytes}`,
    plan.page_index && "write_page_index=True",
    plan.pages_v2 && 'data_page_version="2.0"',
    plan.checksums && "write_page_checksum=True",
    sorting.length > 0 && `sorting_columns=${list(sorting)}`,
    has((each) => each.logical_type.startsWith("DECIMAL") && each.physical_type.startsWith("INT")) &&
      "store_decimal_as_integer=True",
    has(({ logical_type }) => /^TIME\(.*, UTC/.test(logical_type)) && "write_time_adjusted_to_utc=True",
    "**NAMING",
  );
}

const INT96_CHECK = (names: string[]) => `
# Nanoseconds wrap around outside 1677 to 2262, but both readings wrap alike.
INT96 = ${list(names.map(literal))}
for exact, kept in zip(pq.ParquetFile(source).iter_batches(columns=INT96), file.iter_batches(columns=INT96)):
    if not kept.cast(exact.schema, safe=False).equals(exact):
        sys.exit("An INT96 timestamp has digits below a microsecond, which this program would drop.")
`;

const IN_ORDER = `
def row_groups():
    pending = file.schema_arrow.empty_table()
    for batch in file.iter_batches():
        pending = pa.concat_tables([pending, pa.Table.from_batches([batch])])
        while len(pending) >= ROWS:
            yield pending.slice(0, ROWS)
            pending = pending.slice(ROWS)
    if len(pending):
        yield pending
`;

const SORTED = ([name = "", ...fields]: string[]) => `
def row_groups():
    table = file.read()
    key = table[${literal(name)}]${fields.length > 0 ? `\n    key = pc.struct_field(key, ${list(fields.map(literal))})` : ""}
    if pa.types.is_dictionary(key.type):
        key = key.cast(key.type.value_type)
    if isinstance(key.type, pa.BaseExtensionType):
        key = key.cast(key.type.storage_type)
    table = table.take(pc.sort_indices(key))
    for start in range(0, len(table), ROWS):
        yield table.slice(start, ROWS)
`;

export function pyarrowProgram(plan: RewritePlan): Program {
  const sort = sortPath(plan);
  const int96 = [...new Set(plan.columns.filter(isInt96).map(({ path }) => path[0] ?? ""))];
  const namesItems = plan.columns.some(({ path }) => path.join(".").includes(".list.item"));
  const body = `Column = namedtuple("Column", "name encoding codec level statistics filter_values")
COLUMNS = [
${plan.columns.map(columnLine).join("\n")}
]
ROWS = ${plan.row_group_rows}
NAMING = {"use_compliant_nested_type": ${literal(!namesItems)}}

file = pq.ParquetFile(source, coerce_int96_timestamp_unit="us")
${int96.length > 0 ? INT96_CHECK(int96) : ""}
${sort ? SORTED(sort) : IN_ORDER}

# pyarrow names the parts of lists and maps in its own way, so the columns are matched by position.
pq.write_metadata(file.schema_arrow, empty := io.BytesIO(), **NAMING)
leaves = list(zip((leaf.path for leaf in pq.read_metadata(empty).schema), COLUMNS, strict=True))

with pq.ParquetWriter(
    draft,
    file.schema_arrow,
${options(plan)
  .map((option) => `    ${option},`)
  .join("\n")}
) as writer:
    for rows in row_groups():
        writer.write_table(rows, row_group_size=ROWS)
    # Entries that were added after the schema was stored are not a part of it.
    written = {b"ARROW:schema", *(file.schema_arrow.metadata or {})}
    writer.add_key_value_metadata({k: v for k, v in (file.metadata.metadata or {}).items() if k not in written})`;
  return {
    imports: lines(
      "import io",
      "from collections import namedtuple",
      "",
      "import pyarrow as pa",
      sort && "import pyarrow.compute as pc",
      "import pyarrow.parquet as pq",
    ),
    body,
    limits: lines(
      "pyarrow drops the annotation of a logical type that Arrow lacks, such as ENUM, INTERVAL or GEOMETRY.",
      "All key-value metadata is kept, however large.",
      sort && "pyarrow sorts in memory, so the table must fit there twice.",
      int96.length > 0 && "INT96 becomes microseconds without a time zone, as pyarrow reads it.",
    ),
  };
}
