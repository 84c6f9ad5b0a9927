"""A small partitioned folder for the page: overview.py FOLDER

Each of three days has two files of ten rows, whose ids and names count up from 0. The last stores `fare` as text.
"""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

# A partition's value that would do harm if it were taken for markup.
DAYS = ["a", "b", "<img src=x>"]

if __name__ == "__main__":
    paths = [f"day={day}/part-{part}.parquet" for day in DAYS for part in range(2)]
    for number, path in enumerate(paths):
        ids = range(10 * number, 10 * number + 10)
        fares = [str(n) if path == paths[-1] else float(n) for n in ids]
        table = pa.table({"id": ids, "name": [f"n{n:02}" for n in ids], "fare": fares})
        target = Path(sys.argv[1], path)
        target.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(table, target, row_group_size=5, write_page_index=True)
    print(json.dumps(paths))
