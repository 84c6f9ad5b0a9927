"""Writes files with one very large cell into a folder."""

import json
import random
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])
random.seed(1)

# Element i is "s<i>", but every seventh is null.
elements = [None if i % 7 == 0 else f"s{i}" for i in range(160_000)]
pq.write_table(pa.table({"x": [["first"], elements]}), folder / "list.parquet")

# Short words in a random order compress to about one copy each.
words = ["".join(random.choices("abcdefghijklmnop", k=6)) for _ in range(2000)]
text = pa.table({"x": [" ".join(random.choices(words, k=1_500_000))]})
pq.write_table(text, folder / "text.parquet", use_dictionary=False, write_statistics=False)

print(json.dumps(None))
