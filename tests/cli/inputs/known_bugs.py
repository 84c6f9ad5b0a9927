"""Writes undamaged files that set off their writers' known bugs, each with a twin that names an unknown writer."""

import io
import json
import math
import struct
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.duck import duckdb_write
from fixtures.generate.fixture import write
from fixtures.generate.raw.file import Edit
from fixtures.generate.topics.old_arrow import signed_by
from fixtures.generate.topics.writers import fastparquet_write, polars_write

STATISTICS, MAX_VALUE = 12, 5


def files():
    long_list = pa.table({"x": [list(range(16_385))]})
    yield "long-list", write(long_list)
    yield "long-list-indexed", write(long_list, write_page_index=True)
    yield "infer-numbers", fastparquet_write(pd.DataFrame({"x": [1, 2]}), has_nulls="infer")
    yield (
        "infer-text",
        fastparquet_write(pd.DataFrame({"x": pd.Series(["a", None, "c"], dtype=object)}), has_nulls="infer"),
    )
    yield "missing-time", fastparquet_write(pd.DataFrame({"x": pd.to_datetime(["2024-03-01", None])}), has_nulls=False)
    yield "duration", fastparquet_write(pd.DataFrame({"x": pd.to_timedelta(["3 days"])}))
    yield "list-of-structs", duckdb_write("SELECT [CASE WHEN i % 2 = 0 THEN {'b': 1} END] AS x FROM range(8) AS t(i)")
    yield "nan", polars_write(pa.table({"x": [-5.0, math.nan, *range(30)]}), data_page_size=64)
    yield "null-count", polars_write(pa.table({"x": [None, *"ab" * 40]}), data_page_size=64)
    counts = pa.array([*range(0, 10**9, 5 * 10**6), 2**64 - 1], pa.uint64())
    yield "unsigned", polars_write(pa.table({"x": counts}), data_page_size=256)
    amounts = pa.array(map(Decimal, range(-1, 9)), pa.decimal128(22, 2))
    yield "decimal", polars_write(pa.table({"x": amounts}), data_page_size=64)
    with pd.option_context("future.infer_string", False):
        levels = pd.Categorical(["low", "high", "low"], categories=["low", "high"])
        categories = fastparquet_write(pd.DataFrame({"x": levels}), stats=True)
    yield "categories", categories
    # One page, so no count can have been repeated.
    arrays = io.BytesIO()
    pl.DataFrame({"x": pl.Series([[1, 2], None, [3, 4]], dtype=pl.Array(pl.Int32, 2))}).write_parquet(arrays)
    yield "null-array", arrays.getvalue()
    # No NaN is near, so Polars' bug cannot explain this one.
    edit = Edit(polars_write(pa.table({"x": [1.0, 9.0]})))
    edit.chunks()[0][STATISTICS][MAX_VALUE] = struct.pack("<d", 2)
    yield "unexplained", edit.finish()


def misreads_text(read):
    try:
        return read().column("x").to_pylist() != ["a", None, "c"]
    except (OSError, duckdb.Error, pa.ArrowException):
        return True


def main(folder):
    for name, data in files():
        (folder / f"{name}.parquet").write_bytes(data)
        (folder / f"{name}.unknown.parquet").write_bytes(signed_by("quill version 1.0.0", data))
    # What the findings say of other readers.
    assert duckdb.sql(f"FROM '{folder}/categories.parquet' WHERE x = 'low'").fetchall() == []
    assert misreads_text(lambda: pq.read_table(folder / "infer-text.parquet"))
    assert misreads_text(lambda: duckdb.sql(f"FROM '{folder}/infer-text.parquet'").to_arrow_table())
    print(json.dumps(str(folder)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
