"""Prints the label that pandas gives to the first row of each file."""

import json
import sys

import pandas as pd

print(json.dumps([int(pd.read_parquet(path).index[0]) for path in sys.argv[1:]]))
