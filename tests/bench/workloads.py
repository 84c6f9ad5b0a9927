"""Write the benchmark's files with pyarrow: workloads.py FOLDER NAME... A file that is already there is kept."""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

GROUP_ROWS = 500_000
COUNTRIES = pa.array(["AR", "AU", "CA", "CN", "EG", "ES", "ID", "IT", "NG", "NO", "PL", "TH"])
PHRASES = pa.array(["leave", "porch", "ring", "twice", "signed", "chilled", "return", "urgent", "bulky", "gate"])


def order_group(ordinal):
    random = np.random.default_rng([7, ordinal])
    order_id = np.arange(GROUP_ROWS) + ordinal * GROUP_ROWS
    # An odd multiplier permutes the 32-bit numbers, so the ids are unique and in no order.
    message_number = pa.array(order_id * 0x9E3779B1 & 0xFFFFFFFF).cast(pa.string())
    phrases = [PHRASES.take(column) for column in random.integers(len(PHRASES), size=(6, GROUP_ROWS))]
    return pa.table(
        {
            "order_id": order_id,
            "message_id": pc.binary_join_element_wise("M-", message_number, ""),
            "country": COUNTRIES.take(pa.array(random.integers(12, size=GROUP_ROWS), mask=order_id % 7 == 3)),
            "amount_cents": random.integers(1, 500_000, size=GROUP_ROWS),
            "weight_kg": random.integers(1001, size=GROUP_ROWS) * 0.04,
            "placed_at": pa.array(order_id * 1_000_003 + 17 * 10**14, pa.timestamp("us", "UTC")),
            "is_gift": random.integers(10, size=GROUP_ROWS) == 0,
            "note": pc.binary_join_element_wise(*phrases, " "),
        }
    )


def orders(codec, groups):
    bloom = {"message_id": {"ndv": GROUP_ROWS, "fpp": 0.01}}
    options = {"compression": codec, "write_page_index": True, "write_page_checksum": True}
    return map(order_group, range(groups)), {**options, "bloom_filter_options": bloom}


def wide(groups):
    values = np.random.default_rng(11).random((1000, 10))
    return [pa.table({f"feature_{n:04}": column for n, column in enumerate(values)})] * groups, {}


def many_columns(columns, changed=0):
    values = np.random.default_rng(17).random((columns, 10))
    values[:changed] = 0
    return [pa.table({f"feature_{n:06}": column for n, column in enumerate(values)})], {}


def many_pages(pages):
    table = pa.table({"n": np.arange(pages * 8, dtype="i4")})
    return [table], {"compression": "none", "use_dictionary": False, "max_rows_per_page": 8}


def huge():
    rows = 10**6
    readings = {f"reading_{n:02}": column for n, column in enumerate(np.random.default_rng(13).random((11, rows)))}
    tables = (pa.table({"row_id": np.arange(rows) + n * rows} | readings) for n in range(57))
    return tables, {"compression": "none", "use_dictionary": False, "write_page_index": True}


# Each gives one table a row group, and the writer's options.
WORKLOADS = {
    "orders-zstd": lambda: orders("zstd", 10),
    "orders-zstd-tenth": lambda: orders("zstd", 1),
    "orders-small": lambda: ([order_group(0).slice(0, 1000)], {"compression": "zstd"}),
    "orders-snappy": lambda: orders("snappy", 10),
    "wide": lambda: wide(100),
    "wide-10x": lambda: wide(1000),
    "columns-100k": lambda: many_columns(100_000),
    "columns-100k-changed": lambda: many_columns(100_000, changed=1000),
    "many-pages": lambda: many_pages(10**6),
    "many-pages-tenth": lambda: many_pages(10**5),
    "huge": huge,
}


# Folders of daily partitions, each with 100 files of 500 rows.
LAKES = {"lake": 31, "lake-10x": 310}


def write_lake(name, path):
    print(f"Writing {name}", file=sys.stderr)
    rows = order_group(0)
    unfinished = path.with_name(f"{name}.unfinished")
    for number in range(100 * LAKES[name]):
        folder = unfinished / f"day={np.datetime64('2024-01-01') + number // 100}"
        folder.mkdir(parents=True, exist_ok=True)
        pq.write_table(rows.slice(number * 500 % GROUP_ROWS, 500), folder / f"part-{number % 100:05}.parquet")
    unfinished.rename(path)


def write(name, path):
    print(f"Writing {name}", file=sys.stderr)
    tables, options = WORKLOADS[name]()
    unfinished = path.with_name(f"{name}.unfinished")
    writer = None
    for table in tables:
        writer = writer or pq.ParquetWriter(unfinished, table.schema, **options)
        writer.write_table(table, row_group_size=len(table))
    writer.close()
    unfinished.rename(path)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:]:
        if not (path := folder / f"{name}.parquet").exists():
            (write_lake if name in LAKES else write)(name, path)
