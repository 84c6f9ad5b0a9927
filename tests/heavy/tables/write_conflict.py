"""Writes a partitioned folder of three sound files, of which one has a column of another type."""

import sys
from pathlib import Path

import pyarrow.parquet as pq

from .rows import make_rows

for region, source in {"east": "count", "north": "count", "west": "name"}.items():
    folder = Path(sys.argv[1], f"region={region}")
    folder.mkdir(parents=True)
    pq.write_table(make_rows(range(5), count=source), folder / "part.parquet")
