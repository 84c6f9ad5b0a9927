"""Writes a file whose columns are named outside ASCII, each holding its own position."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq

NAMES = ["größe", "Цена", "café", "cafe"]

if __name__ == "__main__":
    pq.write_table(pa.table({name: [position] for position, name in enumerate(NAMES)}), sys.argv[1])
    print(json.dumps(NAMES))
