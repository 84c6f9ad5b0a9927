"""pyarrow, DuckDB and Polars, each with its defaults. The argument is a JSON file of each one's requests."""

import json
import sys
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from .outcomes import Read, outcome


def shown(values: Any) -> list[Any]:
    """A value that Python cannot hold has still been read."""
    try:
        return list(values())
    except BaseException as error:
        return [f"<{type(error).__name__}>"]


def with_pyarrow(path: str, settings: dict[str, str]) -> list[Any]:
    table = pq.read_table(path, **{name: int(text) if text.isdigit() else text for name, text in settings.items()})
    return shown(lambda: table.column(0)[:5].to_pylist())


def with_duckdb(path: str, _: dict[str, str]) -> list[Any]:
    with duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1}) as connection:
        rows = connection.execute("SELECT COLUMNS(*)::VARCHAR FROM read_parquet(?)", [path]).fetchall()
        return [row[0] for row in rows[:5]]


def with_polars(path: str, _: dict[str, str]) -> list[Any]:
    frame = pl.read_parquet(path)
    return shown(lambda: frame.to_series().head(5).to_list())


def outcomes(read: Read, paths: list[str]) -> dict[str, dict[str, str]]:
    """In one child process, which is replaced only if the reader crashes it."""
    found: dict[str, dict[str, str]] = {}
    while left := [path for path in paths if path not in found]:
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            for path in left:
                try:
                    found[path] = pool.submit(outcome, read, path).result()
                except BrokenProcessPool:
                    found[path] = {"error": "the process crashes"}
                    break
    return found


if __name__ == "__main__":
    requests = json.loads(Path(sys.argv[1]).read_text())
    answers = {
        "pyarrow": {"version": pa.__version__, "files": outcomes(with_pyarrow, requests["pyarrow"])},
        "duckdb": {"version": duckdb.__version__, "files": outcomes(with_duckdb, requests["duckdb"])},
        "polars": {"version": pl.__version__, "files": outcomes(with_polars, requests["polars"])},
    }
    print(json.dumps(answers))
