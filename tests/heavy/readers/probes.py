"""Writes a file for each property that `check` knows. A name is the property, then any variant after a dot.
Those named "none" have a feature that every reader copes with.

It prints, for each file, a text that its values contain when they are read rightly.
"""

import datetime as dt
import decimal
import gzip
import io
import json
import struct
import sys
import uuid
import zlib
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.raw import file as raw
from fixtures.generate.raw.file import OPTIONAL, REPEATED, REQUIRED, Edit, Group, Leaf, assemble
from fixtures.generate.raw.pages import (
    Page,
    byte_arrays,
    data_page,
    data_page_v2,
    dictionary_page,
    hybrid,
    levels,
    pack_bits,
    pack_bits_legacy,
    plain,
    with_length,
)
from fixtures.generate.raw.thrift import I8, I16, I64, LIST, Raw, Struct, varint, zigzag

type Probes = Iterator[tuple[str, bytes, str]]

NUMBERS = plain("i", [7, 8, 9])
SHOWN = "7|8|9"


def arrow(values: Any, kind: Any = None, **options: Any) -> bytes:
    out = io.BytesIO()
    table = values if isinstance(values, pa.Table) else pa.table({"x": pa.array(values, kind)})
    pq.write_table(table, out, **options)
    return out.getvalue()


def column(*pages: Page, kind: int = raw.INT32, repetition: int = REQUIRED, rows: int = 3, **more: Any) -> bytes:
    return assemble(rows, Leaf("x", repetition, kind, pages, **more))


def annotated(kind: int, annotation: Struct, *values: bytes) -> bytes:
    return column(data_page(len(values), b"".join(values)), kind=kind, rows=len(values), annotation=annotation)


def edited(change: Callable[[Edit], object], data: bytes = column(data_page(3, NUMBERS))) -> bytes:
    edit = Edit(data)
    change(edit)
    return edit.finish()


def with_keys(data: bytes, entries: dict[str | bytes, str | bytes]) -> bytes:
    return edited(lambda edit: edit.footer.update({5: [{1: key, 2: value} for key, value in entries.items()]}), data)


def deltas(values: list[int], block: int = 128, miniblocks: int = 4, width: int = 8, pad: bool = True) -> bytes:
    """One miniblock's worth."""
    steps = [after - before for before, after in pairwise(values)]
    packed = pack_bits([step - min(steps) for step in steps], width)
    head = varint(block) + varint(miniblocks) + varint(len(values)) + zigzag(values[0]) + zigzag(min(steps))
    size = block // miniblocks * width // 8 if pad else 0
    return head + bytes([width]).ljust(miniblocks, b"\0") + packed.ljust(size, b"\0")


def lz4_block(data: bytes) -> bytes:
    return bytes(pa.compress(data, "lz4_raw", asbytes=True))


def hadoop(*pieces: bytes) -> bytes:
    """One uncompressed size, then a compressed chunk for each piece."""
    chunks = [struct.pack(">I", len(block)) + block for block in map(lz4_block, pieces)]
    return struct.pack(">I", sum(map(len, pieces))) + b"".join(chunks)


def case(name: str) -> bytes:
    return Path(f"fixtures/cases/{name}.parquet").read_bytes()


def variant(*names: str, value: bytes = b"\x0c\7") -> bytes:
    parts = {"metadata": with_length(b"\1\0\0"), "value": with_length(value), "typed_value": with_length(b"7")}
    leaves = [Leaf(name, REQUIRED, raw.BYTE_ARRAY, [data_page(1, parts[name])]) for name in names]
    return assemble(1, Group("x", REQUIRED, leaves, {10: {16: {1: I8(1)}}}))


def int96(day: dt.date, nanos: int = 0) -> bytes:
    return struct.pack("<qi", nanos, day.toordinal() + 1721425)


