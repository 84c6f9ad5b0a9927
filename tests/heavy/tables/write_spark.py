"""Partitioned folders written by Spark, and what Spark reads from them."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from .answers import Holders, LiveFile, Table, Version, ask_in_sql, conditions_to_ask, json_rows, print_answers
from .conditions import EngineSql
from .rows import make_rows, with_values

# Each is the columns to partition by, and the batches of rows to append.
TABLES: dict[str, tuple[list[str], list[pa.Table]]] = {
    "escaped_partitions": (["place"], [make_rows(range(24), "place", "name")]),
    "dated": (["day", "small"], [make_rows(range(18), "day", "small", "at", "local", "price", "exact", "score")]),
    "timestamp_partitions": (
        ["at"],
        [
            with_values(
                make_rows(range(6)),
                "at",
                datetime(2024, 3, 1, 13, 5, tzinfo=UTC),
                datetime(1960, 1, 1, tzinfo=UTC),
                None,
            )
        ],
    ),
    "nested": (["region"], [make_rows(range(18), "region", "point", "tags", "stock", "items", "blob", "flag")]),
    "new_column": (
        ["region"],
        [make_rows(range(9), "region", "name"), make_rows(range(9, 15), "region", "name", "count")],
    ),
    "unpartitioned": ([], [make_rows(range(5), "essay", "big"), make_rows(range(5, 10), "essay", "big")]),
}


class SparkSql(EngineSql):
    def column(self, path: tuple[str, ...]) -> str:
        return ".".join(f"`{name}`" for name in path)

    def literal(self, value: Any) -> str:
        return "'" + value.replace("'", "\\'") + "'" if isinstance(value, str) else super().literal(value)


def as_int96(rows: pa.Table) -> pa.Table:
    """Spark stores an instant as INT96, which has nanoseconds and names no time zone."""
    instants = {field.name for field in rows.schema if pa.types.is_timestamp(field.type) and field.type.tz}
    return rows.cast(
        pa.schema(each.with_type(pa.timestamp("ns")) if each.name in instants else each for each in rows.schema)
    )


def live_files(root: Path, frame: DataFrame, partition_columns: list[str]) -> list[LiveFile]:
    files = []
    for row in json_rows(frame.groupBy("_metadata.file_path", *partition_columns).count().toArrow()):
        path = Path(unquote(urlparse(row["file_path"]).path)).relative_to(root)
        files.append(LiveFile(str(path), {name: row[name] for name in partition_columns}, row["count"]))
    return files


def write_and_read(spark: SparkSession, root: Path) -> Table:
    partition_columns, batches = TABLES[root.name]
    for batch in batches:
        spark.createDataFrame(batch).coalesce(1).write.partitionBy(partition_columns).parquet(str(root), mode="append")
    frame = spark.read.parquet(str(root), mergeSchema=True)
    files = live_files(root, frame, partition_columns)
    rows = as_int96(frame.toArrow())
    queries = ask_in_sql(
        lambda columns: frame.selectExpr(*columns).toArrow(),
        SparkSql(),
        conditions_to_ask(rows, latest=True),
        partition_columns,
        Holders(root, files),
    )
    return Table(root.name, [Version(None, files, json_rows(rows), queries)])


if __name__ == "__main__":
    session = SparkSession.builder.master("local[1]").getOrCreate()
    print_answers(write_and_read(session, Path(sys.argv[1]).resolve() / name) for name in TABLES)
    session.stop()
