"""Writes files in which wrong pages look right, or right ones wrong, and prints what `recover` is to do with each."""

import json
import os
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from tests.cli.inputs.accident_files import (
    GROUP_ROWS,
    row_groups,
    with_duckdb,
    with_fastparquet,
    with_polars,
    with_pyarrow,
)

FOLDER, RNG = Path(sys.argv[1]), np.random.default_rng(int(sys.argv[2]))
ROWS = 5 * GROUP_ROWS
RAW = {"compression": "none", "use_dictionary": False}
KINDS = {
    "int32": lambda rows: RNG.integers(0, 10**6, rows, dtype=np.int32),
    "int64": lambda rows: RNG.integers(0, 10**9, rows),
    "double": lambda rows: RNG.random(rows),
    "float": lambda rows: RNG.random(rows, dtype=np.float32),
    "text": lambda rows: [f"v{each}" for each in RNG.integers(0, 500, rows)],
    "timestamp": lambda rows: pa.array(17 * 10**14 + np.cumsum(RNG.integers(0, 10**7, rows)), pa.timestamp("us")),
}


def written(name, columns, write):
    path = FOLDER / f"{name}.parquet"
    write(pa.table(columns), path)
    return path


def case(name, truth, data, due, **more):
    (source := FOLDER / f"{name}.damaged").write_bytes(data)
    return {"name": name, "source": str(source), "truth": str(truth), "due": due, **more}


def splices():
    """Pieces that are exactly as long as a row group, a chunk or a page, lost or repeated inside row group 1."""
    writers = {
        "default": with_pyarrow(),
        "plain": with_pyarrow(**RAW),
        "paged": with_pyarrow(**RAW, data_page_size=2000, write_batch_size=256),
        "checksummed": with_pyarrow(**RAW, write_page_checksum=True),
        "duckdb": with_duckdb,
        "polars": with_polars(compression="uncompressed"),
        "fastparquet": with_fastparquet,
    }
    for writer, write in writers.items():
        path = written(writer, {"id": np.arange(ROWS), "a": RNG.random(ROWS), "b": RNG.random(ROWS)}, write)
        data, group = path.read_bytes(), list(row_groups(path))[1]
        chunk = pq.read_metadata(path).row_group(1).column(2).total_compressed_size
        sizes = {"group": group["end"] - group["start"], "chunk": chunk, "page": chunk // 8}
        for unit, size in sizes.items():
            for at in (group["start"] + 9000, group["end"] - chunk - 700, group["end"] - 700):
                name = f"{writer}-{unit}-{at}"
                yield case(f"{name}-lost", path, data[:at] + data[at + size :], 3 * GROUP_ROWS)
                yield case(f"{name}-twice", path, data[: at + size] + data[at:], 3 * GROUP_ROWS)


def zeros():
    """Real zeros are kept, and holes are not."""
    readings, signed = RNG.random(ROWS), RNG.random(ROWS) - 0.5
    readings[3000:3100] = 0
    writers = {"pyarrow": with_pyarrow(**RAW), "polars": with_polars(compression="uncompressed")}
    for writer, write in {**writers, "fastparquet": with_fastparquet}.items():
        path = written(f"zeros-{writer}", {"id": np.arange(ROWS), "reading": readings}, write)
        yield case(f"zeros-{writer}", path, path.read_bytes(), ROWS, says="may be a hole")
        yield case(f"zeros-{writer}-last-byte", path, path.read_bytes()[:-1], ROWS, says="may be a hole")
        path = written(f"holes-{writer}", {"id": np.arange(ROWS), "reading": signed}, write)
        data, end = path.read_bytes(), list(row_groups(path))[1]["end"]
        for at in ((end - 4000) // 512 * 512, end - 4003):
            yield case(f"hole-{writer}-{at}", path, data[:at] + bytes(512) + data[at + 512 :], 4 * GROUP_ROWS)
    vectors = RNG.random((500, 128), dtype=np.float32)
    vectors[300] = 0
    path = written("embeddings", {"id": np.arange(500), "vector": list(vectors)}, writers["polars"])
    yield case("embeddings", path, path.read_bytes(), 500, says="may be a hole")


def table_of(kinds, first, rows):
    return {"id": np.arange(rows) + first} | {name: KINDS[kind](rows) for name, kind in kinds}


def siblings():
    """Files cut anywhere, with the right sibling and with one that has a column more or fewer.

    UNDERLAY_SHAPES adds that many random schemas. A few of their siblings cannot be told from the right one.
    """
    shapes = [(["double"] * 3, 5, 0.7), (["double"] * 2, 5, 0.5), (["double"] * 2, 5, 0.3)]
    for _ in range(int(os.environ.get("UNDERLAY_SHAPES", "0"))):
        shapes.append((RNG.choice(list(KINDS), RNG.integers(1, 5)).tolist(), RNG.integers(1, 7), RNG.random()))
    for number, (types, groups, share) in enumerate(shapes):
        kinds, rows = [(f"c{at}", kind) for at, kind in enumerate(types)], int(groups) * GROUP_ROWS
        path = written(f"shape-{number}", table_of(kinds, 0, rows), with_pyarrow())
        data = path.read_bytes()[: max(5, int(path.stat().st_size * share))]
        whole = sum(group["rows"] for group in row_groups(path) if group["end"] < len(data))
        others = {"same": kinds, "id-alone": []}
        for at in range(len(kinds) + 1):
            others[f"more-{at}"] = [*kinds[:at], ("new", RNG.choice(types)), *kinds[at:]]
            if at < len(kinds):
                others[f"fewer-{at}"] = kinds[:at] + kinds[at + 1 :]
        for change, other in others.items():
            name = f"shape-{number}-{'-'.join(types)}-{share:.2f}-{change}"
            like = written(name, table_of(other, rows, GROUP_ROWS), with_pyarrow())
            yield case(name, path, data, whole if change == "same" else 0, like=str(like))


print(json.dumps({kind.__name__: list(kind()) for kind in (splices, zeros, siblings)}))
