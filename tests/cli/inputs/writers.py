"""Writes healthy files of several row groups with each writer into a folder, and prints where their row groups end."""

import json
import random
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import fastparquet
import pandas as pd
import polars
import pyarrow as pa
import pyarrow.parquet as pq

ROWS, GROUP_ROWS = 7000, 2048


def flat(seed):
    rng = random.Random(seed)
    return pa.table(
        {
            "id": pa.array(range(seed, seed + ROWS), pa.int64()),
            "name": [f"näme {rng.randrange(10**6)}" for _ in range(ROWS)],
            "price": [None if rng.random() < 0.1 else rng.uniform(-5, 5) for _ in range(ROWS)],
            "country": [rng.choice(["SE", "NO", "FI", None]) for _ in range(ROWS)],
            "count": pa.array([rng.randrange(2**32) for _ in range(ROWS)], pa.uint32()),
            "cents": pa.array([Decimal(rng.randrange(-999, 999)) / 100 for _ in range(ROWS)], pa.decimal128(20, 2)),
            "gift": [rng.random() < 0.5 for _ in range(ROWS)],
        }
    )


def nested(seed):
    rng = random.Random(seed)

    def maybe(value):
        return None if rng.random() < 0.1 else value

    def items():
        return [maybe({"sku": maybe(f"s{rng.randrange(50)}"), "n": maybe(index)}) for index in range(rng.randrange(4))]

    return pa.table(
        {
            "id": pa.array(range(ROWS), pa.int32()),
            "place": [maybe({"x": maybe(rng.random()), "label": maybe("here")}) for _ in range(ROWS)],
            "items": [maybe(items()) for _ in range(ROWS)],
            "readings": [maybe([maybe(rng.randrange(10**9)) for _ in range(rng.randrange(5))]) for _ in range(ROWS)],
        }
    )


def with_pyarrow(**options):
    return lambda table, path: pq.write_table(table, path, row_group_size=GROUP_ROWS, **options)


def with_duckdb(table, path):
    duckdb.from_arrow(table).write_parquet(str(path), row_group_size=GROUP_ROWS)


def with_polars(table, path):
    polars.from_arrow(table).write_parquet(path, row_group_size=GROUP_ROWS)


def with_fastparquet(table, path):
    frame = table.drop(["cents"]).to_pandas().astype({"name": object, "country": object})
    fastparquet.write(str(path), frame, row_group_offsets=GROUP_ROWS, stats=True)


SMALL_PAGES = {"data_page_size": 2000, "write_batch_size": 100, "dictionary_pagesize_limit": 4000}
WRITERS = {
    "pyarrow": with_pyarrow(),
    "pyarrow-pages": with_pyarrow(**SMALL_PAGES, write_page_index=True, compression="zstd"),
    "pyarrow-v2": with_pyarrow(**SMALL_PAGES, data_page_version="2.0", use_dictionary=False, write_page_checksum=True),
    "duckdb": with_duckdb,
    "polars": with_polars,
    "fastparquet": with_fastparquet,
}


def describe(path):
    metadata, groups = pq.read_metadata(path), []
    for index in range(metadata.num_row_groups):
        last = metadata.row_group(index).column(metadata.num_columns - 1)
        end = (last.dictionary_page_offset or last.data_page_offset) + last.total_compressed_size
        groups.append({"rows": metadata.row_group(index).num_rows, "end": end})
    return groups


def main(folder):
    files = {}
    for shape in (flat, nested):
        table, sibling = shape(1), shape(2).slice(0, 300)
        for writer, write in WRITERS.items():
            if writer == "fastparquet" and shape is nested:
                continue
            name = f"{writer}-{shape.__name__}"
            write(table, folder / f"{name}.parquet")
            write(sibling, folder / f"{name}.sibling.parquet")
            files[name] = describe(folder / f"{name}.parquet")
    # Four pages of 20,000 values: a, a, b, b in one row group, or a, b, a, b in two.
    quarter = [list(range(start, start + 20_000)) for start in range(0, 80_000, 20_000)]
    for rows, (a, b) in {40_000: ((0, 1), (2, 3)), 20_000: ((0, 2), (1, 3))}.items():
        table = pa.table({"a": quarter[a[0]] + quarter[a[1]], "b": quarter[b[0]] + quarter[b[1]]})
        path = folder / f"pair-{rows}.parquet"
        pq.write_table(table, path, row_group_size=rows, use_dictionary=False, max_rows_per_page=20_000)
        files[path.stem] = describe(path)
    # Two INT64 columns under a range index that does not begin at 0.
    amounts = [random.Random(row).randrange(50) for row in range(1000)]
    for name, first in {"order": 500, "order-sibling": 9000}.items():
        frame = pd.DataFrame({"id": range(first, first + 1000), "amount": amounts}, pd.RangeIndex(first, first + 1000))
        frame.to_parquet(folder / f"{name}.parquet")
    frame[["amount", "id"]].to_parquet(folder / "order-swapped.parquet")
    files["order"] = describe(folder / "order.parquet")
    print(json.dumps(files))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
