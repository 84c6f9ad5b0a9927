"""Writes a table with awkward names and values, and prints the rows that DuckDB gives for each condition.

A condition that DuckDB refuses gives null.
"""

import json
import math
import sys
from datetime import date, datetime, time
from decimal import Decimal

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

MOMENTS = [datetime(2024, 3, 1), datetime(2024, 3, 1, 3), datetime(2024, 3, 2, 3, 0, 0, 500_000), datetime(2024, 3, 4)]
TABLE = pa.table(
    {
        "id": [0, 1, 2, 3],
        "id1": [5, 0, 0, 0],
        "a": [4, 5, 6, 7],
        "a_b": [0, 0, 3, 0],
        "a-c": [0, 3, 0, 0],
        "net-price": [0, 0, 0, 3],
        "count(*)": [1, 2, 3, 4],
        "unit price": [1, 2, 3, 4],
        "lower": ["a", "b", "c", "d"],
        "flag": [True, False, True, False],
        "code": ["1", "01", "10", "9"],
        "day": [date(2024, 3, day) for day in (1, 2, 3, 4)],
        "date": [date(2024, 3, day) for day in (1, 2, 3, 4)],
        "clock": [time(hour) for hour in range(4)],
        "local": MOMENTS,
        "utc": pa.array(MOMENTS, pa.timestamp("us", "UTC")),
        "gappy": [1.0, math.nan, 9.0, None],
        "narrow": [math.nan, 1.0, 2.0, 3.0],
        "big": [2**53 + step for step in range(4)],
        "price": pa.array([Decimal(step) / 4 for step in range(4)], pa.decimal128(9, 2)),
        "vast": pa.array([Decimal(10**50 + step) for step in range(4)], pa.decimal256(60, 0)),
        "name": ["a_b", "a\\b", "a%", "ab"],
        "nanos": pa.array([0, 400, 1000, 2000], pa.timestamp("ns")),
        "whole": [1.0, 5.0, 9.0, None],
        "single": pa.array([0.1, 0.2, 0.5, 0.7], pa.float32()),
    }
)


def rows(path, condition):
    try:
        return [row for (row,) in duckdb.sql(f"SELECT id FROM '{path}' WHERE {condition} ORDER BY id").fetchall()]
    except duckdb.Error:
        return None


if __name__ == "__main__":
    path, *conditions = sys.argv[1:]
    pq.write_table(TABLE, path)
    duckdb.sql("SET TimeZone = 'UTC'")
    print(json.dumps({condition: rows(path, condition) for condition in conditions}))