def types() -> Probes:
    yield "nanosecond-timestamp", arrow([10**18 + 123456789], pa.timestamp("ns")), "123456"
    yield "nanosecond-timestamp.utc", arrow([10**18 + 123456789], pa.timestamp("ns", "UTC")), "123456"
    yield "nanosecond-timestamp.nested", arrow([[10**18]], pa.list_(pa.timestamp("ns"))), ""
    yield "time-of-day.ms", arrow([dt.time(13, 5)], pa.time32("ms")), "13:05"
    yield "time-of-day.us", arrow([dt.time(13, 5)], pa.time64("us")), "13:05"
    yield "time-of-day.ns", arrow([dt.time(13, 5)], pa.time64("ns")), "13:05"
    yield "time-of-day.converted", annotated(raw.INT64, {6: 8}, plain("q", [47100 * 10**6])), "13:05"
    for bits in (8, 16, 32, 64):
        yield f"none.uint{bits}", arrow([2**bits - 1], pa.type_for_alias(f"uint{bits}")), str(2**bits - 1)
    yield "narrow-integer-overflow", annotated(raw.INT32, {6: 11}, plain("i", [-3])), "253"
    yield "none.signed-overflow", annotated(raw.INT32, {6: 15}, plain("i", [300])), "44"
    yield "uuid-type", arrow([uuid.UUID(int=1).bytes], pa.uuid()), ""
    yield "float16-without-arrow", annotated(raw.FIXED_LEN_BYTE_ARRAY, {2: 2, 10: {15: {}}}, plain("e", [1.5])), "1.5"
    half = pa.array([1.5], pa.float32()).cast(pa.float16())
    yield "float16-type", arrow(pa.table({"x": half})), "1.5"
    yield "nanosecond-timestamp.no-rows", arrow([], pa.timestamp("ns")), ""
    yield "interval-type", annotated(raw.FIXED_LEN_BYTE_ARRAY, {2: 12, 6: 21}, plain("i", [1, 2, 3])), ""
    yield "none.json", annotated(raw.BYTE_ARRAY, {6: 19, 10: {12: {}}}, with_length(b"[1]")), "[1]"
    yield "none.enum", annotated(raw.BYTE_ARRAY, {6: 4, 10: {4: {}}}, with_length(b"red")), "red"
    yield "bson-type", annotated(raw.BYTE_ARRAY, {6: 20, 10: {13: {}}}, with_length(b"\5\0\0\0\0")), ""
    point = with_length(struct.pack("<BIdd", 1, 1, 1, 2))
    yield "geospatial-type", annotated(raw.BYTE_ARRAY, {10: {17: {}}}, point), ""
    yield "geospatial-type.geography", annotated(raw.BYTE_ARRAY, {10: {18: {}}}, point), ""
    yield "variant-type", case("variant-plain"), ""
    yield "variant-type.reversed", variant("value", "metadata"), ""
    yield "variant-type.plain", variant("metadata", "value"), ""
    yield "variant-without-value", variant("metadata", "typed_value"), ""
    yield "variant-type.uuid", variant("metadata", "value", value=bytes([20 << 2]) + bytes(16)), ""
    yield (
        "time-of-day.utc",
        annotated(raw.INT64, {10: {7: {1: True, 2: {2: {}}}}}, plain("q", [47100 * 10**6])),
        "13:05",
    )
    yield "none.duration", arrow([dt.timedelta(seconds=7)], pa.duration("s")), "7"
    yield "arrow-offset-zone", arrow([0], pa.timestamp("us", "+05:30")), "1970"
    yield "arrow-offset-zone.nested", arrow([[0]], pa.list_(pa.timestamp("us", "-03:30"))), "19"
    yield "none.whole-hours", arrow([0], pa.timestamp("us", "+02:00")), "1970"
    yield "none.fixed-list", arrow([[7, 8]], pa.list_(pa.int32(), 2)), "7"
    yield "arrow-fixed-list.elements", arrow([[7, None]], pa.list_(pa.int32(), 2)), "7"
    yield "none.named-zone", arrow([0], pa.timestamp("ms", "Asia/Tokyo")), "1970"
    yield "arrow-fixed-list", arrow([[7, 8], None], pa.list_(pa.int32(), 2)), "7"
    yield "none.string-view", arrow(["7"], pa.string_view()), "7"
    yield "none.decimal32", arrow([decimal.Decimal(7)], pa.decimal32(5, 0)), "7"
    yield "none.small-decimal256", arrow([decimal.Decimal(7)], pa.decimal256(20, 0)), "7"
    yield "none.date64", arrow([dt.date(2024, 3, 1)], pa.date64()), "2024-03-01"
    yield "none.categories", arrow(pa.table({"x": pa.array([7, 8]).dictionary_encode()})), "7|8"
    yield "none.repeated-keys", arrow([[(7, 1), (7, 2)]], pa.map_(pa.int32(), pa.int32())), "7"
    yield "none.far-date", arrow([3_000_000], pa.date32()), ""
    yield "distant-timestamp", arrow([2**62], pa.timestamp("ms")), ""
    yield "unknown-group-type", case("type-file"), ""
    yield "unknown-type", annotated(raw.INT32, {10: {99: {}}}, plain("i", [7])), "7"
    yield "none.null", arrow([None], pa.null()), "None"
    yield (
        "value-in-null-type",
        column(data_page(1, levels([1]) + plain("i", [7])), repetition=OPTIONAL, rows=1, annotation={10: {11: {}}}),
        "None",
    )
    digits = "1234567890" * 4
    yield "wide-decimal", arrow([decimal.Decimal(digits)], pa.decimal256(40, 0)), digits
    yield (
        "widest-decimal",
        annotated(raw.BYTE_ARRAY, {6: 5, 7: 0, 8: 80}, with_length((1234567).to_bytes(3))),
        "1234567",
    )
    yield "short-binary-decimal", annotated(raw.BYTE_ARRAY, {6: 5, 7: 0, 8: 9}, with_length(b"\7")), "7"
    yield "padded-decimal", annotated(raw.FIXED_LEN_BYTE_ARRAY, {2: 20, 6: 5, 7: 0, 8: 9}, (7).to_bytes(20)), "7"
    wide = {2: 12, 10: {8: {1: True, 2: {2: {}}}}}
    yield "wide-timestamp", annotated(raw.FIXED_LEN_BYTE_ARRAY, wide, (10**15).to_bytes(12, "little")), "2001-09-09"
    yield "none.int96", annotated(raw.INT96, {}, int96(dt.date(2024, 3, 1))), "2024-03-01"
    yield "distant-int96", annotated(raw.INT96, {}, int96(dt.date(9999, 12, 31))), "9999-12-31"
    yield "distant-int96.1650", annotated(raw.INT96, {}, int96(dt.date(1650, 3, 1))), "1650-03-01"
    yield "distant-int96.1200", annotated(raw.INT96, {}, int96(dt.date(1200, 3, 1))), "1200-03-01"
    legacy = {"org.apache.spark.version": "3.5.0", "org.apache.spark.legacyDateTime": ""}
    ancient = arrow([dt.date(1200, 3, 8)], store_schema=False)
    yield "legacy-calendar", with_keys(ancient, {**legacy}), "1200-03-01"
    yield "legacy-calendar.spark2", with_keys(ancient, {"org.apache.spark.version": "2.4.8"}), "1200-03-01"
    moment = arrow([dt.datetime(1200, 3, 8, 12)], pa.timestamp("us", "UTC"), store_schema=False)
    yield "legacy-calendar.timestamp", with_keys(moment, {**legacy}), "1200-03-01"
    yield "none.legacy-key", with_keys(arrow([dt.date(2024, 3, 1)]), {**legacy}), "2024-03-01"
    old = annotated(raw.INT96, {}, int96(dt.date(1200, 3, 8)))
    keys: dict[str | bytes, str | bytes] = {"org.apache.spark.version": "3.5.0", "org.apache.spark.legacyINT96": ""}
    yield "legacy-calendar.int96", with_keys(old, keys), "1200-03-01"
    yield "none.ancient-date", ancient, "1200-03-08"
    yield (
        "short-binary-decimal.dictionary",
        column(
            dictionary_page(1, with_length(b"\7")),
            data_page(3, b"\1" + hybrid([0] * 3, 1), 8),
            kind=raw.BYTE_ARRAY,
            annotation={6: 5, 7: 0, 8: 9},
        ),
        "7",
    )
    yield "short-binary-decimal.long", annotated(raw.BYTE_ARRAY, {6: 5, 7: 0, 8: 18}, with_length(b"\7")), "7"
    yield "narrow-integer-overflow.high", annotated(raw.INT32, {6: 11}, plain("i", [300])), "44"
    yield "narrow-integer-overflow.16", annotated(raw.INT32, {6: 12}, plain("i", [-3])), "65533"
    yield "invalid-text", annotated(raw.BYTE_ARRAY, raw.STRING, with_length(b"caf\xe9")), ""
    yield "misplaced-annotation", annotated(raw.INT64, {6: 6}, plain("q", [7])), ""
    yield "misplaced-annotation.logical", annotated(raw.INT32, {10: {1: {}}}, plain("i", [7])), ""
    yield "misplaced-annotation.integer", annotated(raw.INT64, {10: {10: {1: I8(32), 2: True}}}, plain("q", [7])), ""


