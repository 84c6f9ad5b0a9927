"""Writes small files as people do, for the metadata commands and the accidents. Prints what pyarrow says of one."""

import datetime as dt
import decimal
import json
import random
import sys
import zoneinfo
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])
rng = random.Random(1)

noise = pa.table({"id": range(6000), "token": [rng.randbytes(12).hex() for _ in range(6000)]})
noise = noise.append_column("reading", pa.array([rng.random() for _ in range(6000)]))
pq.write_table(noise, folder / "pyarrow.parquet", row_group_size=2000)
pq.write_table(noise, folder / "plain.parquet", row_group_size=2000, compression="none", use_dictionary=False)
pl.DataFrame(noise).write_parquet(folder / "polars.parquet", row_group_size=2000)
duckdb.from_arrow(noise).write_parquet(str(folder / "duckdb.parquet"), row_group_size=2048)

TEXTS = ["plain", "", None, "a,b", 'say "hi"', "two\nlines\r\n", "back\\slash\t", "=1+1", "-5", "@x", "é\u202e\u0085😀"]
awkward = pa.table(
    {
        "text": TEXTS,
        "=name, odd": range(-5, 6),
        "list": [[text] for text in TEXTS],
        "price": [decimal.Decimal("-12.50")] * len(TEXTS),
    }
)
(folder / "awkward").mkdir()
for name in ("awkward.parquet", "awkward/a.parquet", "awkward/b.parquet"):
    pq.write_table(awkward, folder / name)

stockholm = zoneinfo.ZoneInfo("Europe/Stockholm")
moments = [dt.datetime(2024, month, 1, 12, tzinfo=stockholm) for month in (1, 4, 7, 12)]
described = pa.table(
    {
        "id": [2**62 + 3, 2**62 + 2, 5, 4],
        "kind": ["b", None, "a", "b"],
        "took": pa.array([1500, 90_061_001, -1, None], pa.duration("ms")),
        "at": pa.array(moments, pa.timestamp("ms", "Europe/Stockholm")),
    }
).replace_schema_metadata(
    {"geo": json.dumps({"version": "1.1.0", "id": 2**63 + 1, "wide": ["x" * 70] * 2}), "a\u202e": "b"}
)
pq.write_table(described, folder / "described.parquet", row_group_size=2, sorting_columns=[pq.SortingColumn(0, True)])
pq.write_table(described.slice(1), folder / "same-schema.parquet", compression="zstd")
pq.write_table(described.set_column(0, pa.field("id", pa.int64(), False), described["id"]), folder / "required.parquet")

parts = [{name: rng.randbytes(30) for name in "abcd"} for _ in range(500)]
pq.write_table(pa.table({"flat": [rng.randbytes(36) for _ in parts], "s.t": parts}), folder / "struct.parquet")

metadata = pq.read_metadata(folder / "described.parquet")
chunks = [
    {
        "row_group": group,
        "column": column,
        "codec": chunk.compression,
        "encodings": list(chunk.encodings),
        "num_values": chunk.num_values,
        "null_count": chunk.statistics.null_count,
        "stored_bytes": chunk.total_compressed_size,
        "uncompressed_bytes": chunk.total_uncompressed_size,
    }
    for group in range(metadata.num_row_groups)
    for column in range(metadata.num_columns)
    for chunk in [metadata.row_group(group).column(column)]
]
keys = {key.decode(): value.decode() for key, value in metadata.metadata.items()}
print(json.dumps({"created_by": metadata.created_by, "keys": keys, "chunks": chunks, "texts": TEXTS}))
