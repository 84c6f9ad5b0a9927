"""Writes a file that is just large enough to be spread over workers, and a damaged copy: large_file.py FOLDER"""

import json
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 120_000
GROUPS = 12

folder = Path(sys.argv[1])
ids = np.arange(ROWS)
table = pa.table({"id": ids, "remainder": ids % 1000, "text": [f"{n:06}" * 50 for n in range(ROWS)]})
options = {"compression": "none", "use_dictionary": False, "write_page_index": True, "write_page_checksum": True}
pq.write_table(table, folder / "large.parquet", row_group_size=ROWS // GROUPS, **options)
pq.write_table(table, folder / "one-group.parquet", row_group_size=ROWS, **options)

damaged_groups = [1, 4, 5, 11]
content = bytearray((folder / "large.parquet").read_bytes())
metadata = pq.read_metadata(folder / "large.parquet")
for group in damaged_groups:
    chunk = metadata.row_group(group).column(2)
    content[chunk.data_page_offset + chunk.total_compressed_size - 1] ^= 1
(folder / "damaged.parquet").write_bytes(content)

print(json.dumps({"rows": ROWS, "damaged_groups": damaged_groups}))
