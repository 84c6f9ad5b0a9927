"""Writes the same two columns of three pages each, first without checksums and then with them and a page index."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq

table = pa.table({"a": range(300), "b": range(300)})
written = []
for protected in (False, True):
    source = f"{sys.argv[1]}/{protected}.parquet"
    pq.write_table(
        table,
        source,
        use_dictionary=False,
        write_statistics=["a"],
        write_batch_size=100,
        data_page_size=1,
        write_page_checksum=protected,
        write_page_index=protected,
    )
    written.append({"source": source, "pages": 6})
print(json.dumps(written))
