"""Prints the records of a CSV file, as Python's own reader finds them."""

import csv
import json
import sys
from pathlib import Path

with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
    print(json.dumps(list(csv.reader(file, strict=True))))