def schemas() -> Probes:
    one, page = pa.array([7]), [data_page(3, NUMBERS)]
    yield "names-differ-by-case", arrow(pa.table([one, one], ["x", "X"])), "7"
    yield "names-differ-by-case.nested", arrow([{"a": 7, "A": 8}]), "8"
    yield "repeated-name", arrow(pa.table([one, one], ["x", "x"])), "7"
    yield "repeated-member", assemble(3, Group("x", REQUIRED, [Leaf("a", REQUIRED, raw.INT32, page)] * 2)), ""
    yield "none.empty-name", arrow(pa.table([one], [""])), "7"
    yield "none.odd-names", arrow(pa.table([one, one], ["a b,;{}()=", "c.d"])), "7"
    yield (
        "binary-name",
        edited(lambda edit: [edit.element("x").update({4: b"\xe9"}), edit.chunks()[0].update({3: [b"\xe9"]})]),
        SHOWN,
    )
    yield "repeated-root", edited(lambda edit: edit.footer[2][0].update({3: REPEATED})), SHOWN
    yield "none.optional-root", edited(lambda edit: edit.footer[2][0].update({3: OPTIONAL})), SHOWN
    yield "empty-group", assemble(3, Leaf("x", REQUIRED, raw.INT32, page), Group("g", OPTIONAL, [])), "7"
    entries = [data_page(1, levels([0]) + levels([1]) + plain("i", [7]))]
    keys = Group("key_value", REPEATED, [Leaf("key", REQUIRED, raw.INT32, entries)])
    yield "map-without-values", assemble(1, Group("x", REQUIRED, [keys], raw.MAP)), "7"
    optional = [data_page(1, levels([0]) + levels([2], 2) + plain("i", [7]))]
    pair = [Leaf("key", OPTIONAL, raw.INT32, optional), Leaf("value", REQUIRED, raw.INT32, entries)]
    yield "optional-map-key", assemble(1, Group("x", REQUIRED, [Group("key_value", REPEATED, pair)], raw.MAP)), "7"
    pair = [Leaf("key", REQUIRED, raw.INT32, entries), Leaf("value", REQUIRED, raw.INT32, entries)]
    yield (
        "outer-map-key-value",
        assemble(1, Group("x", REQUIRED, [Group("map", REPEATED, pair)], raw.MAP_KEY_VALUE)),
        "7",
    )
    three = [data_page(3, levels([0, 1, 1]) + levels([1, 1, 1]) + NUMBERS)]
    yield "bare-repeated-field", assemble(1, Leaf("x", REPEATED, raw.INT32, three)), "7, 8, 9"
    gaps = [data_page(4, levels([0, 0, 1, 1]) + levels([0, 1, 1, 1]) + NUMBERS)]
    yield "bare-repeated-field.gaps", assemble(2, Leaf("x", REPEATED, raw.INT32, gaps)), "7, 8, 9"
    yield "bare-repeated-field.one", assemble(1, Leaf("x", REPEATED, raw.INT32, entries)), "7"


