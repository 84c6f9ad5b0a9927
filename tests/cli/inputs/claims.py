"""Writes files of a few hundred bytes that claim something huge, at a limit of docs/limits.md and one past it."""

import json
import random
import sys
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.raw import file as raw
from fixtures.generate.raw import pages
from fixtures.generate.raw.thrift import BINARY, I64, LIST, STRUCT, Raw, encode, varint, zigzag

FOOTER_BYTES, PAGE_BYTES, PAGE_VALUES, LIST_ELEMENTS, SCHEMA_DEPTH = 2**30, 2**29, 2**26, 2**21, 200
DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY, BYTE_STREAM_SPLIT = 5, 6, 9
CODECS = {"snappy": raw.SNAPPY, "gzip": raw.GZIP, "brotli": raw.BROTLI, "zstd": raw.ZSTD, "lz4_raw": raw.LZ4_RAW}

ROWS = 64
# They hardly compress, so that a codec's best ratio alone does not rule the claim out.
VALUES = random.Random(1).randbytes(4 * ROWS)


class FalsePage(pages.Page):
    """Its header's own sizes stand in place of the true ones."""

    def serialize(self, compress=bytes):
        stored = compress(self.body)
        return encode({2: len(self.body), 3: len(stored)} | self.header) + stored


def column(*content, rows=ROWS, repetition=raw.REQUIRED, kind=raw.INT32, **options):
    return raw.assemble(rows, raw.Leaf("n", repetition, kind, content, **options))


def sound():
    return raw.Edit(column(pages.data_page(ROWS, VALUES)))


def sized_page(field, size, **options):
    page = pages.data_page(ROWS, VALUES)
    return column(FalsePage(page.header | {field: size}, page.body, ROWS, page.encodings), **options)


def decompressed(name, codec, size):
    return sized_page(2, size, codec=codec, compress=partial(pa.compress, codec=name, asbytes=True))


def footer(length):
    return sound().finish()[:-8] + length.to_bytes(4, "little") + b"PAR1"


def values(body, encoding, count, *before, **options):
    """The footer agrees with the page's count, so only the body gives it the lie."""
    return column(*before, pages.data_page(count, body, encoding), rows=count, **options)


def deltas(count):
    """A header that repeats the claim, and a single block."""
    return varint(128) + varint(4) + varint(count) + zigzag(1) + zigzag(0) + bytes(4)


def dictionary(kind, body, count):
    indices = pages.data_page(ROWS, b"\1" + pages.hybrid([0] * ROWS, 1), pages.RLE_DICTIONARY)
    return column(pages.dictionary_page(count, body), indices, kind=kind)


def claimed_list(kind, count, first):
    return Raw(LIST, bytes([0xF0 | kind]) + varint(count) + encode(first))


def footer_list(field, count):
    edit = sound()
    edit.footer[field] = claimed_list(STRUCT, count, edit.footer.get(field, [{1: "key"}])[0])
    return edit.finish()


def children(count):
    edit = sound()
    edit.footer[2][0][5] = count
    return edit.finish()


def nested(depth):
    node = raw.Leaf("n", raw.REQUIRED, raw.INT32, [pages.data_page(ROWS, VALUES)])
    for _ in range(depth - 1):
        node = raw.Group("g", raw.REQUIRED, [node])
    return raw.assemble(ROWS, node)


def bloom_filter(size, states_length):
    edit = sound()
    header = encode({1: size, 2: {1: {}}, 3: {1: {}}, 4: {1: {}}})
    edit.chunks()[0].update({14: I64(len(edit.body))} | ({15: len(header) + size} if states_length else {}))
    edit.body += header + b"\xff" * 32
    return edit.finish()


def page_index(lengths=None, counts=None):
    """An OffsetIndex (4) and a ColumnIndex (6), with false lengths in the footer or false counts inside."""
    edit = sound()
    lengths, counts = lengths or {}, counts or {}
    location = {1: I64(4), 2: len(edit.body) - 4, 3: I64(0)}
    lowest, highest = pages.plain("i", [-(2**31)]), pages.plain("i", [2**31 - 1])
    indexes = {
        4: {1: claimed_list(STRUCT, counts.get(4, 1), location)},
        6: {1: [False], 2: claimed_list(BINARY, counts.get(6, 1), lowest), 3: [highest], 4: 0},
    }
    edit.footer[7] = [{1: {}}]
    for field, index in indexes.items():
        encoded = encode(index)
        edit.footer[4][0][1][0].update({field: I64(len(edit.body)), field + 1: lengths.get(field, len(encoded))})
        edit.body += encoded
    return edit.finish()


