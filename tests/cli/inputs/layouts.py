"""Writes files on which a reader's steps do or do not help, and prints what pyarrow finds in their footers."""

import json
import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 8192
GROUP_ROWS = 2048

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
table = pa.table({"id": np.arange(ROWS), "noise": random.random(ROWS), "zone": random.integers(0, 50, ROWS)})
pq.write_table(table, folder / "pyarrow.parquet", row_group_size=GROUP_ROWS)
pq.write_table(table, folder / "bare.parquet", row_group_size=GROUP_ROWS, write_statistics=False)
pl.from_arrow(table).write_parquet(folder / "polars.parquet", row_group_size=GROUP_ROWS)
duckdb.from_arrow(table).write_parquet(str(folder / "duckdb.parquet"), row_group_size=GROUP_ROWS)


def footer_of(name):
    metadata = pq.read_metadata(folder / f"{name}.parquet")
    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    return {
        "row_groups": len(groups),
        "zone_has_page_index": groups[0].column(2).has_column_index,
        "smallest_noise_and_zone": min(
            group.column(1).total_compressed_size + group.column(2).total_compressed_size for group in groups[:-1]
        ),
    }


print(json.dumps({name: footer_of(name) for name in ("pyarrow", "bare", "polars", "duckdb")}))
