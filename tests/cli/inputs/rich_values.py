"""Writes a file with long text, images, other bytes and nested values, and prints its PNG in hex."""

import json
import struct
import sys
import zlib

import pyarrow as pa
import pyarrow.parquet as pq


def png(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    pixels = b"".join(b"\0" + bytes([200, 4 * y, 40]) * width for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def main(path):
    image = png(60, 40)
    markup = b'<svg xmlns="http://www.w3.org/2000/svg"><text>drawn</text></svg>'
    table = pa.table(
        {
            "order_id": [10, 20, 30],
            "note": ["first line\n" + "é" * 3000 + " the end", "=1+1", None],
            "blob": [image, markup, b"abc"],
            "digest": pa.array([b"\xff\x00", b"ab", None], pa.binary(2)),
            "image": [{"bytes": image, "path": "a.png"}, {"bytes": b"\x01\x02", "path": "0x0102"}, None],
            "user": [{"tags": [{"score": 2**62 + 1}, {"score": 7}]}, {"tags": []}, None],
            "id": [1, 2, 3],
        }
    )
    pq.write_table(table, path)
    print(json.dumps(image.hex()))


if __name__ == "__main__":
    main(sys.argv[1])