def footers() -> Probes:
    simple = column(data_page(3, NUMBERS))
    yield "binary-metadata", with_keys(simple, {"k": b"\xff\xfe"}), SHOWN
    yield "binary-metadata.key", with_keys(simple, {b"\xff": "v"}), SHOWN
    yield "binary-metadata.writer", edited(lambda edit: edit.footer.update({6: b"caf\xe9"})), SHOWN
    yield "key-without-value", edited(lambda edit: edit.footer.update({5: [{1: "k"}]})), SHOWN
    yield "none.no-writer", edited(lambda edit: edit.footer.pop(6)), SHOWN
    yield "unknown-version", edited(lambda edit: edit.footer.update({1: 3})), SHOWN
    yield "untyped-list", edited(lambda edit: edit.footer.update({5: Raw(LIST, b"\0")})), SHOWN
    yield "reused-field-id", edited(lambda edit: edit.chunks()[0].update({15: [{1: 1}]})), SHOWN
    yield "mistyped-field.integer", edited(lambda edit: edit.footer[4][0].update({7: 0})), SHOWN
    yield "mistyped-field.text", edited(lambda edit: edit.footer.update({6: 7})), SHOWN
    yield "mistyped-field.statistics", edited(lambda edit: edit.chunks()[0].update({12: {3: 0}})), SHOWN
    yield "mistyped-list", edited(lambda edit: edit.chunks()[0].update({2: [I16(0), I16(3)]})), SHOWN
    yield "no-closing-magic", simple[:-9], SHOWN
    yield "no-closing-magic.text", b"id,name\n1,not Parquet\n", SHOWN
    yield "short-chunk-size", case("legacy-understated-chunk"), ""
    yield "long-list", edited(lambda edit: edit.chunks()[0].update({2: [0] * 1_000_001})), SHOWN
    yield "summary-file", case("summary-metadata"), ""
    yield "encrypted-footer", case("encrypted-pyarrow"), ""
    yield "encrypted-column", case("encrypted-plaintext-footer"), ""
    yield "encrypted-column.pyarrow", case("encrypted-pyarrow-plaintext-footer"), ""
    entries = column(dictionary_page(3, NUMBERS), data_page(3, b"\x02" + hybrid([0, 1, 2], 2), 8))
    yield (
        "zero-dictionary-offset.dictionary",
        edited(lambda edit: edit.chunks()[0].update({9: I64(4), 11: I64(0)}), entries),
        SHOWN,
    )
    yield "no-required-field.path", edited(lambda edit: edit.chunks()[0].pop(3)), SHOWN
    yield "no-required-field.offset", edited(lambda edit: edit.footer[4][0][1][0].pop(2)), SHOWN
    yield "no-required-field.encodings", edited(lambda edit: edit.chunks()[0].pop(2)), SHOWN
    yield "unknown-listed-encoding", edited(lambda edit: edit.chunks()[0].update({2: [0, 3, 29]})), SHOWN
    yield "zero-dictionary-offset", edited(lambda edit: edit.chunks()[0].update({11: I64(0)})), SHOWN
    yield "zero-file-rows", edited(lambda edit: edit.footer.update({3: I64(0)})), SHOWN
    groups = arrow([7, 8, 9], row_group_size=1)
    yield "false-group-offset", edited(lambda edit: edit.footer[4][2].update({5: I64(10**6)}), groups), SHOWN
    yield "false-group-offset.small", edited(lambda edit: edit.footer[4][2].update({5: I64(4)}), groups), SHOWN
    yield "long-footer", with_keys(simple, {"k": "v" * 105_000_000}), SHOWN
    yield "long-metadata", with_keys(simple, {"k": "v" * 100_000_001}), SHOWN
    deep: Any = 7
    for _ in range(120):
        deep = {"a": deep}
    yield "none.deep-schema", arrow([deep], store_schema=False), "7"
    yield "none.damaged-spark-schema", with_keys(simple, {"org.apache.spark.sql.parquet.row.metadata": "{"}), SHOWN


