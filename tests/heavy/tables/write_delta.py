"""Delta tables written by delta-rs, or derived from those, and what delta-rs reads from them."""

import shutil
import sys
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

from . import delta_log
from .answers import Table, print_answers
from .read_delta import read_table
from .rows import make_rows, with_values


def history(root: Path) -> list[int]:
    """Every kind of change to the rows."""
    columns = ("region", "name", "count")
    write_deltalake(root, make_rows(range(12), *columns), partition_by=["region"])
    write_deltalake(root, make_rows(range(12, 24), *columns), mode="append")
    DeltaTable(root).delete("id IN (3, 13)")
    DeltaTable(root).update({"count": "count + 1000", "region": "'north'"}, predicate="id = 4")
    merge = DeltaTable(root).merge(make_rows(range(22, 28), *columns), "s.id = t.id", "s", "t")
    merge.when_matched_update({"name": "'merged'"}).when_not_matched_insert_all().execute()
    east = make_rows([30, 33], *columns)
    write_deltalake(root, east, mode="overwrite", predicate="region = 'east'")
    DeltaTable(root).optimize.compact()
    # Files that were removed come back.
    DeltaTable(root).restore(4)
    return list(range(8))


def checkpointed(root: Path) -> list[int]:
    """Only a checkpoint tells of the first commits, and later commits remove some of its files."""
    columns = ("region", "at", "point")
    for start in (0, 6, 12):
        write_deltalake(root, make_rows(range(start, start + 6), *columns), partition_by=["region"], mode="append")
    DeltaTable(root).delete("id = 7")
    DeltaTable(root).create_checkpoint()
    DeltaTable(root).delete("id < 3")
    write_deltalake(root, make_rows(range(18, 24), *columns), mode="append")
    for version in range(3):
        delta_log.commit_path(root, version).unlink()
    return [3, 4, 5]


def multi_part_checkpoint(root: Path) -> list[int]:
    versions = checkpointed(root)
    delta_log.split_checkpoint(root, versions[0], parts=3)
    return versions


def v2_checkpoint(root: Path) -> list[int]:
    versions = checkpointed(root)
    delta_log.move_checkpoint_to_sidecars(root, versions[0])
    return versions


def parsed_statistics(root: Path) -> list[int]:
    """The checkpoint holds bounds as typed columns, and not as JSON."""
    settings = {"delta.checkpoint.writeStatsAsStruct": "true", "delta.checkpoint.writeStatsAsJson": "false"}
    for start in (0, 6, 12):
        rows = make_rows(range(start, start + 6), "day", "at", "price", "name")
        write_deltalake(root, rows, partition_by=["day"], mode="append", configuration=settings)
    DeltaTable(root).create_checkpoint()
    for version in range(2):
        delta_log.commit_path(root, version).unlink()
    return [2]


def new_columns(root: Path) -> list[int]:
    narrow = make_rows(range(6), "name", "point")
    point = narrow["point"].cast(pa.struct([narrow["point"].type.field("x")]))
    write_deltalake(root, narrow.set_column(2, "point", point))
    write_deltalake(root, make_rows(range(6, 12), "name", "point", "price"), mode="append", schema_mode="merge")
    write_deltalake(root, make_rows(range(12, 18), "tags"), mode="append", schema_mode="merge")
    return [0, 1, 2]


def repartitioned(root: Path) -> list[int]:
    write_deltalake(root, make_rows(range(12), "region", "day"), partition_by=["region"])
    rows = make_rows(range(12, 30), "region", "day")
    # delta-rs changes the partitioning only when it replaces a table.
    DeltaTable.create(root, rows.schema, mode="overwrite", partition_by=["day"])
    write_deltalake(root, rows, mode="append")
    return [0, 2]


def escaped_partitions(root: Path) -> list[int]:
    write_deltalake(root, make_rows(range(24), "place"), partition_by=["place"])
    return [0]


def number_partitions(root: Path) -> list[int]:
    rows = make_rows(range(6), "flag", "tiny", "small", "big")
    rows = with_values(rows, "count", -5, 10, None)
    rows = with_values(rows, "ratio", 0.1, -2.5, None)
    rows = with_values(rows, "score", 1e-7, 1e21, None)
    rows = with_values(rows, "price", Decimal("9.05"), Decimal("10.50"), None)
    write_deltalake(root, rows, partition_by=rows.column_names[1:])
    return [0]


