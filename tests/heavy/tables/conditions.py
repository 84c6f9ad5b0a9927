"""Conditions on a table's own values, since bounds go wrong at their edges, and their text in each dialect of SQL."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from itertools import pairwise
from typing import Any, Literal
from uuid import UUID

import pyarrow as pa

Comparison = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Predicate:
    column: tuple[str, ...]
    operator: Comparison | Literal["IN", "LIKE", "IS NULL", "IS NOT NULL"]
    # For LIKE, the prefix.
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Both:
    operator: Literal["AND", "OR"]
    left: "Condition"
    right: "Condition"


@dataclass(frozen=True)
class Not:
    inner: "Condition"


Condition = Predicate | Both | Not


def predicates_of(condition: Condition) -> list[Predicate]:
    if isinstance(condition, Both):
        return predicates_of(condition.left) + predicates_of(condition.right)
    return predicates_of(condition.inner) if isinstance(condition, Not) else [condition]


def part_on(columns: Collection[str], condition: Condition) -> Condition | None:
    """What a condition requires of these columns alone, if anything."""
    if all(each.column[0] in columns for each in predicates_of(condition)):
        return condition
    if isinstance(condition, Both) and condition.operator == "AND":
        return part_on(columns, condition.left) or part_on(columns, condition.right)
    return None


def leaves(name: tuple[str, ...], values: pa.ChunkedArray) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """The columns that a condition can name, with their distinct values in order."""
    if pa.types.is_struct(values.type):
        for field, child in zip(values.type, values.flatten(), strict=True):
            yield from leaves((*name, field.name), child)
    elif not pa.types.is_nested(values.type):
        present = values.drop_null().to_pylist()
        yield name, sorted({each for each in present if not isinstance(each, float) or math.isfinite(each)})


def conditions_on(column: tuple[str, ...], values: list[Any]) -> Iterator[Condition]:
    yield Predicate(column, "IS NULL")
    yield Predicate(column, "IS NOT NULL")
    if not values:
        return
    first, middle, last = values[0], values[len(values) // 2], values[-1]
    yield Predicate(column, "=", (middle,))
    yield Predicate(column, "!=", (middle,))
    yield Predicate(column, "<=", (first,))
    yield Predicate(column, ">=", (last,))
    yield Predicate(column, "<", (middle,))
    yield Not(Predicate(column, "<=", (middle,)))
    yield Predicate(column, "IN", (first, last))
    if isinstance(middle, str) and middle[:2].isalnum():
        yield Predicate(column, "LIKE", (middle[:2],))


def conditions_for(rows: pa.Table) -> list[Condition]:
    columns = [leaf for name in rows.column_names for leaf in leaves((name,), rows[name])]
    conditions = [condition for column, values in columns for condition in conditions_on(column, values)]
    halves = [Predicate(column, ">=", (values[len(values) // 2],)) for column, values in columns if values]
    for number, (left, right) in enumerate(pairwise(halves)):
        conditions.append(Both("AND", left, right) if number % 2 else Both("OR", left, Not(right)))
    return list(dict.fromkeys(conditions))


class Sql:
    """Underlay's dialect. A subclass says where an engine's differs."""

    def column(self, path: tuple[str, ...]) -> str:
        return ".".join(f'"{name}"' for name in path)

    def literal(self, value: Any) -> str:
        if isinstance(value, bytes):
            return f"x'{value.hex()}'"
        if isinstance(value, date | time):
            return f"'{value.isoformat().replace('+00:00', 'Z')}'"
        if isinstance(value, str | UUID):
            return "'" + str(value).replace("'", "''") + "'"
        return format(value, "f") if isinstance(value, Decimal) else str(value).lower()

    def predicate(self, predicate: Predicate) -> str:
        start = f"{self.column(predicate.column)} {predicate.operator}"
        if predicate.operator == "LIKE":
            return f"{start} {self.literal(predicate.values[0] + '%')}"
        values = ", ".join(self.literal(value) for value in predicate.values)
        return f"{start} ({values})" if predicate.operator == "IN" else f"{start} {values}".rstrip()

    def text(self, condition: Condition) -> str:
        if isinstance(condition, Both):
            return f"({self.text(condition.left)} {condition.operator} {self.text(condition.right)})"
        return f"NOT ({self.text(condition.inner)})" if isinstance(condition, Not) else self.predicate(condition)


class EngineSql(Sql):
    """What Spark and DataFusion share: typed literals, and a NaN that is greater than every number."""

    def literal(self, value: Any) -> str:
        if isinstance(value, float):
            return f"CAST('{value}' AS DOUBLE)"
        if isinstance(value, date):
            return f"{'TIMESTAMP' if isinstance(value, datetime) else 'DATE'} {super().literal(value)}"
        return super().literal(value)

    def predicate(self, predicate: Predicate) -> str:
        text = super().predicate(predicate)
        if predicate.operator in (">", ">=") and isinstance(predicate.values[0], float):
            # Underlay follows IEEE 754, where NaN is not greater than anything.
            return f"(CASE WHEN isnan({self.column(predicate.column)}) THEN false ELSE {text} END)"
        return text
