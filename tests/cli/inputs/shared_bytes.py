"""Writes a file whose values share or scatter bytes, and prints where its uncompressed chunks end."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq

# 256 distinct values make indices of exactly one byte each.
rows = range(256)
table = pa.table(
    {
        "index": [f"v{row}" for row in rows],
        "flag": [row % 3 == 0 for row in rows],
        "split": pa.array(rows, pa.float32()),
        "text": ["é" * 1000 + "end" for _ in rows],
        "list": [list(range(500)) for _ in rows],
    }
)
pq.write_table(
    table,
    sys.argv[1],
    compression="none",
    use_dictionary=["index", "text", "list.list.element"],
    column_encoding={"split": "BYTE_STREAM_SPLIT"},
)
group = pq.read_metadata(sys.argv[1]).row_group(0)
chunks = [group.column(column) for column in range(3)]
print(
    json.dumps([(each.dictionary_page_offset or each.data_page_offset) + each.total_compressed_size for each in chunks])
)
