"""What delta-rs reads from a table."""

from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder

from fixtures.generate.json_forms import table_rows

from .answers import Holders, LiveFile, Table, Version, ask_in_sql, conditions_to_ask, json_rows, plain
from .conditions import EngineSql


class DataFusionSql(EngineSql):
    def column(self, path: tuple[str, ...]) -> str:
        return f'"{path[0]}"' + "".join(f"['{name}']" for name in path[1:])

    def literal(self, value: Any) -> str:
        # A bare number with a fraction would be a double.
        if isinstance(value, Decimal):
            return f"CAST('{value:f}' AS DECIMAL(38, 8))"
        return super().literal(value)


def select(table: DeltaTable, columns: list[str]) -> pa.Table:
    return pa.table(QueryBuilder().register("t", table).execute(f"SELECT {', '.join(columns)} FROM t").read_all())


def live_files(table: DeltaTable) -> list[LiveFile]:
    if not table.file_uris():
        return []
    actions = pa.table(table.get_add_actions(flatten=True))
    names = table.metadata().partition_columns
    stored = [name for name in actions.column_names if name.startswith("partition.")]
    partitions = table_rows(plain(actions.select(stored).rename_columns(names))) if names else [{}] * len(actions)
    deleted = {}
    if "deletionVectors" in (table.protocol().reader_features or []):
        vectors = pa.table(table.deletion_vectors().read_all()).to_pylist()
        deleted = {Path(each["filepath"]).name: each["selection_vector"].count(False) for each in vectors}
    paths = [unquote(path) for path in actions["path"].to_pylist()]
    return [
        LiveFile(path, partition, rows, deleted.get(Path(path).name, 0))
        for path, partition, rows in zip(paths, partitions, actions["num_records"].to_pylist(), strict=True)
    ]


def read_version(root: Path, number: int, latest: bool) -> Version:
    table = DeltaTable(root, version=number)
    files = live_files(table)
    rows = select(table, ["*"]).select([field.name for field in table.schema().fields])
    queries = ask_in_sql(
        partial(select, table),
        DataFusionSql(),
        conditions_to_ask(rows, latest),
        table.metadata().partition_columns,
        Holders(root, files),
    )
    return Version(str(number), files, json_rows(rows), queries)


def read_table(root: Path, versions: list[int]) -> Table:
    return Table(root.name, [read_version(root, number, number == versions[-1]) for number in versions])
