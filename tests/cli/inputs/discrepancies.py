"""Writes files that each hold one false value into a folder. Prints what `check` must give as expected and actual."""

import io
import json
import sys
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from fixtures.generate.raw import file as raw
from fixtures.generate.raw import pages
from fixtures.generate.raw.thrift import I64, decode
from tests.cli.inputs.lies import boxed, healthy, in_footer, in_index, int64, put, repeated, shapes


def in_metadata(column, field, value):
    return in_footer(lambda _, chunks: put(chunks[column], field, value))


def in_statistics(column, changes):
    return in_footer(lambda _, chunks: chunks[column][12].update(changes))


def of_the_footer():
    sound = healthy().finish()
    metadata = pq.read_metadata(io.BytesIO(sound))
    first = metadata.row_group(0).column(0)
    room = len(sound) - 12
    yield "bad-magic", "magic", "50 41 52 31", "50 41 52 32", b"PAR2" + sound[4:]
    yield "no-footer", "magic", "50 41 52 31", "00 01 02 03", sound[:-4] + bytes(range(4))
    yield "not-parquet", "magic", "50 41 52 31", "61 2c 62 0a", b"a,b\n1,2\n" * 4
    yield "bad-footer-length", "bytes", 2**31, room, sound[:-8] + (2**31).to_bytes(4, "little") + b"PAR1"
    for stated, given in ((41, 41), (-1, -1), (2**53 - 1, 2**53 - 1), (2**53 + 1, str(2**53 + 1))):
        yield "false-row-count", "rows", given, 40, in_footer(lambda edit, _, n=stated: put(edit.footer, 3, I64(n)))
    yield "missing-chunk", "chunks", 3, 2, in_footer(lambda edit, _: edit.footer[4][0][1].pop())
    yield "bad-column-orders", "entries", 3, 2, in_footer(lambda edit, _: edit.footer[7].pop())
    yield "type-mismatch", "type", "INT64", "INT32", in_metadata(0, 1, raw.INT32)
    yield "path-mismatch", "path", "s", "a.b", in_metadata(1, 3, ["a", "b"])
    yield "missing-field", "field", "encodings", None, in_footer(lambda _, chunks: chunks[1].pop(2))
    yield "bad-annotation", "type", "STRING", "INT64", in_footer(lambda edit, _: edit.element("n").update(raw.STRING))
    yield "row-count-mismatch", "rows", 40, 39, in_metadata(0, 5, I64(39))
    yield "value-count-mismatch", "values", 39, 40, in_metadata(0, 5, I64(39))
    yield "overlap", "bytes", 0, 3, in_metadata(0, 7, I64(first.total_compressed_size + 3))
    yield "wrong-total-size", "bytes", 7, first.total_uncompressed_size, in_metadata(0, 6, I64(7))
    size = first.total_compressed_size
    yield "chunk-overrun", "bytes", size - 2, size, in_metadata(0, 7, I64(size - 2))
    data_end = len(sound) - 8 - metadata.serialized_size
    yield "chunk-out-of-bounds", "end", 4 + 10**9, data_end, in_metadata(0, 7, I64(10**9))
    length = healthy().chunks()[1][15]
    yield "bad-bloom-filter", "bytes", length - 1, length, in_metadata(1, 15, length - 1)


def of_statistics():
    yield "false-bounds", "min", "1", "0", in_statistics(0, {6: int64(1), 2: int64(1)})
    yield "false-bounds", "max", "v28", "v29", in_index(1, 6, lambda index: put(index[3], 2, b"v28"))
    long = "v" + "1" * 100
    yield "false-bounds", "max", long, "v39", in_statistics(1, {5: long.encode()})
    yield "inexact-bounds", "max", str(2**63 - 1), "19", in_statistics(0, {5: int64(2**63 - 1), 7: True})
    yield "bad-bounds", "bytes", 8, 3, in_statistics(0, {6: b"abc"})
    yield "false-null-count", "nulls", 1, 8, in_statistics(1, {3: I64(1)})
    yield "negative-count", "nulls", -1, 8, in_statistics(1, {3: I64(-1)})
    yield "false-nan-count", "nans", 0, 1, in_statistics(2, {9: I64(0)})
    yield "false-null-page", "values", 0, 10, in_index(0, 6, lambda index: put(index[1], 1, True))
    yield "false-level-histogram", "levels", 33, 32, in_footer(lambda _, c: put(c[1][16][3], 1, I64(33)))
    yield "false-level-histogram", "entries", 2, 3, in_footer(lambda _, c: c[1][16][3].append(I64(0)))
    yield "false-unencoded-size", "bytes", 95, 32 * 3, in_footer(lambda _, c: put(c[1][16], 1, I64(95)))
    yield "false-bounding-box", "xmin", "1.5", "1", boxed(shapes("LINESTRING (1 2, 5 6)"), xmin=1.5)
    yield "bad-offset-index", "first_row", 21, 20, in_index(0, 4, lambda index: put(index[1][2], 3, I64(21)))
    yield "bad-offset-index", "pages", 3, 4, in_index(0, 4, lambda index: index[1].pop())


def of_pages():
    def column(*parts, repetition=raw.REQUIRED, rows=1):
        return raw.assemble(rows, raw.Leaf("n", repetition, raw.INT32, list(parts)))

    seven = pages.plain("i", [7])
    yield "row-count-mismatch", "rows", 1, 2, raw.assemble(1, repeated([0, 0], [1, 1]))
    yield "too-few-values", "bytes", 8, 4, column(pages.data_page(2, seven), rows=2)
    run_of_three = pages.with_length(b"\x02\x03")
    yield "bad-level", "level", 1, 3, column(pages.data_page(1, run_of_three + seven), repetition=raw.OPTIONAL)
    index_five = pages.data_page(1, b"\x03\x02\x05", pages.RLE_DICTIONARY)
    yield "bad-dictionary-index", "index", 1, 5, column(pages.dictionary_page(2, seven * 2), index_five)
    page = pages.data_page_v2([1, 0, 0], seven)
    page.header[8][2] = 1
    yield "false-page-counts", "nulls", 1, 2, column(page, repetition=raw.OPTIONAL, rows=3)

    sink = io.BytesIO()
    pq.write_table(pa.table({"n": [7] * 9}), sink, write_page_checksum=True, use_dictionary=False, compression="none")
    data = bytearray(sink.getvalue())
    header, start = decode(bytes(data), 4)
    body = slice(start, start + header[3])
    stated = zlib.crc32(data[body])
    data[body.stop - 1] ^= 1
    yield "checksum-mismatch", "crc32", stated, zlib.crc32(data[body]), bytes(data)


if __name__ == "__main__":
    findings = []
    for number, (code, measure, expected, actual, data) in enumerate([*of_the_footer(), *of_statistics(), *of_pages()]):
        file = Path(sys.argv[1]) / f"{number:02}-{code}.parquet"
        file.write_bytes(data)
        findings.append({"source": str(file), "code": code, "measure": measure, "expected": expected, "actual": actual})
    print(json.dumps(findings))
