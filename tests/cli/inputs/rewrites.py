"""Everyday tables, and the real writers and readers that advice on them is held to.

tables FOLDER                      writes them with default settings
odd_names FOLDER                   writes a file whose names look like code, and gives a condition on it
hashes FOLDER                      writes INT32 values of the whole range
fragile FOLDER                     writes small files that some writer would change
nanoseconds FOLDER                 writes a file that is worth rewriting, and that Spark refuses
follow SCRIPT OUT SOURCE           runs a program that `advise` printed, and compares its file with the source
compare OUT SOURCE                 only compares
keeps_types SCRIPT OUT SOURCE      runs it, and says whether every logical type was kept
smallest SOURCE                    the size that trying each column's encodings under Zstandard finds
with_duckdb_filters SOURCE ROWS    its size when DuckDB gives every column a dictionary, and so a filter
others_agree FILE                  whether DuckDB and Polars read what pyarrow does
every_codec SOURCE                 the size of its one column of text in each encoding under each codec
read ENGINE FILE QUERY             runs a query, as read.py takes it; Polars takes a URL, whose server counts the bytes
"""

import io
import json
import runpy
import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from fsspec.implementations.local import LocalFileSystem

from fixtures.generate.duck import CONFIG, duckdb_write
from tests.heavy.recording.read import arrow_rows, sql, with_polars

FIRST_SECOND = 1_704_067_200


def skewed(rng, distinct, rows):
    weights = 1 / np.arange(1, distinct + 1)
    return rng.choice(distinct, rows, p=weights / weights.sum())


def rides(rows):
    """`serial` and `at` are nearly sorted, and `rider` is in no order."""
    rng = np.random.default_rng(3)
    serial = np.arange(rows) * 3 + rng.integers(0, 2000, rows)
    distance = rng.lognormal(0.6, 0.9, rows).round(2)
    return pa.table(
        {
            "serial": serial,
            "at": pa.array((FIRST_SECOND + serial) * 10**6, pa.timestamp("us")),
            "rider": rng.permutation(rows) * 7919,
            "zone": pa.array(skewed(rng, 250, rows), pa.int32(), mask=rng.random(rows) < 0.05),
            "distance": distance,
            "speed": rng.normal(30, 5, rows).astype(np.float32),
            "paid": rng.random(rows) < 0.9,
        }
    )


def clicks(rows):
    """Text of each kind, a struct and a list."""
    rng = np.random.default_rng(4)
    user = skewed(rng, 5000, rows)
    agents = pa.array(f"Browser/{n % 40}.0.{4000 + n * 13} (Platform {n // 40})" for n in range(120))
    return pa.table(
        {
            "id": [rng.bytes(12).hex() for _ in range(rows)],
            "account": (np.cumsum(rng.integers(1, 1000, rows)) + 10**9).astype(str),
            "context": pa.StructArray.from_arrays([agents.take(user % 120), pa.array(user % 7)], ["agent", "plan"]),
            "tags": [[f"exp_{n % 7}", f"ab_{n % 3}"][: n % 3] for n in user.tolist()],
            "page": [f"/products/{item}?from={n}" for item, n in enumerate(skewed(rng, 300, rows).tolist())],
        }
    )


def tables(folder):
    table = rides(400_000)
    pq.write_table(table, f"{folder}/rides.parquet")
    pq.write_table(table, f"{folder}/int96.parquet", use_deprecated_int96_timestamps=True)
    halves = pa.array(np.repeat(["first", "second"], 200_000)).dictionary_encode()
    pq.write_table(table.append_column("half", halves), f"{folder}/grouped.parquet", 100_000)
    pq.write_table(clicks(60_000), f"{folder}/clicks.parquet", compression="none")


def odd_names(folder):
    name = f"a'\"`\\\n'''; open('{folder}/ran', 'w') # ^é$"
    rng = np.random.default_rng(6)
    source = Path(folder, 'it\'s [a] "file"*.parquet')
    pq.write_table(pa.table({name: rng.permutation(200_000), "b.c": rng.random(200_000)}), source)
    return {"source": str(source), "where": '"' + name.replace('"', '""') + '" < 1000'}


def hashes(folder):
    """Deltas would shrink `serial`, but DuckDB's of `hash` are too wide for pyarrow."""
    numbers = np.random.default_rng(8).integers(-(2**31), 2**31, 100_000, np.int32)
    with pq.ParquetWriter(f"{folder}/hashes.parquet", pa.schema({"serial": "int64", "hash": "int32"})) as writer:
        writer.write_table(pa.table({"serial": np.arange(100_000) * 1001, "hash": numbers}))
        writer.add_key_value_metadata({"added": "afterwards"})


def fragile(folder):
    for name, columns in {
        "nanosecond_time": {"at": pa.array([1001], pa.time64("ns"))},
        "two_cases": {"user": [1], "User": [2]},
        "uuid": {"id": pa.array([bytes(16)], pa.uuid())},
        "far_int96": {"valid_to": pa.array([np.datetime64("9999-12-31", "us")])},
    }.items():
        path = Path(folder, f"{name}.parquet")
        pq.write_table(pa.table(columns), path, use_deprecated_int96_timestamps=True, store_schema=False)


