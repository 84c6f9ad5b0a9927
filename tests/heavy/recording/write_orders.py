"""Writes one seeded table in several sizes and layouts: write_orders.py FOLDER ROWS..."""

import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq


def orders(rows):
    rng = np.random.default_rng(7)
    position = np.arange(rows) / rows
    ship = [pa.array(rng.choice(["DE", "SE", "US"], rows)), pa.array((position * 100).astype("int32"))]
    return pa.table(
        {
            "id": np.arange(rows) * 2,
            "day": pa.array((19_700 + position * 100).astype("int32")).cast(pa.date32()),
            "customer": rng.integers(0, 400, rows) * 2,
            "status": rng.choice(["new", "paid", "sent"], rows),
            "price": rng.lognormal(3, 1, rows).round(2),
            "score": (position * 100).round(3),
            "coupon": pa.array(rng.integers(0, 50, rows), mask=position > 0.3),
            "ship": pa.StructArray.from_arrays(ship, ["country", "zone"]),
            "note": [rng.bytes(12).hex() for _ in range(rows)],
        }
    )


if __name__ == "__main__":
    for count in map(int, sys.argv[2:]):
        table, stem, group = orders(count), Path(sys.argv[1], f"orders-{count}"), max(2048, count // 10)
        pq.write_table(table, f"{stem}-pyarrow.parquet", group, write_page_index=True, max_rows_per_page=group // 8)
        duckdb.from_arrow(table).write_parquet(f"{stem}-duckdb.parquet", row_group_size=group)
        pl.DataFrame(table).write_parquet(f"{stem}-polars.parquet", row_group_size=group)
