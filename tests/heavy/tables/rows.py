"""The rows that the engines write. Each is a function of its id, so that a range of ids gives a file narrow bounds."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

import pyarrow as pa

# Each needs escaping in a folder's name, or looks as if it had been escaped.
AWKWARD_NAMES = ["a b", "a/b", "k=v", "100%", "%20", "a+b", "x:y#z?", "it's", "Zürich", "東京", "😀", None]

START = datetime(2023, 12, 31, 21, 59, 59, 999_001, UTC)


def cycle(*values: Any) -> Callable[[int], Any]:
    return lambda n: values[n % len(values)]


COLUMNS: dict[str, tuple[pa.DataType, Callable[[int], Any]]] = {
    "id": (pa.int64(), lambda n: n),
    "region": (pa.string(), cycle("east", "west", None)),
    "place": (pa.string(), cycle(*AWKWARD_NAMES)),
    "name": (pa.string(), lambda n: None if n % 7 == 3 else f"{'abcdé'[n // 5 % 5]}{n:03}"),
    # Logs cut their bounds short, and these differ only after the cut.
    "essay": (pa.string(), lambda n: "long " * 3 + "é😀" * 40 + f"{n:03}"),
    "flag": (pa.bool_(), cycle(True, False, None)),
    "tiny": (pa.int8(), cycle(-128, 127, None)),
    "small": (pa.int16(), cycle(-300, 9, 10)),
    "count": (pa.int32(), lambda n: None if n % 5 == 4 else n * 3 - 20),
    "big": (pa.int64(), cycle(-(2**63) + 1, 2**53 + 1, 2**53)),
    "ratio": (pa.float32(), lambda n: n / 10),
    "score": (pa.float64(), lambda n: float("nan") if n % 6 == 1 else None if n % 6 == 2 else n * 1.25 - 7),
    "price": (pa.decimal128(9, 2), lambda n: Decimal(n * 137 - 500) / 100),
    # A double cannot tell these apart, and a Delta log stores bounds as JSON numbers.
    "exact": (pa.decimal128(28, 8), lambda n: Decimal("12345678901234567890.00000001") + Decimal(n) / 10**8),
    "day": (pa.date32(), lambda n: date(2024, 2, 27) + timedelta(n // 6)),
    # A Delta log may keep only the milliseconds of a bound.
    "at": (pa.timestamp("us", "UTC"), lambda n: START + timedelta(minutes=25 * n, microseconds=n)),
    "local": (pa.timestamp("us"), lambda n: datetime(1969, 12, 31, 23, 59, 59, 999_500) + timedelta(hours=n - 2)),
    "blob": (pa.binary(), lambda n: bytes([n * 9 % 256, 0, 255])),
    "point": (
        pa.struct([("x", pa.int32()), ("y", pa.int32()), ("label", pa.struct([("text", pa.string())]))]),
        lambda n: None if n % 8 == 5 else {"x": n, "y": 1000 - n, "label": {"text": f"p{n:03}"} if n % 4 else None},
    ),
    "tags": (pa.list_(pa.string()), lambda n: None if n % 5 == 0 else [f"t{n}", None][: n % 3]),
    "stock": (pa.map_(pa.string(), pa.int32()), lambda n: [(f"k{each}", n) for each in range(n % 3)]),
    "items": (pa.list_(pa.struct([("sku", pa.string()), ("units", pa.int32())])), lambda n: [{"sku": "s", "units": n}]),
}


def make_rows(ids: Iterable[int], *names: str, **renamed: str) -> pa.Table:
    """Rows with `id` and the named columns. `new="old"` gives the values of `old` under another name."""
    numbers = list(ids)
    sources = {name: name for name in ("id", *names)} | renamed
    columns = {name: COLUMNS[source] for name, source in sources.items()}
    return pa.table({name: pa.array(map(value, numbers), kind) for name, (kind, value) in columns.items()})


def with_values(rows: pa.Table, name: str, *values: Any) -> pa.Table:
    """Adds one of the columns, with these values in turn in place of its own."""
    return rows.append_column(name, pa.array(map(cycle(*values), range(len(rows))), COLUMNS[name][0]))