def nanoseconds(folder):
    table = pa.table({"at": pa.array(np.arange(50_000), pa.timestamp("ns"))})
    pq.write_table(table, f"{folder}/nanoseconds.parquet", compression="none")


def compare(out, source):
    before = pq.read_table(source, coerce_int96_timestamp_unit="us")
    after = pq.read_table(out).cast(before.schema)
    is_sortable = [not (pa.types.is_nested(kind) or pa.types.is_dictionary(kind)) for kind in before.schema.types]
    keys = [(at, "ascending") for at in range(len(is_sortable)) if is_sortable[at]]
    same_order = after.equals(before)
    same_rows = same_order or after.sort_by(keys).equals(before.sort_by(keys))
    return {"bytes": Path(out).stat().st_size, "same_order": same_order, "same_rows": same_rows}


def follow(script, out, source):
    sys.argv = [script, out]
    runpy.run_path(script)
    return compare(out, source)


def keeps_types(script, out, source):
    follow(script, out, source)
    before, after = ([str(leaf.logical_type) for leaf in pq.ParquetFile(path).schema] for path in (source, out))
    return before == after


def smallest(source):
    table = pq.read_table(source, coerce_int96_timestamp_unit="us")

    def column_sizes(**options):
        pq.write_table(table, sink := io.BytesIO(), compression="zstd", **options)
        footer = pq.read_metadata(sink)
        groups = [footer.row_group(n) for n in range(footer.num_row_groups)]
        sizes = [sum(group.column(n).total_compressed_size for group in groups) for n in range(footer.num_columns)]
        return footer.schema, sizes

    schema, with_dictionary = column_sizes()
    numbers = {"INT32": "DELTA_BINARY_PACKED", "INT64": "DELTA_BINARY_PACKED"}
    numbers |= {"FLOAT": "BYTE_STREAM_SPLIT", "DOUBLE": "BYTE_STREAM_SPLIT"}
    trials = [with_dictionary]
    for by_type in ({}, {**numbers, "BYTE_ARRAY": "DELTA_BYTE_ARRAY"}, {"BYTE_ARRAY": "DELTA_LENGTH_BYTE_ARRAY"}):
        encodings = {leaf.path: by_type.get(leaf.physical_type, "PLAIN") for leaf in schema}
        trials.append(column_sizes(use_dictionary=False, column_encoding=encodings)[1])
    return sum(map(min, zip(*trials, strict=True)))


def with_duckdb_filters(source, rows):
    options = f"COMPRESSION zstd, ROW_GROUP_SIZE {rows}, DICTIONARY_SIZE_LIMIT {2 * int(rows)}"
    return len(duckdb_write(f"FROM '{source}'", options))


def others_agree(file):
    table = pq.read_table(file)
    with duckdb.connect(config=CONFIG) as connection:
        by_duckdb = pa.table(connection.read_parquet(file))
    return [each.cast(table.schema).equals(table) for each in (by_duckdb, pl.read_parquet(file).to_arrow())]


def every_codec(source):
    table = pq.read_table(source)
    codecs = {"none": None, "snappy": None, "lz4": None, "zstd-1": 1, "zstd-3": 3, "gzip": 6, "brotli": 5}
    sizes = {}
    for encoding in ("PLAIN", "DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY", "RLE_DICTIONARY"):
        options = {} if encoding == "RLE_DICTIONARY" else {"use_dictionary": False, "column_encoding": encoding}
        for codec, level in codecs.items():
            sink = io.BytesIO()
            pq.write_table(table, sink, compression=codec.partition("-")[0], compression_level=level, **options)
            sizes[f"{encoding} {codec}"] = pq.read_metadata(sink).row_group(0).column(0).total_compressed_size
    return sizes


class RecordingFile(io.FileIO):
    def __init__(self, path, log):
        super().__init__(path)
        self.log = log

    def read(self, size=-1):
        block = super().read(size)
        self.log.append(len(block))
        return block


class RecordingFiles(LocalFileSystem):
    protocol = "recording"
    cachable = False

    def __init__(self, log):
        super().__init__()
        self.log = log

    @classmethod
    def _strip_protocol(cls, path):
        return path.removeprefix("recording://")

    def _open(self, path, *_, **__):
        return RecordingFile(path, self.log)


def read(engine, file, query):
    log = []
    query = json.loads(query)
    if engine == "pyarrow":
        with RecordingFile(file, log) as source:
            rows = arrow_rows(source, query)
    elif engine == "duckdb":
        with duckdb.connect(config=CONFIG | {"threads": 1}) as connection:
            connection.register_filesystem(RecordingFiles(log))
            rows = len(connection.execute(sql(query, f"read_parquet('recording://{file}')")).to_arrow_table())
    else:
        rows = with_polars(file, query)
    return {"rows": rows, "bytes": sum(log)}


if __name__ == "__main__":
    action, *arguments = sys.argv[1:]
    print(json.dumps(globals()[action](*arguments)))
