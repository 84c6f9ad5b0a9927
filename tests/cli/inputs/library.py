"""Files for the library's tests: 64-bit integers at every depth, and one file large enough for workers."""

import json
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])
columns = {
    "signed": pa.array([-(2**63), 1], pa.int64()),
    "unsigned": pa.array([2**64 - 1, 0], pa.uint64()),
    "narrow": pa.array([2**32 - 1, 1], pa.uint32()),
    "lists": pa.array([[[2**53 + 1, None], [2]], None], pa.list_(pa.list_(pa.int64()))),
    "map": pa.array([[(2**53 + 3, 3)], []], pa.map_(pa.int64(), pa.uint64())),
    "struct": pa.array(
        [{"wide": 4, "narrow": 5}, {"wide": None, "narrow": 6}],
        pa.struct([("wide", pa.int64()), ("narrow", pa.int32())]),
    ),
    "__proto__": pa.array([7, 8], pa.int64()),
    "digits": pa.array(["9007199254740993", 'a\\":12345678901234567890,"']),
    "double": pa.array([2.0**53 + 2, 1e19]),
    "fraction": pa.array([0.12345678901234568, 1.2345678901234568e-300]),
}
pq.write_table(pa.table(columns), folder / "integers.parquet", compression="none")
pq.write_table(pa.table({"text": ['"' * 4_000_000], "id": [2**60 + 1]}), folder / "escapes.parquet")
twice = pa.table([[1], [1.5], [2]], names=["a", "a", "b"])
pq.write_table(twice, folder / "a.parquet")
pq.write_table(pa.table({"s": pa.array([[]], pa.list_(pa.struct(twice.schema))), "b": [2]}), folder / "s.parquet")

ROWS = 6_000_000
large = pa.table({"id": np.arange(ROWS, dtype=np.int64)})
pq.write_table(large, folder / "large.parquet", compression="none", use_dictionary=False, row_group_size=250_000)
print(json.dumps({"rows": ROWS}))
