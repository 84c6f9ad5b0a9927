"""Writes files whose statistics are false, and prints how many rows pyarrow, DuckDB and Polars find in each.

An engine that believes the statistics loses the rows, so its count shows exactly how it prunes.
"""

import json
import math
import operator
import struct
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from fixtures.generate.fixture import write
from fixtures.generate.raw.file import Edit
from fixtures.generate.raw.thrift import I64

CREATED_BY, COLUMN_ORDERS, STATISTICS = 6, 7, 12
MAX, MIN, NULL_COUNT, MAX_VALUE, MIN_VALUE = 1, 2, 3, 5, 6
SIGNS = {"=": operator.eq, "!=": operator.ne, ">": operator.gt, "<": operator.lt}
int32, double = struct.Struct("<i").pack, struct.Struct("<d").pack

# The values, and bounds that leave out the last of them.
COLUMNS = {
    "int32": (pa.array([1, 9], pa.int32()), int32(1), int32(2)),
    "uint32": (pa.array([1, 9], pa.uint32()), int32(1), int32(2)),
    "double": (pa.array([1.0, 9.0]), double(1), double(2)),
    "string": (pa.array(["a", "z"]), b"a", b"b"),
    "decimal": (pa.array([Decimal(1), Decimal(9)], pa.decimal128(30, 0)), (1).to_bytes(13), (2).to_bytes(13)),
}


def with_statistics(values, statistics, created_by=None, has_orders=True, **options):
    edit = Edit(write(pa.table({"x": values}), **options))
    edit.chunks()[0][STATISTICS] = {NULL_COUNT: I64(0)} | statistics
    if created_by is not None:
        edit.footer[CREATED_BY] = created_by
    if not has_orders:
        del edit.footer[COLUMN_ORDERS]
    return edit.finish()


def comparison(sign, value, dtype=None):
    sql = f"x {sign} {value!r}" if isinstance(value, str) else f"x {sign} {value}"
    return sql, SIGNS[sign](pc.field("x"), value), SIGNS[sign](pl.col("x"), pl.lit(value, dtype))


def among(*values):
    return f"x IN ({', '.join(map(str, values))})", pc.field("x").isin(values), pl.col("x").is_in(values)


def cases():
    for name, (values, low, high) in COLUMNS.items():
        query = comparison("=", values[1].as_py(), pl.Series(values).dtype)
        new, old = {MIN_VALUE: low, MAX_VALUE: high}, {MIN: low, MAX: high}
        yield name, with_statistics(values, new), query
        yield f"{name}-deprecated", with_statistics(values, old), query
        yield f"{name}-deprecated-no-orders", with_statistics(values, old, has_orders=False), query
        yield f"{name}-no-orders", with_statistics(values, new, has_orders=False), query
        yield f"{name}-unnamed-writer", with_statistics(values, new, ""), query
        yield f"{name}-polars", with_statistics(values, new, "Polars"), query
        yield f"{name}-inverted", with_statistics(values, {MIN_VALUE: high, MAX_VALUE: low}), query
    ones = {MIN_VALUE: double(1), MAX_VALUE: double(1)}
    yield "nan-unequal", with_statistics([1.0, math.nan], ones), comparison("!=", 1.0)
    yield "double-above", with_statistics([1.0, 9.0], ones), comparison(">", 5.0)
    yield "double-list", with_statistics([1.0, 9.0], {MIN_VALUE: double(1), MAX_VALUE: double(2)}), among(8.0, 9.0)
    integers, low, high = COLUMNS["int32"]
    yield "list-above", with_statistics(integers, {MIN_VALUE: low, MAX_VALUE: high}), among(8, 9)
    yield "list-around", with_statistics(integers, {MIN_VALUE: low, MAX_VALUE: high}), among(0, 9)
    yield "list-around-one-value", with_statistics(integers, {MIN_VALUE: low, MAX_VALUE: low}), among(0, 9)
    yield "one-bound", with_statistics(["a", "z"], {MAX_VALUE: b"b"}), comparison("=", "z")
    prefix = "x LIKE 'z%'", pc.starts_with(pc.field("x"), "z"), pl.col("x").str.starts_with("z")
    yield "prefix", with_statistics(["a", "z"], {MIN_VALUE: b"a", MAX_VALUE: b"b"}), prefix
    for name in ("int32", "string"):
        values, low, high = COLUMNS[name]
        bounds = {MIN_VALUE: low, MAX_VALUE: high}
        for has_schema in (True, False):
            data = with_statistics(values.dictionary_encode(), bounds, store_schema=has_schema)
            yield f"categorical-{name}-{has_schema}", data, comparison("=", values[1].as_py())
    is_null = "x IS NULL", pc.field("x").is_null(), pl.col("x").is_null()
    letters = {MIN_VALUE: b"a", MAX_VALUE: b"a"}
    yield "all-null", with_statistics([None, "a"], letters | {NULL_COUNT: I64(2)}, "Polars"), comparison("=", "a")
    yield "no-null", with_statistics([None, "a"], letters), is_null
    categories = pa.array([None, "a"]).dictionary_encode()
    yield "categorical-no-null", with_statistics(categories, letters, store_schema=True), is_null


def main(folder):
    out = []
    for name, data, (sql, for_pyarrow, for_polars) in cases():
        path = folder / f"{name}.parquet"
        path.write_bytes(data)
        counts = {
            "pyarrow": pq.read_table(path, filters=for_pyarrow).num_rows,
            "duckdb": len(duckdb.sql(f"FROM '{path}' WHERE {sql}").fetchall()),
            "polars": pl.scan_parquet(path).filter(for_polars).collect().height,
        }
        out.append({"name": name, "path": str(path), "where": sql, "counts": counts})
    print(json.dumps(out))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
