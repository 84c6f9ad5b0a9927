"""Runs a module for each line of input, which is a JSON list of the module's name and its arguments."""

import json
import runpy
import sys

for line in sys.stdin:
    sys.argv = json.loads(line)
    runpy.run_module(sys.argv[0], run_name="__main__")
    sys.stdout.flush()