def codecs() -> Probes:
    def compressed(codec: int, compress: Callable[[bytes], bytes]) -> bytes:
        return column(data_page(3, NUMBERS), codec=codec, compress=compress)

    for name in ("snappy", "gzip", "zstd", "lz4"):
        yield f"none.{name}", arrow([7, 8, 9], compression=name), SHOWN
    yield "brotli-codec", arrow([7, 8, 9], compression="brotli"), SHOWN
    # Literals alone, then the end marker.
    yield "unknown-codec", compressed(12, bytes), SHOWN
    yield "lzo-codec", compressed(raw.LZO, lambda data: bytes([17 + len(data)]) + data + b"\x11\0\0"), SHOWN
    yield "lz4-codec", compressed(raw.LZ4, hadoop), SHOWN
    yield "lz4-codec.blocks", compressed(raw.LZ4, lambda data: hadoop(data[:4]) + hadoop(data[4:])), SHOWN
    many = plain("i", [7, 8, 9, *range(1000, 1097)])
    tail = column(
        data_page(100, many), rows=100, codec=raw.LZ4, compress=lambda data: hadoop(data[:-4]) + hadoop(data[-4:])
    )
    yield "lz4-short-tail", tail, SHOWN
    old = column(data_page_v2([1, 1, 1], NUMBERS), repetition=OPTIONAL, codec=raw.GZIP, compress=gzip.compress)
    yield "none.v2", old, SHOWN
    mislabelled = data_page_v2([1] * 300, NUMBERS * 100)
    mislabelled.header[8][7] = False
    old = column(mislabelled, rows=300, repetition=OPTIONAL, codec=raw.GZIP, compress=gzip.compress)
    yield (
        "mislabelled-compression",
        edited(lambda edit: edit.footer.update({6: "parquet-cpp version 1.5.1-SNAPSHOT"}), old),
        SHOWN,
    )
    yield "lz4-split-block", compressed(raw.LZ4, lambda data: hadoop(data[:4], data[4:])), SHOWN
    yield "lz4-bare-block", compressed(raw.LZ4, lz4_block), SHOWN
    yield "lz4-frame", compressed(raw.LZ4, lambda data: pa.compress(data, "lz4", asbytes=True)), SHOWN
    yield "zlib-for-gzip", compressed(raw.GZIP, zlib.compress), SHOWN
    yield (
        "none.gzip-members",
        compressed(raw.GZIP, lambda data: gzip.compress(data[:4]) + gzip.compress(data[4:])),
        SHOWN,
    )

    def frames(data: bytes) -> bytes:
        return b"".join(pa.compress(part, "zstd", asbytes=True) for part in (data[:4], data[4:]))

    yield "none.zstd-frames", compressed(raw.ZSTD, frames), SHOWN
    for name, codec in (("snappy", raw.SNAPPY), ("zstd", raw.ZSTD), ("gzip", raw.GZIP)):
        nulls = column(data_page_v2([0, 0, 0], b""), repetition=OPTIONAL, codec=codec)
        yield f"empty-compressed-values.{name}", nulls, "None|None|None"


