"""Writes a Delta table of 24 files, of which three are damaged and one has a column of the wrong type."""

import sys
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import write_deltalake

from . import delta_log
from .rows import make_rows

root = Path(sys.argv[1])
for ids in (range(24), range(24, 2400)):
    write_deltalake(root, make_rows(ids, "place", "name", "count"), partition_by=["place"], mode="append")

actions = delta_log.read_actions(delta_log.commit_path(root, 1))
adds = [action["add"] for action in actions if "add" in action]
truncated, overwritten, swapped, retyped, other = (root / unquote(add["path"]) for add in adds[:5])

truncated.write_bytes(truncated.read_bytes()[:-100])
overwritten.write_bytes(b"PAR1" + b"\xff" * 60 + overwritten.read_bytes()[64:])
# Sound in itself, so only its entry in the log shows what is wrong.
pq.write_table(pq.ParquetFile(other).read().slice(0, 3), swapped)

rows = pq.ParquetFile(retyped).read()
pq.write_table(rows.drop_columns("count").append_column("count", rows["count"].cast(pa.string())), retyped)
adds[3]["size"] = retyped.stat().st_size
delta_log.write_actions(delta_log.commit_path(root, 1), actions)
