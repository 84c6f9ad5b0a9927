"""What PyIceberg reads from a table."""

from collections.abc import Callable
from datetime import date, time
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyiceberg import expressions
from pyiceberg.expressions.visitors import bind, expression_evaluator, inclusive_projection
from pyiceberg.io.pyarrow import expression_to_pyarrow, schema_to_pyarrow
from pyiceberg.manifest import DataFile
from pyiceberg.schema import Schema
from pyiceberg.table import Table as IcebergTable
from pyiceberg.transforms import DayTransform, VoidTransform
from pyiceberg.types import DateType

from fixtures.generate.json_forms import value_form

from .answers import Holders, LiveFile, Query, Version, conditions_to_ask, json_rows, plain_type
from .conditions import Both, Condition, Not, Sql

PREDICATES: dict[str, Callable[..., expressions.BooleanExpression]] = {
    "=": expressions.EqualTo,
    "!=": expressions.NotEqualTo,
    "<": expressions.LessThan,
    "<=": expressions.LessThanOrEqual,
    ">": expressions.GreaterThan,
    ">=": expressions.GreaterThanOrEqual,
    "IN": expressions.In,
    "LIKE": expressions.StartsWith,
    "IS NULL": expressions.IsNull,
    "IS NOT NULL": expressions.NotNull,
}


def expression(condition: Condition) -> expressions.BooleanExpression:
    if isinstance(condition, Both):
        join = expressions.And if condition.operator == "AND" else expressions.Or
        return join(expression(condition.left), expression(condition.right))
    if isinstance(condition, Not):
        return expressions.Not(expression(condition.inner))
    column = ".".join(condition.column)
    values = [each.isoformat() if isinstance(each, date | time) else each for each in condition.values]
    return PREDICATES[condition.operator](column, *([values] if condition.operator == "IN" else values))


def partition_of(table: IcebergTable, file: DataFile) -> dict[str, Any]:
    partition = {}
    for position, field in enumerate(table.specs()[file.spec_id].fields):
        # A void field only keeps the place of one that was dropped. A day is stored as a date.
        if not isinstance(field.transform, VoidTransform):
            kind = field.transform.result_type(table.schema().find_type(field.source_id))
            kind = DateType() if isinstance(field.transform, DayTransform) else kind
            partition[field.name] = value_form(pa.scalar(file.partition[position], plain_type(schema_to_pyarrow(kind))))
    return partition


def kept_by_partition(
    table: IcebergTable, schema: Schema, where: expressions.BooleanExpression, files: dict[str, DataFile]
) -> list[str]:
    """The first step of PyIceberg's own planning, whose second uses the files' bounds."""
    keeps = {
        number: expression_evaluator(
            Schema(*spec.partition_type(schema).fields), inclusive_projection(schema, spec)(where), True
        )
        for number, spec in table.specs().items()
    }
    return sorted(path for path, file in files.items() if keeps[file.spec_id](file.partition))


def read_version(root: Path, table: IcebergTable, snapshot: int) -> Version:
    latest = snapshot == table.metadata.current_snapshot_id
    # A scan of a named snapshot has the schema of that time, and any other has the table's.
    scan = table.scan(snapshot_id=None if latest else snapshot)
    schema, rows = scan.projection(), scan.to_arrow()
    entries = {task.file.file_path.removeprefix(f"{table.location()}/"): task.file for task in scan.plan_files()}
    files = [LiveFile(path, partition_of(table, file), file.record_count) for path, file in entries.items()]
    holders = Holders(root, files)
    queries = []
    for condition in conditions_to_ask(rows, latest):
        where = expression(condition)
        # Filtering all the rows is quicker than a scan, and no answer then rests on PyIceberg's own pruning.
        ids = rows.filter(expression_to_pyarrow(bind(schema, where, True), schema)).column(0).to_pylist()
        kept = kept_by_partition(table, schema, where, entries)
        queries.append(Query(Sql().text(condition), len(ids), holders.of(ids), kept))
    return Version(str(snapshot), files, json_rows(rows), queries)
