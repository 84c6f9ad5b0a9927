"""Writes one table again and again into FOLDER, each time with one setting changed: one_setting.py FOLDER"""

import json
import sys

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.duck import CONFIG

from .rewrites import clicks, rides

ROWS = 50_000

PYARROW = {
    "default": {},
    "zstd": {"compression": "zstd"},
    "zstd-3": {"compression": "zstd", "compression_level": 3},
    "zstd-15": {"compression": "zstd", "compression_level": 15},
    "uncompressed": {"compression": "none"},
    "no-dictionary": {"use_dictionary": False},
    "delta": {"use_dictionary": False, "column_encoding": {"serial": "DELTA_BINARY_PACKED"}},
    "dictionary-limit": {"dictionary_pagesize_limit": 50_000},
    "row-groups": {"row_group_size": 5000},
    "pages": {"max_rows_per_page": 200},
    "page-index": {"max_rows_per_page": 200, "write_page_index": True},
    "no-statistics": {"write_statistics": False},
    "bloom": {"bloom_filter_options": {"rider": {"ndv": ROWS, "fpp": 0.01}}},
    "checksums": {"max_rows_per_page": 200, "write_page_checksum": True},
    "int96": {"use_deprecated_int96_timestamps": True},
    "items": {"use_compliant_nested_type": False},
}
DUCKDB = {
    "duckdb": "",
    "duckdb-zstd": ", COMPRESSION zstd",
    "duckdb-row-groups": ", ROW_GROUP_SIZE 10240",
    "duckdb-version-2": ", PARQUET_VERSION V2",
}
POLARS = {"polars": {}, "polars-snappy": {"compression": "snappy"}, "polars-row-groups": {"row_group_size": 5000}}


def write(folder):
    numbers, text = rides(ROWS), clicks(ROWS)
    # Eight values take three bits, but DuckDB gives them four.
    kind = pa.array(np.random.default_rng(5).integers(0, 8, ROWS), pa.int32())
    table = pa.table([*numbers.columns, *text.columns, kind], [*numbers.column_names, *text.column_names, "kind"])
    for name, options in PYARROW.items():
        pq.write_table(table, f"{folder}/{name}.parquet", **options)
    pq.write_table(table.sort_by("zone"), f"{folder}/sorted.parquet")
    with duckdb.connect(config=CONFIG) as connection:
        connection.register("source", table)
        for name, options in DUCKDB.items():
            connection.execute(f"COPY source TO '{folder}/{name}.parquet' (FORMAT parquet{options})")
    for name, options in POLARS.items():
        pl.DataFrame(table).write_parquet(f"{folder}/{name}.parquet", **options)


if __name__ == "__main__":
    print(json.dumps(write(sys.argv[1])))
