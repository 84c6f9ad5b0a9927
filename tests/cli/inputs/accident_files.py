"""Writes, with each writer, a file, a sibling and siblings of other schemas, and prints where their row groups lie."""

import json
import sys
from pathlib import Path

import duckdb
import fastparquet
import numpy as np
import polars
import pyarrow as pa
import pyarrow.parquet as pq

GROUP_ROWS = 2048
ROWS = 4 * GROUP_ROWS + 500


def numbers(rng, first):
    """Columns of one width, whose pages all decode as each other's."""
    return {
        "id": np.arange(ROWS) + first,
        "amount": rng.integers(0, 1000, ROWS),
        "at": 1_700_000_000_000 + first * 900 + np.cumsum(rng.integers(0, 1800, ROWS)),
        "code": rng.integers(1, 17, ROWS),
        "ratio": rng.random(ROWS),
    }


def mixed(rng, first):
    return {
        "id": np.arange(ROWS) + first,
        "amount": pa.array(rng.integers(0, 1000, ROWS), mask=rng.random(ROWS) < 0.1),
        "country": rng.choice(["SE", "NO", "FI", "DK"], ROWS).tolist(),
        "code": rng.integers(1, 17, ROWS),
        "token": [rng.bytes(6).hex() for _ in range(ROWS)],
    }


def nested(rng, first):
    return {
        "id": np.arange(ROWS) + first,
        "amount": rng.integers(0, 1000, ROWS),
        "place": [{"x": x, "floor": int(x * 9)} for x in rng.random(ROWS).tolist()],
        "code": rng.integers(1, 17, ROWS),
        "readings": [rng.random(count).tolist() for count in rng.integers(0, 3, ROWS)],
    }


def other_schemas(table):
    names = table.column_names
    seconds = pa.array(np.arange(len(table)) * 7 % 60)
    yield "appended", table.append_column("new", table["id"])
    yield "inserted", table.add_column(1, "new", seconds)
    yield "without-last", table.drop_columns(names[-1])
    yield "without-second", table.drop_columns(names[1])
    yield "swapped", table.select([names[0], names[3], names[2], names[1], names[4]])
    yield "rotated", table.select([*names[1:], names[0]])
    yield "retyped", table.set_column(1, "amount", table["amount"].cast(pa.float64()))
    yield "narrowed", table.set_column(3, "code", table["code"].cast(pa.int32()))


def with_pyarrow(**options):
    return lambda table, path: pq.write_table(table, path, row_group_size=GROUP_ROWS, **options)


def with_duckdb(table, path):
    duckdb.from_arrow(table).write_parquet(str(path), row_group_size=GROUP_ROWS)


def with_polars(**options):
    return lambda table, path: polars.from_arrow(table).write_parquet(path, row_group_size=GROUP_ROWS, **options)


def with_fastparquet(table, path):
    frame = table.to_pandas()
    frame = frame.astype({name: object for name in ("country", "token") if name in frame})
    fastparquet.write(str(path), frame, row_group_offsets=GROUP_ROWS, stats=True)


MANY_PAGES = {"data_page_size": 3000, "write_batch_size": 128, "dictionary_pagesize_limit": 6000}
WRITERS = {
    "pyarrow": (with_pyarrow(), (numbers, mixed, nested)),
    "pyarrow-raw": (with_pyarrow(compression="none", use_dictionary=False, write_statistics=False), (numbers, mixed)),
    "pyarrow-indexed": (with_pyarrow(**MANY_PAGES, write_page_index=True, compression="lz4"), (mixed, nested)),
    "pyarrow-v2": (with_pyarrow(**MANY_PAGES, data_page_version="2.0", compression="zstd"), (numbers, nested)),
    "pyarrow-gzip": (with_pyarrow(compression="gzip"), (mixed,)),
    "pyarrow-crc": (with_pyarrow(write_page_checksum=True, compression="none"), (numbers,)),
    "duckdb": (with_duckdb, (numbers, mixed, nested)),
    "polars": (with_polars(), (numbers, nested)),
    "polars-raw": (with_polars(compression="uncompressed"), (mixed,)),
    "fastparquet": (with_fastparquet, (numbers, mixed)),
}


def row_groups(path):
    metadata = pq.read_metadata(path)
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        chunks = [group.column(column) for column in range(group.num_columns)]
        starts = [chunk.dictionary_page_offset or chunk.data_page_offset for chunk in chunks]
        yield {"rows": group.num_rows, "start": starts[0], "end": starts[-1] + chunks[-1].total_compressed_size}


def main(folder, seed):
    rng, files = np.random.default_rng(seed), {}
    tables = {shape: [pa.table(shape(rng, first)) for first in (0, ROWS)] for shape in (numbers, mixed, nested)}
    for writer, (write, shapes) in WRITERS.items():
        for shape in shapes:
            name, (table, sibling) = f"{writer}-{shape.__name__}", tables[shape]
            short = sibling.slice(0, 700)
            variants = dict(other_schemas(short))
            for suffix, each in {"": table, ".sibling": sibling, ".short": short}.items():
                write(each, folder / f"{name}{suffix}.parquet")
            for change, each in variants.items():
                write(each, folder / f"{name}.{change}.parquet")
            files[name] = {"groups": list(row_groups(folder / f"{name}.parquet")), "changes": list(variants)}
    print(json.dumps(files))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
