"""Prints the rows of the Parquet table that the Spark job wrote."""

import json
import sys

import pyarrow.parquet as pq

print(json.dumps(pq.read_table(sys.argv[1]).to_pylist()))
