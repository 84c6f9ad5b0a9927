"""Takes an original, then recovered files. Prints how many rows pyarrow reads from each, or null if they differ."""

import json
import sys

import pyarrow.parquet as pq

original = pq.read_table(sys.argv[1])
tables = [pq.read_table(path) for path in sys.argv[2:]]
print(json.dumps([len(table) if table.equals(original.slice(0, len(table))) else None for table in tables]))
