"""Writes two row groups that overlap a little, and prints the middle of the first: nearly_sorted.py KIND PATH."""

import json
import sys
from datetime import date, datetime, timedelta

import pyarrow as pa
import pyarrow.parquet as pq

KINDS = {
    "timestamp": lambda step: datetime(2024, 1, 1) + timedelta(hours=step),
    "date": lambda step: date(2024, 1, 1) + timedelta(days=step),
    "integer": lambda step: 2**60 + step,
    "float": lambda step: step + 0.25,
}

if __name__ == "__main__":
    value_at = KINDS[sys.argv[1]]
    values = [value_at(step) for step in (*range(101), *range(98, 199))]
    pq.write_table(pa.table({"value": values}), sys.argv[2], row_group_size=101)
    print(json.dumps(str(value_at(50)).replace(" ", "T")))
