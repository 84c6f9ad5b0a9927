"""Writes numbers that are too long for a table's columns."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq

columns = {"tiny": [7.692307692307693e-07, 1001.0], "huge": [-1234567890123456789, 987654321098765432]}
pq.write_table(pa.table({f"{name}_{copy}": columns[name] for copy in "abcd" for name in columns}), sys.argv[1])
print(json.dumps(sys.argv[1]))