def claims():
    """Each claim's name, its limit, and the way to a file that makes it."""
    yield "footer", FOOTER_BYTES, footer
    yield "stored", PAGE_BYTES, partial(sized_page, 3)
    for name, codec in CODECS.items():
        yield f"decompressed-{name}", PAGE_BYTES, partial(decompressed, name, codec)
    yield "decompressed-lz4", PAGE_BYTES, partial(decompressed, "lz4_raw", raw.LZ4)

    text = {"kind": raw.BYTE_ARRAY}
    levels = pages.levels([1] * ROWS)
    indices = b"\1" + pages.hybrid([0] * ROWS, 1)
    entries = pages.dictionary_page(ROWS, VALUES)
    counted = {
        "plain": partial(values, VALUES, pages.PLAIN),
        "text": partial(values, pages.byte_arrays(["a"]), pages.PLAIN, **text),
        "split": partial(values, VALUES, BYTE_STREAM_SPLIT),
        "optional": partial(values, levels + VALUES, pages.PLAIN, repetition=raw.OPTIONAL),
        "repeated": partial(values, pages.levels([0] * ROWS) + levels + VALUES, pages.PLAIN, repetition=raw.REPEATED),
        "indices": lambda count: values(indices, pages.RLE_DICTIONARY, count, entries),
        "deltas": lambda count: values(deltas(count), DELTA_BINARY_PACKED, count),
        "delta-lengths": lambda count: values(deltas(count), DELTA_LENGTH_BYTE_ARRAY, count, **text),
        "delta-text": lambda count: values(deltas(count) * 2, pages.DELTA_BYTE_ARRAY, count, **text),
    }
    for name, write in counted.items():
        yield f"values-{name}", PAGE_VALUES, write
    yield "dictionary-numbers", PAGE_VALUES, partial(dictionary, raw.INT32, VALUES)
    yield "dictionary-text", PAGE_VALUES, partial(dictionary, raw.BYTE_ARRAY, pages.byte_arrays(["a"]))

    for name, field in {"schema": 2, "row-groups": 4, "key-values": 5}.items():
        yield f"list-{name}", LIST_ELEMENTS, partial(footer_list, field)
    yield "children", LIST_ELEMENTS, children
    yield "depth", SCHEMA_DEPTH, nested
    yield "bloom-sized", PAGE_BYTES, partial(bloom_filter, states_length=True)
    yield "bloom-unsized", PAGE_BYTES, partial(bloom_filter, states_length=False)
    for name, field in {"offset": 4, "column": 6}.items():
        yield f"{name}-index-length", PAGE_BYTES, lambda size, field=field: page_index(lengths={field: size})
        yield f"{name}-index-count", PAGE_BYTES, lambda count, field=field: page_index(counts={field: count})


def write_true_sizes(folder):
    """Files that are as large as they say."""
    with (folder / "true-footer.parquet").open("wb") as sparse:
        sparse.write(b"PAR1")
        sparse.seek(4 + FOOTER_BYTES + 1)
        sparse.write((FOOTER_BYTES + 1).to_bytes(4, "little") + b"PAR1")
    table = pa.table({"n": [1], "blob": [bytes(80 * 2**20)]})
    for codec in ("none", "zstd"):
        pq.write_table(table, folder / f"true-page-{codec}.parquet", compression=codec, use_dictionary=False)
    wide = pa.table({f"c{index}": range(index, index + 1000) for index in range(1000)})
    pq.write_table(wide, folder / "true-wide.parquet", row_group_size=500)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    names = []
    for name, limit, write in claims():
        names.append(name)
        (folder / f"{name}-at.parquet").write_bytes(write(limit))
        (folder / f"{name}-past.parquet").write_bytes(write(limit + (32 if "bloom" in name else 1)))
    write_true_sizes(folder)
    print(json.dumps(names))
