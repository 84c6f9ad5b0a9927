"""Takes files that hold the true rows, then `--`, then recovered files. A true row is known by its id.
Without `--`, it takes pairs of a true file and a recovered one.

Prints, for each recovered file, how many rows pyarrow reads from it, or else what is wrong with them.
"""

import json
import sys

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq


def differ(found, expected):
    # Without its Arrow schema, a file gives string for large_string, and so on.
    return found != expected and found.to_pylist() != expected.to_pylist()


def judge(path, truth):
    table = pq.read_table(path)
    places = pc.index_in(table["id"], truth["id"])
    if places.null_count or pc.count_distinct(places).as_py() != len(table):
        return "ids that are made up or repeated"
    expected = truth.take(places)
    wrong = [
        name for name in table.column_names if name not in truth.column_names or differ(table[name], expected[name])
    ]
    return f"wrong values in {wrong}" if wrong else len(table)


if "--" in sys.argv:
    divider = sys.argv.index("--")
    truth = pa.concat_tables(map(pq.read_table, sys.argv[1:divider])).combine_chunks()
    print(json.dumps([judge(path, truth) for path in sys.argv[divider + 1 :]]))
else:
    print(
        json.dumps(
            [judge(path, pq.read_table(truth)) for truth, path in zip(sys.argv[1::2], sys.argv[2::2], strict=True)]
        )
    )
