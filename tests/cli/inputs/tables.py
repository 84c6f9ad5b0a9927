"""Folders as pyarrow, DuckDB and Polars write them, and DuckDB's answers for each: tables.py FOLDER"""

import datetime
import json
import sys
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

REGIONS = ["north", "a/b c", "100%", "Zürich=1", None]
CONDITIONS = [
    "id = 17",
    "day = '2024-01-02'",
    "day > '2024-01-01' AND id < 20",
    "region = 'a/b c' OR id >= 58",
    "region IS NULL",
    "NOT (region = '100%')",
    "region LIKE 'Z%' AND month IN (1, 11)",
    "month > 2",
]


def sales():
    ids = range(60)
    return pa.table(
        {
            "id": ids,
            "day": [datetime.date(2024, 1, 1 + n // 20) for n in ids],
            "region": [REGIONS[n % 5] for n in ids],
            "month": [(1, 2, 11)[n % 3] for n in ids],
        }
    )


def write(path, columns, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, **options)


def write_partitioned(root, table):
    keys = ["day", "region", "month"]
    pq.write_to_dataset(table, root / "pyarrow", partition_cols=keys)
    duckdb.from_arrow(table).write_parquet(str(root / "duckdb"), partition_by=keys)
    pl.from_arrow(table).write_parquet(root / "polars", partition_by=keys)


def write_evolved(root):
    """Later files add a column and a field, and one stores a column as text."""
    for number in range(3):
        point = [{"x": number}, None]
        write(root / "evolved" / f"part-{number}.parquet", {"id": [2 * number, 2 * number + 1], "point": point})
    write(root / "evolved/part-3.parquet", {"point": [{"y": 1.5, "x": 3}, None], "id": [6, 7], "fee": [1.0, None]})
    for folder in ("conflict", "unrelated"):
        for number, ids in enumerate([[1, 2], [3, 4], ["5", "6"], pa.array([7, 8], pa.int32())]):
            write(root / folder / f"part-{number}.parquet", {"id": ids})
    for folder in ("evolved", "conflict"):
        (root / folder / "_SUCCESS").touch()


def write_misplaced(root):
    write(root / "misplaced/day=1/a.parquet", {"id": [1, 2], "day": [1, 1]})
    write(root / "misplaced/day=2/a.parquet", {"id": [3, 4], "day": [2, 3]})
    write(root / "misplaced/stray.parquet", {"id": [5], "day": [1]})


def write_loose(root):
    """For the tests that write a log of their own."""
    fields = [pa.field(name, kind, metadata={"PARQUET:field_id": str(n + 1)}) for n, (name, kind) in enumerate(LOOSE)]
    for number in range(3):
        columns = [[10 * number, 10 * number + 1], [0.1, None], [datetime.date(2024, 1, 1 + number)] * 2]
        path = root / "loose" / f"{number}.parquet"
        path.parent.mkdir(exist_ok=True)
        pq.write_table(pa.table(columns, schema=pa.schema(fields)), path)


LOOSE = [("id", pa.int32()), ("ratio", pa.float32()), ("seen", pa.date32())]

if __name__ == "__main__":
    root = Path(sys.argv[1])
    source = sales()
    write_partitioned(root, source)
    write_evolved(root)
    write_misplaced(root)
    write_loose(root)
    relation = duckdb.from_arrow(source)
    matches = {where: [row[0] for row in relation.filter(where).order("id").fetchall()] for where in CONDITIONS}
    print(json.dumps({"rows": source.to_pylist(), "matches": matches}, default=str))