def encodings() -> Probes:
    def by(encoding: str, values: list[Any], kind: Any = None, **more: Any) -> bytes:
        return arrow(values, kind, use_dictionary=False, column_encoding=encoding, **more)

    yield "none.delta", by("DELTA_BINARY_PACKED", [7, 8, 9]), SHOWN
    yield "none.delta-lengths", by("DELTA_LENGTH_BYTE_ARRAY", ["7", "8", "9"]), SHOWN
    yield "none.delta-strings", by("DELTA_BYTE_ARRAY", ["7", "8", "9"]), SHOWN
    yield "none.rle-booleans", by("RLE", [True]), "rue"
    yield "delta-fixed-bytes", by("DELTA_BYTE_ARRAY", [b"ab"], pa.binary(2)), "ab"
    yield "delta-fixed-bytes.decimal", by("DELTA_BYTE_ARRAY", [decimal.Decimal(7)], pa.decimal128(30, 0)), "7"
    yield "split-floats", by("BYTE_STREAM_SPLIT", [1.5]), "1.5"
    yield "split-floats.nested", by("BYTE_STREAM_SPLIT", [[1.5]]), "1.5"
    yield "split-integers", by("BYTE_STREAM_SPLIT", [7, 8, 9]), SHOWN
    yield "split-fixed-bytes", by("BYTE_STREAM_SPLIT", [b"ab"], pa.binary(2)), "ab"
    yield "split-fixed-bytes.decimal", by("BYTE_STREAM_SPLIT", [decimal.Decimal(7)], pa.decimal128(30, 0)), "7"
    yield (
        "unknown-encoding",
        edited(lambda edit: edit.chunks()[0].update({2: [3]}), column(data_page(3, NUMBERS, 29))),
        SHOWN,
    )
    yield "alp-encoding", case("alp-example"), ""
    legacy = data_page(3, pack_bits_legacy([1, 1, 0], 1) + NUMBERS[:8], level_encoding=4)
    yield "bit-packed-levels", column(legacy, repetition=OPTIONAL), "7|8|None"
    yield "none.unused-bit-packed", column(data_page(3, NUMBERS, level_encoding=4)), SHOWN

    def delta(body: bytes) -> bytes:
        return column(data_page(3, body, 5))

    yield "unpadded-miniblock", delta(deltas([7, 8, 10], pad=False)), "7|8|10"
    yield "unpadded-miniblock.narrow", delta(deltas([7, 8, 10], width=1, pad=False)), "7|8|10"
    yield (
        "unpadded-miniblock.long",
        column(data_page(26, deltas([7, 8, *range(10, 34)], pad=False), 5), rows=26),
        "7|8|10",
    )
    yield "unpadded-miniblock.int64", column(data_page(3, deltas([7, 8, 10], pad=False), 5), kind=raw.INT64), "7|8|10"
    yield (
        "unpadded-miniblock.gzip",
        column(data_page(3, deltas([7, 8, 10], pad=False), 5), codec=raw.GZIP, compress=gzip.compress),
        "7|8|10",
    )
    yield (
        "unpadded-miniblock.v2",
        column(data_page_v2([1, 1, 1], deltas([7, 8, 10], pad=False), 5), repetition=OPTIONAL),
        "7|8|10",
    )
    yield "irregular-miniblock.small", delta(deltas([7, 8, 10], 8, 1)), "7|8|10"
    yield "split-floats.nulls", by("BYTE_STREAM_SPLIT", [None], pa.float64()), "None"
    yield "split-floats.v2", by("BYTE_STREAM_SPLIT", [1.5], data_page_version="2.0"), "1.5"
    yield "split-integers.nulls", by("BYTE_STREAM_SPLIT", [None], pa.int64()), "None"
    yield (
        "dictionary-booleans",
        column(dictionary_page(2, b"\1"), data_page(3, b"\1" + hybrid([0, 1, 0], 1), 8), kind=raw.BOOLEAN),
        "rue",
    )
    yield (
        "bit-packed-levels.full",
        column(data_page(8, b"\xff" + plain("i", range(7, 15)), level_encoding=4), repetition=OPTIONAL, rows=8),
        SHOWN,
    )
    yield "irregular-delta-block", delta(deltas([7, 8, 10], 64, 2)), "7|8|10"
    yield "irregular-miniblock", delta(deltas([7, 8, 10], 128, 16)), "7|8|10"
    yield "wide-deltas", delta(deltas([7, 8, 10], width=33)), "7|8|10"
    yield "spare-deltas", delta(deltas([7, 8, 10, 11])), "7|8|10"
    first = data_page(2, deltas([0, 0], width=0) + deltas([2, 2], width=0) + b"a7a8", 7)
    second = data_page(2, deltas([1, 1], width=0) + deltas([1, 1], width=0) + b"90", 7)
    carried = column(first, second, kind=raw.BYTE_ARRAY, rows=4, annotation=raw.STRING)
    yield (
        "carried-prefix",
        edited(lambda edit: edit.footer.update({6: "parquet-mr version 1.7.0 (build a)"}), carried),
        "a8|a9|a0",
    )
    entries = dictionary_page(3, NUMBERS)

    def indexed(body: bytes) -> bytes:
        return column(entries, data_page(3, body, 8))

    yield "unpadded-run", indexed(b"\x08\x03\0\1\2"), SHOWN
    yield "unpadded-run.narrow", indexed(b"\x02\x03" + pack_bits([0, 1, 2], 2)), SHOWN
    yield (
        "unpadded-run.groups",
        column(entries, data_page(11, b"\x08\x05" + bytes([0, 1, 2] + [0] * 8), 8), rows=11),
        SHOWN,
    )
    yield (
        "unpadded-levels",
        column(data_page(3, with_length(b"\x05\x03") + NUMBERS[:8]), repetition=OPTIONAL),
        "7|8|None",
    )
    yield (
        "unpadded-levels.wide",
        assemble(
            3,
            Group(
                "x",
                OPTIONAL,
                [
                    Leaf(
                        "a",
                        OPTIONAL,
                        raw.INT32,
                        [data_page(3, with_length(b"\3" + pack_bits([2, 2, 1], 2)) + NUMBERS[:8])],
                    )
                ],
            ),
        ),
        "8",
    )
    yield "empty-run", indexed(b"\x02\0\0" + hybrid([0, 1, 2], 2)), SHOWN
    yield "empty-run.levels", column(data_page(3, with_length(b"\0\0\6\1") + NUMBERS), repetition=OPTIONAL), SHOWN
    yield "none.overlong-run", indexed(b"\x02" + hybrid([1] * 50, 2)), "8|8|8"
    yield "none.overlong-levels", column(data_page(3, levels([1] * 50) + NUMBERS), repetition=OPTIONAL), SHOWN
    yield "missing-run", indexed(b"\0"), "7|7|7"
    yield "spare-level-bytes", column(data_page(3, with_length(b"\6\1\0\0") + NUMBERS), repetition=OPTIONAL), SHOWN
    yield "spare-value-bytes", column(data_page(3, NUMBERS + bytes(8))), SHOWN
    yield "spare-value-bytes.odd", column(data_page(3, NUMBERS + bytes(3))), SHOWN
    yield (
        "spare-value-bytes.text",
        column(data_page(3, byte_arrays("789") + bytes(8)), kind=raw.BYTE_ARRAY, annotation=raw.STRING),
        SHOWN,
    )
    yield "spare-value-bytes.indices", indexed(b"\x02" + hybrid([0, 1, 2], 2) + bytes(8)), SHOWN
    yield (
        "spare-value-bytes.dictionary",
        column(dictionary_page(3, NUMBERS + bytes(8)), data_page(3, b"\x02" + hybrid([0, 1, 2], 2), 8)),
        SHOWN,
    )
    mislabelled = Page({1: 2, 7: {1: 3, 2: 8}}, NUMBERS, 0, (8,))
    yield "mislabelled-dictionary", column(mislabelled, data_page(3, b"\x02" + hybrid([0, 1, 2], 2), 8)), SHOWN
    yield "none.empty-page", column(data_page(1, NUMBERS[:4]), data_page(0, b""), data_page(2, NUMBERS[4:])), SHOWN
    unused = data_page_v2([1, 1, 1], NUMBERS)
    yield "unneeded-levels", column(unused), SHOWN
    yield (
        "index-page",
        column(data_page(1, NUMBERS[:4]), Page({1: 1, 6: {}}, b"abcd"), data_page(2, NUMBERS[4:])),
        SHOWN,
    )
    yield (
        "unknown-page-type",
        column(data_page(1, NUMBERS[:4]), Page({1: 9}, b"abcd"), data_page(2, NUMBERS[4:])),
        SHOWN,
    )
    header = data_page(1, with_length(b"7"))
    header.header[5][5] = {5: b"8" * 17_000_000, 6: b"7"}
    yield "long-page-header", column(header, kind=raw.BYTE_ARRAY, rows=1, annotation=raw.STRING), "7"


if __name__ == "__main__":
    folder, shown = Path(sys.argv[1]), {}
    for make in (types, schemas, footers, codecs, encodings):
        for name, data, text in make():
            (folder / f"{name}.parquet").write_bytes(data)
            shown[name] = text
    print(json.dumps(shown))