def time_partitions(root: Path) -> list[int]:
    rows = with_values(make_rows(range(6)), "day", date(1969, 12, 31), date(2024, 2, 29), None)
    rows = with_values(rows, "at", datetime(2024, 3, 1, 13, 5, 0, 250_001, UTC), None, datetime(1960, 1, 1, tzinfo=UTC))
    rows = with_values(rows, "local", None, datetime(2024, 3, 1), datetime(2024, 3, 1, 0, 0, 0, 1))
    write_deltalake(root, rows, partition_by=rows.column_names[1:])
    return [0]


def binary_partitions(root: Path) -> list[int]:
    write_deltalake(root, with_values(make_rows(range(6)), "blob", b"abc", b"\x01\x02", None), partition_by=["blob"])
    return [0]


def statistics(root: Path) -> list[int]:
    """Values whose bounds in the log are inexact or missing."""
    columns = ("essay", "at", "local", "price", "exact", "score", "ratio", "big", "blob", "point", "tags", "stock")
    # Not [14]: for a lone list with one null in it, delta-rs writes a false page index, which `check` rightly reports.
    for ids in (range(5), range(5, 10), [13], range(15, 20), [20]):
        write_deltalake(root, make_rows(ids, *columns), mode="append")
    return [4]


def millisecond_bounds(root: Path) -> list[int]:
    for ids in (range(1, 4), [4], range(5, 8)):
        write_deltalake(root, make_rows(ids, "at", "local"), mode="append")
    delta_log.cut_bounds_to_milliseconds(root)
    return [2]


def emptied(root: Path) -> list[int]:
    write_deltalake(root, make_rows(range(6), "region"), partition_by=["region"])
    DeltaTable(root).delete()
    return [0, 1]


def mapped_columns(root: Path) -> list[int]:
    for start in (0, 6):
        rows = make_rows(range(start, start + 6), "region", "name", "count", "point", "items", other="id")
        write_deltalake(root, rows, partition_by=["region"], mode="append")
    delta_log.map_columns(root)
    names = {"region": "sales area", "count": "other", "other": "count", "x": "y", "y": "x", "sku": "code"}
    delta_log.rename_columns(root, names)
    delta_log.drop_and_add_column(root, "name")
    return [1, 2, 3]


def deletion_vectors(root: Path) -> list[int]:
    write_deltalake(root, make_rows(range(18), "region", "count"), partition_by=["region"])
    delta_log.delete_by_vector(root, "east", [1], inline=True)
    delta_log.delete_by_vector(root, "west", [0, 5], inline=False)
    # The same path is removed with one vector and added with another.
    delta_log.delete_by_vector(root, "east", [1, 2, 4], inline=False)
    return [0, 1, 2, 3]


# Each writes a table, and gives the versions to compare.
WRITERS: dict[str, Callable[[Path], list[int]]] = {
    "history": history,
    "checkpointed": checkpointed,
    "multi_part_checkpoint": multi_part_checkpoint,
    "v2_checkpoint": v2_checkpoint,
    "parsed_statistics": parsed_statistics,
    "new_columns": new_columns,
    "repartitioned": repartitioned,
    "escaped_partitions": escaped_partitions,
    "number_partitions": number_partitions,
    "time_partitions": time_partitions,
    "binary_partitions": binary_partitions,
    "statistics": statistics,
    "millisecond_bounds": millisecond_bounds,
    "emptied": emptied,
    "mapped_by_name": mapped_columns,
    "deletion_vectors": deletion_vectors,
}


def write_all(folder: Path) -> list[Table]:
    tables = {name: read_table(folder / name, write(folder / name)) for name, write in WRITERS.items()}
    # delta-rs panics on a table that is mapped by id, so its answers are those for the same table mapped by name.
    shutil.copytree(folder / "mapped_by_name", folder / "mapped_by_id")
    delta_log.switch_to_ids(folder / "mapped_by_id")
    return [*tables.values(), Table("mapped_by_id", tables["mapped_by_name"].versions)]


if __name__ == "__main__":
    print_answers(write_all(Path(sys.argv[1]).resolve()))
