"""Iceberg tables written by PyIceberg, and what PyIceberg reads from them."""

import sys
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg import transforms
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.table import Table as IcebergTable
from pyiceberg.types import DecimalType, DoubleType, IcebergType, LongType, StringType

from .answers import Table, print_answers
from .read_iceberg import read_version
from .rows import make_rows, with_values

# Makes an empty table for rows like these, partitioned by a transform of each named column.
Create = Callable[..., IcebergTable]

Transform = transforms.Transform[Any, Any]

IDENTITY: Transform = transforms.IdentityTransform()


def transform_each_value(transform: Transform, source: IcebergType) -> Callable[[pa.Array], pa.Array]:
    """PyIceberg transforms whole arrays with a library that conda-forge lacks, but single values by itself."""
    return lambda values: pa.array(map(transform.transform(source), values.to_pylist()))


def history(create: Create, format_version: int = 2) -> IcebergTable:
    columns = ("region", "name", "count")
    table = create(make_rows([], *columns), format_version, region=IDENTITY)
    table.append(make_rows(range(12), *columns))
    table.append(make_rows(range(12, 24), *columns))
    table.delete("id IN (3, 13)")
    table.delete("region = 'west'")
    table.overwrite(make_rows([30, 33], *columns), "region = 'east'")
    return table


def merged_manifests(create: Create) -> IcebergTable:
    """One manifest holds added, existing and deleted entries."""
    table = create(make_rows([], "count"))
    settings = {"commit.manifest-merge.enabled": "true", "commit.manifest.min-count-to-merge": "2"}
    table.transaction().set_properties(settings).commit_transaction()
    for start in (0, 5, 10):
        table.append(make_rows(range(start, start + 5), "count"))
    table.delete("id < 5")
    return table


def rolled_back(create: Create) -> IcebergTable:
    """The current snapshot is not the newest."""
    table = create(make_rows([], "count"))
    for start in (0, 5, 10):
        table.append(make_rows(range(start, start + 5), "count"))
    table.manage_snapshots().rollback_to_snapshot(table.snapshots()[1].snapshot_id).commit()
    return table


def append_as_now(table: IcebergTable, rows: pa.Table) -> None:
    """Appends rows whose columns, at every depth, are in the table's order but have their first names and types."""
    schema = table.schema().as_arrow()
    table.append(
        pa.table(
            [renamed(column.combine_chunks(), field.type) for column, field in zip(rows.columns, schema, strict=True)],
            schema.names,
        )
    )


def renamed(values: pa.Array, kind: pa.DataType) -> pa.Array:
    if pa.types.is_struct(kind):
        children = [renamed(child, field.type) for child, field in zip(values.flatten(), kind, strict=True)]
        return pa.StructArray.from_arrays(children, [field.name for field in kind], mask=values.is_null())
    if pa.types.is_large_list(kind):
        return pa.ListArray.from_arrays(values.offsets, renamed(values.values, kind.value_type))
    return values.cast(kind)


def renames(create: Create) -> IcebergTable:
    columns = ("region", "name", "essay", "point", "items")
    table = create(make_rows([], *columns), region=IDENTITY)
    table.append(make_rows(range(9), *columns))
    steps = [("name", "spare"), ("essay", "name"), ("spare", "essay")]
    steps += [("point.x", "spare"), ("point.y", "x"), ("point.spare", "y"), ("point.label.text", "words")]
    for old, new in [*steps, ("point", "position"), ("items.element.sku", "code"), ("region", "area")]:
        table.update_schema().rename_column(old, new).commit()
    append_as_now(table, make_rows(range(9, 15), *columns))
    return table


def dropped_and_added(create: Create) -> IcebergTable:
    """The new columns have the old names, and none of the old values."""
    table = create(make_rows([], "name", "count", "point"))
    table.append(make_rows(range(6), "name", "count", "point"))
    table.update_schema().delete_column("name").delete_column("count").delete_column("point.x").commit()
    table.update_schema().add_column("name", StringType()).add_column(("point", "x"), LongType()).commit()
    table.append(make_rows(range(6, 12), "name"))
    # No snapshot has this schema.
    table.update_schema().add_column("count", StringType()).move_after("name", "id").commit()
    return table


def promoted(create: Create) -> IcebergTable:
    """The first file's bounds have the width of the old types."""
    columns = ("count", "ratio", "price")
    table = create(make_rows([], *columns))
    table.append(make_rows(range(6), *columns))
    with table.update_schema() as update:
        update.update_column("count", LongType())
        update.update_column("ratio", DoubleType())
        update.update_column("price", DecimalType(20, 2))
    append_as_now(table, make_rows(range(6, 12), *columns))
    table.append(pa.table({"id": [12], "count": [2**40], "ratio": [0.1]}))
    return table


def evolved_partitions(create: Create, format_version: int = 2) -> IcebergTable:
    """Version 1 keeps a dropped partition field, with the void transform."""
    columns = ("region", "day", "count")
    table = create(make_rows([], *columns), format_version)
    table.append(make_rows(range(6), *columns))
    table.update_spec().add_identity("region").commit()
    table.append(make_rows(range(6, 12), *columns))
    table.update_spec().remove_field("region").add_field("day", transforms.MonthTransform()).commit()
    table.append(make_rows(range(12, 24), *columns))
    return table


