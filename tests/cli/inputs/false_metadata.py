"""Writes files whose page index, row counts or annotations are at odds with their pages, and prints the true rows."""

import io
import json
import struct
import sys
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.raw import file as raw
from fixtures.generate.raw import pages
from fixtures.generate.raw.thrift import I64, decode, encode

OFFSET_INDEX, COLUMN_INDEX = 4, 6
ID, LIST, TEXT, NULLABLE = range(4)
PAGE_ROWS = 10


def table(rows=60):
    """Row 0 alone has two items, so every later page of the list has as many values as rows."""
    return pa.table(
        {
            "id": range(rows),
            "list": [[row] * (1 if row else 2) for row in range(rows)],
            "text": [
                "a" if row < 10 else "z" if row >= 50 else f"{row // 10}".rjust(16, "m") + f"-{row}"
                for row in range(rows)
            ],
            "nullable": [None if row == 35 else row * 7 % 60 for row in range(rows)],
        }
    )


def written(source=None, **options):
    sink = io.BytesIO()
    defaults = {"max_rows_per_page": PAGE_ROWS, "write_page_index": True, "use_dictionary": False}
    pq.write_table(table() if source is None else source, sink, compression="none", **defaults | options)
    return raw.Edit(sink.getvalue())


def change_index(edit, column, which, change):
    """Appends a changed copy of an index, and points the footer at it."""
    chunk = edit.footer[4][0][1][column]
    index, _ = decode(edit.body, chunk[which])
    change(index)
    chunk[which], chunk[which + 1] = I64(len(edit.body)), len(encode(index))
    edit.body += encode(index)
    return edit


def without_histograms(edit):
    for column in range(len(edit.chunks())):
        change_index(edit, column, COLUMN_INDEX, lambda index: [index.pop(field, None) for field in (6, 7)])
    return edit


def shifted(edit, column, which=slice(1, None)):
    def change(index):
        for location in index[1][which]:
            location[3] = I64(location[3] + 1)

    return change_index(edit, column, OFFSET_INDEX, change)


def moved_boundary(index):
    before, after = index[1][1:3]
    before[2] += 3
    after[1], after[2] = I64(after[1] + 3), after[2] - 3


def truncated(edit, in_footer=False):
    edit.footer[6] = "github.com/segmentio/parquet-go"
    if in_footer:
        statistics = edit.chunks()[TEXT][12]
        edit.chunks()[TEXT][12] = {3: statistics[3], 5: statistics[5][:16], 6: statistics[6][:16]}
    cut = lambda index: index.update({field: [bound[:16] for bound in index[field]] for field in (2, 3)})  # noqa: E731
    return change_index(edit, TEXT, COLUMN_INDEX, cut)


def entry(column, field, page, value):
    stored = struct.pack("<q", value) if field in (2, 3) else value
    return change_index(written(), column, COLUMN_INDEX, lambda index: index[field].__setitem__(page, stored))


def false_indexes():
    """Each with a condition, in SQL, that a reader which believes the index gets wrong."""
    yield "counts-values", shifted(written(), LIST), "id = 25"
    yield "counts-values-bare", shifted(without_histograms(written()), LIST), "id = 25"
    yield "counts-values-v2", shifted(without_histograms(written(data_page_version="2.0")), LIST), "id = 25"
    yield "shifted", shifted(written(), ID), "id = 25"
    yield "shifted-bare", shifted(without_histograms(written()), ID), "id = 25"
    yield "shifted-middle", shifted(without_histograms(written()), ID, slice(1, 4)), "id = 25 AND nullable = 55"
    yield "moved-boundary", change_index(written(), ID, OFFSET_INDEX, moved_boundary), "id = 25"
    yield "truncated-inner-pages", truncated(written()), "text = 'mmmmmmmmmmmmmmm2-25'"
    yield "truncated-greatest", truncated(written(table(50))), "text >= 'mmmmmmmmmmmmmmm4-45'"
    yield "truncated-footer-too", truncated(written(table(50)), in_footer=True), "text = 'mmmmmmmmmmmmmmm4-45'"
    yield "low-maximum", entry(ID, 3, 5, 55), "id = 58"
    yield "low-inner-maximum", entry(ID, 3, 2, 22), "id = 25"
    yield "high-minimum", entry(ID, 2, 0, 5), "id < 3"
    yield "out-of-order", change_index(written(), ID, COLUMN_INDEX, lambda index: swap(index, 2, 3)), "id = 25"
    yield "hidden-null", entry(NULLABLE, 5, 3, I64(0)), "nullable IS NULL"


def swap(index, first, second):
    for bounds in (index[2], index[3]):
        bounds[first], bounds[second] = bounds[second], bounds[first]


def false_counts():
    def changed(rows, total=None, values=None, **options):
        edit = written(row_group_size=20, **options)
        group = edit.footer[4][1]
        group[3] = I64(rows)
        edit.footer[3] = I64(40 + rows if total is None else total)
        for chunk in group[1] if values else ():
            chunk[3][5] = I64(values)
        return edit

    yield "emptied", changed(0, total=60)
    yield "emptied-and-total", changed(0)
    yield "short", changed(15)
    yield "long", changed(25)
    yield "short-everywhere", changed(15, values=15)
    yield "short-by-a-page", changed(10, values=10, write_page_index=False)
    dropped = written(row_group_size=20)
    del dropped.footer[4][1]
    yield "dropped-group", dropped


