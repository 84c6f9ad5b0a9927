"""Writes files that each break one rule into a folder. Prints each one's code and the node that is to blame."""

import io
import json
import struct
import sys
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import shapely

from fixtures.generate.raw import file as raw
from fixtures.generate.raw import pages
from fixtures.generate.raw.thrift import I64, decode, encode
from fixtures.generate.topics.geometry import Wkb

CHUNK = "footer/row_groups/0/columns"


def healthy():
    table = pa.table(
        {
            "n": [row // 2 for row in range(40)],
            "s": [None if row % 5 == 0 else f"v{row:02}" for row in range(40)],
            "x": [float("nan") if row == 3 else row % 2 / 2 for row in range(40)],
        }
    )
    sink = io.BytesIO()
    options = {"write_page_index": True, "bloom_filter_options": {"s": {"ndv": 40}}, "compression": "none"}
    pq.write_table(table, sink, max_rows_per_page=10, use_dictionary=["s"], **options)
    return raw.Edit(sink.getvalue())


def deep():
    """Three repetition levels and six definition levels."""
    sink = io.BytesIO()
    pq.write_table(pa.table({"l": [[[1, None], [], None], [], None, [[2]]] * 5}), sink)
    return raw.Edit(sink.getvalue())


def shapes(*texts, edges="planar"):
    """With the box and the types that pyarrow finds on a plane."""
    encoded = [
        text if isinstance(text, bytes) else shapely.to_wkb(shapely.from_wkt(text), flavor="iso") for text in texts
    ]
    sink = io.BytesIO()
    pq.write_table(pa.table({"g": Wkb("{}").wrap_array(pa.array([None, *encoded], pa.binary()))}), sink)
    edit = raw.Edit(sink.getvalue())
    if edges == "spherical":
        edit.element("g")[10] = {18: {}}
    return edit


def boxed(edit, **edges):
    ids = {"xmin": 1, "xmax": 2, "ymin": 3, "ymax": 4, "zmin": 5, "zmax": 6, "mmin": 7, "mmax": 8}
    edit.chunks()[0][17][1].update({ids[name]: float(value) for name, value in edges.items()})
    return edit.finish()


def variant(metadata, value):
    leaves = [
        raw.Leaf(name, raw.REQUIRED, raw.BYTE_ARRAY, [pages.data_page(1, pages.byte_arrays([part]))])
        for name, part in {"metadata": metadata, "value": value}.items()
    ]
    return raw.assemble(1, raw.Group("v", raw.REQUIRED, leaves, {10: {16: {}}}))


def in_footer(change, make=healthy):
    edit = make()
    change(edit, edit.chunks())
    return edit.finish()


def in_index(column, offset_field, change):
    """Appends a changed copy of an index, and points the footer at it."""
    edit = healthy()
    chunk = edit.footer[4][0][1][column]
    index, _ = decode(edit.body, chunk[offset_field])
    change(index)
    chunk[offset_field], chunk[offset_field + 1] = I64(len(edit.body)), len(encode(index))
    edit.body += encode(index)
    return edit.finish()


def with_empty_filter():
    edit = healthy()
    header, start = decode(edit.body, edit.chunks()[1][14])
    edit.body = edit.body[:start] + bytes(header[1]) + edit.body[start + header[1] :]
    return edit.finish()


def sorted_by(*keys):
    columns = [{1: column, 2: descending, 3: False} for column, descending in keys]
    return in_footer(lambda edit, _: edit.footer[4][0].update({4: columns}))


def ints(name, repetition, body, count, **options):
    return raw.Leaf(name, repetition, raw.INT32, [pages.data_page(count, body)], **options)


def repeated(repetitions, definitions, name="r", repetition=raw.REPEATED):
    body = pages.levels(repetitions) + pages.levels(definitions) + pages.plain("i", [7] * sum(definitions))
    return ints(name, repetition, body, len(definitions))


def put(items, index, value):
    items[index] = value


def int64(number):
    return struct.pack("<q", number)


def lies():
    statistics = f"{CHUNK}/0/meta_data/statistics"
    yield "false-bounds", f"{statistics}/min_value", in_footer(lambda _, c: c[0][12].update({6: int64(1), 2: int64(1)}))
    yield "false-bounds", f"{statistics}/max", in_footer(lambda _, c: c[0][12].update({1: int64(18)}))
    yield "false-bounds", "column_index/0/1/max_values/2", in_index(1, 6, lambda index: put(index[3], 2, b"v28"))
    yield None, None, in_footer(lambda _, c: c[0][12].update({5: int64(99), 7: False}))
    yield "bad-bounds", f"{statistics}/min_value", in_footer(lambda _, c: c[0][12].update({6: b"abc"}))
    yield "false-null-count", f"{statistics}/null_count", in_footer(lambda _, c: c[0][12].update({3: I64(1)}))
    yield "false-null-count", "column_index/0/1/null_counts/3", in_index(1, 6, lambda index: put(index[5], 3, I64(0)))
    path = f"{CHUNK}/2/meta_data/statistics/nan_count"
    yield "false-nan-count", path, in_footer(lambda _, c: c[2][12].update({9: I64(0)}))
    yield "false-null-page", "column_index/0/0/null_pages/1", in_index(0, 6, lambda index: put(index[1], 1, True))
    yield "false-boundary-order", "column_index/0/0/boundary_order", in_index(0, 6, lambda index: put(index, 4, 2))
    yield "bad-column-index", "column_index/0/0", in_index(0, 6, lambda index: index[2].pop())
    path = "offset_index/0/0/page_locations/2/first_row_index"
    yield "bad-offset-index", path, in_index(0, 4, lambda index: put(index[1][2], 3, I64(21)))
    yield "bloom-filter-miss", "bloom_filter/0/1/bitset", with_empty_filter()
    yield "false-sort-order", "footer/row_groups/0/sorting_columns", sorted_by((0, True))
    yield "false-sort-order", "footer/row_groups/0/sorting_columns", sorted_by((0, False), (2, True))
    yield None, None, sorted_by((0, False), (2, False))
    path = f"{CHUNK}/0/meta_data/encoding_stats"
    yield "false-encoding-stats", path, in_footer(lambda _, c: c[0][13][0].update({2: pages.RLE_DICTIONARY}))
    yield "false-row-count", "footer/num_rows", in_footer(lambda edit, _: put(edit.footer, 3, I64(41)))
    yield "missing-field", f"{CHUNK}/1/meta_data", in_footer(lambda _, c: c[1].pop(2))
    yield "missing-field", "footer/row_groups/0", in_footer(lambda edit, _: edit.footer[4][0].pop(2))
    yield "path-mismatch", f"{CHUNK}/1/meta_data/path_in_schema", in_footer(lambda _, c: put(c[1], 3, ["n"]))
    yield "bad-annotation", "footer/schema/1", in_footer(lambda edit, _: edit.element("n").update(raw.STRING))
    yield "bad-column-orders", "footer/column_orders", in_footer(lambda edit, _: edit.footer[7].pop())
    path = f"{CHUNK}/0/offset_index_offset"
    yield "out-of-bounds", path, in_footer(lambda edit, _: put(edit.footer[4][0][1][0], 4, I64(10**9)))
    yield "overlap", f"{CHUNK}/1/meta_data", in_footer(lambda _, c: put(c[0], 7, I64(c[0][7] + 3)))
    yield "bad-magic", "magic", b"PAR2" + healthy().finish()[4:]

    text = pages.data_page(2, pages.byte_arrays(["a", b"caf\xe9"]))
    body = "row_group/0/column/0/page/0/body"
    yield "invalid-utf8", body, raw.assemble(2, raw.Leaf("s", raw.REQUIRED, raw.BYTE_ARRAY, [text], raw.STRING))
    yield "bad-level", body, raw.assemble(1, repeated([1, 0], [1, 1]))
    yield "bad-level", body, raw.assemble(1, repeated([0, 1], [0, 1]))
    yield "row-count-mismatch", "row_group/0/column/0", raw.assemble(1, repeated([0, 0], [1, 1]))
    members = [repeated(levels, [1] * 3, name, raw.REQUIRED) for name, levels in (("a", [0, 1, 0]), ("b", [0, 0, 1]))]
    yield "levels-disagree", "row_group/0/column/1", raw.assemble(2, raw.Group("g", raw.REPEATED, members))


def size_lies():
    code, sizes = "false-level-histogram", f"{CHUNK}/1/meta_data/size_statistics"
    yield code, f"{sizes}/definition_level_histogram/1", in_footer(lambda _, c: put(c[1][16][3], 1, I64(33)))
    yield code, f"{sizes}/definition_level_histogram", in_footer(lambda _, c: c[1][16][3].append(I64(0)))
    histograms = "column_index/0/1/definition_level_histograms"
    yield code, f"{histograms}/4", in_index(1, 6, lambda index: put(index[7], 4, I64(3)))
    yield code, histograms, in_index(1, 6, lambda index: index[7].pop())
    nested = f"{CHUNK}/0/meta_data/size_statistics"
    yield None, None, deep().finish()
    yield code, f"{nested}/repetition_level_histogram/1", in_footer(lambda _, c: put(c[0][16][2], 1, I64(0)), deep)
    yield code, f"{nested}/definition_level_histogram/3", in_footer(lambda _, c: put(c[0][16][3], 3, I64(0)), deep)
    code, field = "false-unencoded-size", "unencoded_byte_array_data_bytes"
    yield code, f"{sizes}/{field}", in_footer(lambda _, c: put(c[1][16], 1, I64(95)))
    yield code, f"offset_index/0/1/{field}/2", in_index(1, 4, lambda index: put(index[2], 2, I64(0)))


def geometry_lies():
    code, statistics = "false-bounding-box", f"{CHUNK}/0/meta_data/geospatial_statistics"
    line = ("POINT EMPTY", "LINESTRING ZM (1 2 3 4, 5 6 7 8)")
    for edge, value in {
        "xmin": 1.5,
        "xmax": 4,
        "ymin": 3,
        "ymax": 5,
        "zmin": 4,
        "zmax": 6,
        "mmin": 5,
        "mmax": 7,
    }.items():
        yield code, f"{statistics}/bbox/{edge}", boxed(shapes(*line), **{edge: value})
    yield None, None, boxed(shapes(*line), xmin=-9, mmax=99)
    pacific = ("POINT (175 0)", "POINT (-175 0)")
    yield None, None, boxed(shapes(*pacific), xmin=170, xmax=-170)
    yield code, f"{statistics}/bbox/xmin", boxed(shapes(*pacific, "POINT (0 0)"), xmin=170, xmax=-170)
    edge_of_map = ("POINT (-180 0)", "POINT (0 90)")
    yield None, None, boxed(shapes(*edge_of_map, edges="spherical"), xmin=170, xmax=180)
    yield code, f"{statistics}/bbox/xmin", boxed(shapes(*edge_of_map), xmin=170, xmax=180)
    yield code, f"{statistics}/bbox/xmax", boxed(shapes(*pacific, edges="spherical"), xmax=0)
    flat_line = in_footer(lambda _, c: put(c[0][17], 2, [1, 2]), lambda: shapes(*line))
    yield "false-geometry-types", f"{statistics}/geospatial_types", flat_line
    yield "bad-wkb", "row_group/0/column/0/page/0", shapes("POINT (1 2)", b"\x01\x01\0\0\0\0").finish()


def variant_lies():
    no_keys, page = b"\x01\0\0", "row_group/0/column/{}/page/0".format
    yield "bad-variant", page(0), variant(no_keys, b"\x18\x01")
    yield "invalid-utf8", page(1), variant(no_keys, b"\x09a\xe9")
    yield "invalid-utf8", page(0), variant(b"\x01\x01\0\x01\xe9", b"\x02\x01\0\0\x01\0")
    yield None, None, variant(no_keys, b"\x0d" + "\ufffd".encode())


if __name__ == "__main__":
    expected = []
    for number, (code, path, data) in enumerate(chain(lies(), size_lies(), geometry_lies(), variant_lies())):
        file = Path(sys.argv[1]) / f"{number:02}-{code}.parquet"
        file.write_bytes(data)
        expected.append({"source": str(file), "errors": [{"code": code, "path": path}] if code else []})
    print(json.dumps(expected))
