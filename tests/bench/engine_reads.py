"""Reads the object at a loopback URL with a real library: engine_reads.py pyarrow|polars URL COLUMN VALUE."""

import json
import sys
from urllib.parse import urlsplit

import polars as pl
import pyarrow.parquet as pq
from pyarrow.fs import S3FileSystem


def with_pyarrow(url: str, column: str, value: object) -> int:
    # pyarrow has no HTTP file system of its own, and S3's requests are plain ranges.
    store = S3FileSystem(anonymous=True, scheme="http", region="us-east-1", endpoint_override=urlsplit(url).netloc)
    return len(pq.read_table("bucket/data.parquet", filesystem=store, filters=[(column, "=", value)]))


def with_polars(url: str, column: str, value: object) -> int:
    return len(pl.scan_parquet(url).filter(pl.col(column) == value).collect())


if __name__ == "__main__":
    engine, address, name, literal = sys.argv[1:]
    print({"pyarrow": with_pyarrow, "polars": with_polars}[engine](address, name, json.loads(literal)))
