"""Runs a module as `python -m` does, then ends the process without shutting the interpreter down.

pyarrow's threads can still be releasing a Python file object when a script ends. If the interpreter is shutting down by
then, the process waits for them for ever: https://github.com/apache/arrow/issues/50482

So a module must close the files that it writes, and cannot rely on atexit.
"""

import os
import runpy
import sys
import traceback

status = 0
try:
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
except BaseException as error:
    if isinstance(error, SystemExit) and isinstance(error.code, int | None):
        status = error.code or 0
    else:
        traceback.print_exc()
        status = 1
try:
    sys.stdout.flush()
    sys.stderr.flush()
except OSError:
    status = 1
os._exit(status)
