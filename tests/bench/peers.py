"""One job by a peer, as a line of JSON: peers.py PEER JOB FILE RUNS THREADS"""

import json
import os
import resource
import sys
import time

os.environ["POLARS_MAX_THREADS"] = sys.argv[-1]

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

THREADS = int(sys.argv[-1])
pa.set_cpu_count(THREADS)
pa.set_io_thread_count(THREADS)

JOBS = {
    ("pyarrow", "footer"): pq.read_metadata,
    ("pyarrow", "decode"): lambda path: pq.ParquetFile(path).read(use_threads=False),
    ("polars", "footer"): pl.read_parquet_schema,
    ("polars", "decode"): lambda path: pl.read_parquet(path, parallel="none"),
    ("polars", "read"): pl.read_parquet,
    ("duckdb", "schema"): lambda path: (
        duckdb.connect(config={"threads": THREADS})
        .execute("SELECT name, type, count(*) FROM parquet_schema($glob) GROUP BY ALL", {"glob": f"{path}/*/*.parquet"})
        .fetchall()
    ),
    ("duckdb", "json"): lambda path: duckdb.connect(config={"threads": THREADS}).execute(
        f"COPY (FROM read_parquet($path)) TO '{os.devnull}' (FORMAT json, USE_TMP_FILE false)", {"path": path}
    ),
}


def checksum(name, column):
    """As ColumnChecksum in core/protocol/scan.hpp defines it."""
    values = pc.drop_null(column).combine_chunks()
    if pa.types.is_string(values.type):
        length = pc.sum(pc.binary_length(values)).as_py()
        words = np.frombuffer(values.buffers()[2], "u1", length)
    else:
        array = values.to_numpy(zero_copy_only=False)
        words = array.view(f"u{array.itemsize}")
    return {"column": name, "values": len(values), "bytes": words.nbytes, "sum": str(words.sum(dtype="u8"))}


def milliseconds(job, path):
    began = time.perf_counter()
    job(path)
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    peer, job, path, runs = sys.argv[1:-1]
    if job == "checksum":
        table = JOBS[peer, "decode"](path)
        print(json.dumps({"checksums": list(map(checksum, table.column_names, table.columns))}))
    else:
        best = min(milliseconds(JOBS[peer, job], path) for _ in range(int(runs)))
        print(
            json.dumps({"milliseconds": best, "peakBytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024})
        )
