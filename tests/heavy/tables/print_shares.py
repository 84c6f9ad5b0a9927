"""Prints how the Spark job divides files: print_shares SIZES COUNT, where SIZES is a JSON object."""

import json
import sys

from spark.check_table import balance

print(json.dumps(balance(json.loads(sys.argv[1]), int(sys.argv[2]))))