def partitioned(rows: pa.Table, **by: Transform) -> Callable[[Create], IcebergTable]:
    def write(create: Create) -> IcebergTable:
        table = create(rows, **by)
        table.append(rows)
        return table

    return write


def statistics(create: Create) -> IcebergTable:
    columns = ("essay", "at", "local", "price", "exact", "score", "ratio", "big", "blob", "flag", "tags", "stock")
    table = create(make_rows([], *columns))
    for ids in (range(5), range(5, 10), [13], [14], range(15, 20)):
        table.append(make_rows(ids, *columns))
    return table


def added_files(create: Create) -> IcebergTable:
    """Files with no field ids, which only the name mapping ties to the renamed columns."""
    columns = ("name", "count", "point", "items")
    table = create(make_rows([], *columns))
    for start in (0, 6):
        path = f"{table.location()}/added-{start}.parquet"
        pq.write_table(make_rows(range(start, start + 6), *columns), path.removeprefix("file://"))
        table.add_files([path])
    table.update_schema().rename_column("name", "title").rename_column("point.x", "across").commit()
    append_as_now(table, make_rows(range(12, 18), *columns))
    return table


def emptied(create: Create) -> IcebergTable:
    table = partitioned(make_rows(range(6), "region"), region=IDENTITY)(create)
    table.delete()
    return table


def identity_rows() -> pa.Table:
    rows = with_values(make_rows(range(3), "flag", "big", "day", "at", "local", "blob"), "count", -5, 10, None)
    return with_values(rows, "price", Decimal("-9.05"), Decimal("10.50"), None)


BUCKET: Transform = transforms.BucketTransform(3)

WRITERS: dict[str, Callable[[Create], IcebergTable]] = {
    "history": history,
    "history_v1": lambda create: history(create, 1),
    "merged_manifests": merged_manifests,
    "rolled_back": rolled_back,
    "renames": renames,
    "dropped_and_added": dropped_and_added,
    "promoted": promoted,
    "evolved_partitions": evolved_partitions,
    "evolved_partitions_v1": lambda create: evolved_partitions(create, 1),
    "escaped_partitions": partitioned(make_rows(range(24), "place"), place=IDENTITY),
    "identities": partitioned(identity_rows(), **dict.fromkeys(identity_rows().column_names[1:], IDENTITY)),
    "buckets": partitioned(
        make_rows(range(12), "count", "name", "price", "day", "at", "blob"),
        **dict.fromkeys(("id", "count", "name", "price", "day", "at", "blob"), BUCKET),
    ),
    "truncated": partitioned(
        make_rows(range(12), "count", "place", "price"),
        count=transforms.TruncateTransform(10),
        place=transforms.TruncateTransform(2),
        price=transforms.TruncateTransform(500),
    ),
    "years": partitioned(
        make_rows(range(12), "at", "local"), at=transforms.YearTransform(), local=transforms.YearTransform()
    ),
    "months": partitioned(
        make_rows(range(24), "day", "local"), day=transforms.MonthTransform(), local=transforms.MonthTransform()
    ),
    "days": partitioned(
        make_rows(range(12), "day", "at", "local"), **dict.fromkeys(("day", "at", "local"), transforms.DayTransform())
    ),
    "hours": partitioned(
        make_rows(range(9), "at", "local"), at=transforms.HourTransform(), local=transforms.HourTransform()
    ),
    "statistics": statistics,
    "added_files": added_files,
    "emptied": emptied,
    "moved": history,
}


def write_and_read(folder: Path, name: str) -> Table:
    # The metadata of "moved" names a folder that is gone.
    root = folder / ("elsewhere" if name == "moved" else name)
    catalog = SqlCatalog("tests", uri="sqlite:///:memory:")
    catalog.create_namespace("tests")

    def create(rows: pa.Table, format_version: int = 2, **by: Transform) -> IcebergTable:
        properties = {"format-version": str(format_version)}
        creation = catalog.create_table_transaction(("tests", name), rows.schema, root.as_uri(), properties=properties)
        with creation, creation.update_spec() as spec:
            for column, transform in by.items():
                spec.add_field(column, transform)
        return catalog.load_table(("tests", name))

    table = WRITERS[name](create)
    current = table.metadata.current_snapshot_id
    snapshots = sorted((each.snapshot_id for each in table.snapshots()), key=lambda number: number == current)
    versions = [read_version(root, table, snapshot) for snapshot in snapshots]
    root.rename(folder / name)
    return Table(name, versions)


for kind in ("Bucket", "Truncate", "Year", "Month", "Day", "Hour"):
    getattr(transforms, f"{kind}Transform").pyarrow_transform = transform_each_value

if __name__ == "__main__":
    print_answers(write_and_read(Path(sys.argv[1]).resolve(), name) for name in WRITERS)