def page_spans(edit, column):
    """The start of each page's header, and of its body."""
    chunk = edit.chunks()[column]
    at = chunk.get(11, chunk[9])
    end = at + chunk[7]
    while at < end:
        header, body = decode(edit.body, at)
        yield at, body
        at = body + header[3]


def damaged(column, hits, in_header=False, **options):
    edit = written(**{"write_page_index": False} | options)
    spans, body = list(page_spans(edit, column)), bytearray(edit.body)
    for page in hits:
        start = spans[page][0 if in_header else 1]
        body[start : start + 4] = b"\xff" * 4
    edit.body = bytes(body)
    return edit


def miscounted_header(**options):
    """Page 2 of `id` claims 11 values."""
    edit = written(**options)
    start, body = list(page_spans(edit, ID))[2]
    header, _ = decode(edit.body, start)
    header[5][1] += 1
    edit.body = edit.body[:start] + encode(header) + edit.body[body:]
    return edit


def damaged_pages():
    """Each with the field and the rows that are lost. With no index, a list's row may run on into the damaged page."""
    yield "list-body", damaged(LIST, [2]), "list", range(19, 30)
    yield "list-header", damaged(LIST, [2], in_header=True), "list", range(19, 30)
    yield "list-first-page", damaged(LIST, [0]), "list", range(10)
    yield "list-indexed", damaged(LIST, [2], write_page_index=True), "list", range(20, 30)
    yield "list-indexed-header", damaged(LIST, [2], in_header=True, write_page_index=True), "list", range(20, 30)
    yield "list-v2", damaged(LIST, [1, 3], data_page_version="2.0"), "list", [*range(10, 20), *range(30, 40)]
    yield "list-twice", damaged(LIST, [1, 3]), "list", range(9, 40)
    yield "flat-body-twice", damaged(ID, [1, 3]), "id", [*range(10, 20), *range(30, 40)]
    yield "flat-header", damaged(ID, [2], in_header=True), "id", range(20, 30)
    yield "flat-header-twice", damaged(ID, [1, 3], in_header=True), "id", range(10, 40)
    yield "flat-count", miscounted_header(write_page_index=False), "id", range(20, 30)
    yield "flat-count-indexed", miscounted_header(), "id", range(20, 30)


def narrow_integers():
    """Converted types 11, 12, 15 and 16, with bounds in the order of the stored values."""
    stored = [5, -3, -100, 200, 70000]
    names = {"u8": 11, "u16": 12, "i8": 15, "i16": 16}
    page = pages.data_page(len(stored), pages.plain("i", stored))
    leaves = [raw.Leaf(name, raw.REQUIRED, raw.INT32, [page], {6: converted}) for name, converted in names.items()]
    edit = raw.Edit(raw.assemble(len(stored), *leaves))
    edit.footer[7] = [{1: {}}] * len(names)
    for name, chunk in zip(names, edit.chunks(), strict=True):
        low, high = (5, -3) if name.startswith("u") else (-100, 70000)
        chunk[12] = {5: struct.pack("<i", high), 6: struct.pack("<i", low)}
    return edit


MOMENTS = ["0001-01-01T00:00:00", "1969-12-31T23:59:59", "1970-01-01T00:00:01", "9999-12-31T23:59:59"]


def wide_timestamps():
    """Nanoseconds as 96-bit little-endian integers, two to a row group."""
    seconds = [int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()) for moment in MOMENTS]
    values = [(second * 10**9).to_bytes(12, "little", signed=True) for second in seconds]
    edit = written(
        pa.table({"t": pa.array(values, pa.binary(12))}),
        row_group_size=2,
        write_page_index=False,
        store_schema=False,
        write_statistics=False,
    )
    edit.element("t")[10] = {8: {1: True, 2: {3: {}}}}
    for group, chunk in enumerate(edit.chunks()):
        chunk[12] = {3: I64(0), 5: values[2 * group + 1], 6: values[2 * group]}
    return edit


def large(is_shifted):
    """Too large to be verified whole, and with no histograms."""
    rows = 300_000
    source = pa.table({"id": range(rows), "list": [[row] * (1 if row else 2) for row in range(rows)]})
    edit = without_histograms(written(source, max_rows_per_page=2000))
    return shifted(shifted(edit, ID), LIST) if is_shifted else edit


if __name__ == "__main__":
    folder = Path(sys.argv[1])

    def save(name, edit):
        (folder / f"{name}.parquet").write_bytes(edit.finish())
        return str(folder / f"{name}.parquet")

    def matches(path, where):
        rows = pq.read_table(path)
        found = duckdb.from_arrow(rows).filter(where).project("id").fetchall()
        return {"path": path, "rows": rows.to_pylist(), "where": where, "ids": [row for (row,) in found]}

    narrow = save("narrow", narrow_integers())
    narrow_rows = pq.read_table(narrow).to_pylist()
    assert narrow_rows == pl.read_parquet(narrow).to_dicts()
    assert [tuple(row.values()) for row in narrow_rows] == duckdb.read_parquet(narrow).fetchall()
    result = {
        "rows": table().to_pylist(),
        "indexes": {name: matches(save(name, edit), where) for name, edit, where in false_indexes()},
        "counts": {name: save(name, edit) for name, edit in false_counts()},
        "damage": {
            name: {"path": save(name, edit), "field": field, "lost": list(lost)}
            for name, edit, field, lost in damaged_pages()
        },
        "narrow": {"path": narrow, "rows": narrow_rows},
        "wide": {"path": save("wide", wide_timestamps()), "moments": MOMENTS},
        "honest": save("honest", large(is_shifted=False)),
        "large": save("large", large(is_shifted=True)),
    }
    print(json.dumps(result))
