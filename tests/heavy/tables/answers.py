"""The JSON that every writer prints. answers.ts has the same types.

In every table the first column is a number that no two rows share, which tells the file that a matching row is in.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.json_forms import table_rows

from .conditions import Condition, Sql, conditions_for, part_on


@dataclass
class LiveFile:
    path: str
    partition: dict[str, Any]
    rows: int
    deleted_rows: int = 0


@dataclass
class Query:
    where: str
    matches: int
    # The files that hold a match.
    holding: list[str]
    # Those that the engine keeps by their partition values. None if the condition requires nothing of those.
    kept: list[str] | None


@dataclass
class Version:
    version: str | None
    files: list[LiveFile]
    rows: list[dict[str, Any]]
    queries: list[Query]


@dataclass
class Table:
    name: str
    # The current one is last.
    versions: list[Version]


def plain_type(kind: pa.DataType) -> pa.DataType:
    """Engines answer with large types and views, which are the same values."""
    types = pa.types
    if types.is_struct(kind):
        return pa.struct([field.with_type(plain_type(field.type)) for field in kind])
    if types.is_map(kind):
        return pa.map_(plain_type(kind.key_type), plain_type(kind.item_type))
    if types.is_list(kind) or types.is_large_list(kind):
        return pa.list_(plain_type(kind.value_type))
    if types.is_dictionary(kind):
        return plain_type(kind.value_type)
    if types.is_large_string(kind) or types.is_string_view(kind):
        return pa.string()
    return pa.binary() if types.is_large_binary(kind) or types.is_binary_view(kind) else kind


def plain(rows: pa.Table) -> pa.Table:
    return rows.cast(pa.schema([(field.name, plain_type(field.type)) for field in rows.schema]))


def json_rows(rows: pa.Table) -> list[dict[str, Any]]:
    return table_rows(plain(rows).sort_by(rows.column_names[0]))


def conditions_to_ask(rows: pa.Table, latest: bool) -> list[Condition]:
    """An earlier version differs in its files more than in how they are pruned, so a few conditions do."""
    conditions = conditions_for(plain(rows))
    return conditions if latest else conditions[2::7]


class Holders:
    """Finds the files that hold some rows."""

    def __init__(self, root: Path, files: list[LiveFile]) -> None:
        self.ids = {file.path: set(pq.ParquetFile(root / file.path).read().column(0).to_pylist()) for file in files}

    def of(self, ids: list[int]) -> list[str]:
        return sorted(path for path, held in self.ids.items() if not held.isdisjoint(ids))


def ask_in_sql(
    select: Callable[[list[str]], pa.Table],
    dialect: Sql,
    conditions: list[Condition],
    partition_columns: list[str],
    holders: Holders,
) -> list[Query]:
    """Has an engine evaluate the conditions as columns: that is one query, and no answer rests on its own pruning."""
    parts = [part_on(partition_columns, condition) for condition in conditions]
    names = {each: f"c{n}" for n, each in enumerate(dict.fromkeys([*conditions, *parts])) if each}
    truths = select(["id", *(f"{dialect.text(each)} AS {name}" for each, name in names.items())])
    ids = {each: truths["id"].filter(truths[name]).to_pylist() for each, name in names.items()}
    # A file's rows share its partition values, so those let an engine keep just the files where their part is true.
    return [
        Query(Sql().text(each), len(ids[each]), holders.of(ids[each]), holders.of(ids[part]) if part else None)
        for each, part in zip(conditions, parts, strict=True)
    ]


def print_answers(tables: Iterable[Table]) -> None:
    print(json.dumps([asdict(table) for table in tables]))
