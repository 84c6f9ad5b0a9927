"""Write the checkpoint of a Delta table of copies of one file: delta_checkpoint.py FILE COUNT OUT."""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

TYPES = {
    "int64": "long",
    "string": "string",
    "double": "double",
    "bool": "boolean",
    "timestamp[us, tz=UTC]": "timestamp",
}

file, count, out = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
rows = pq.read_table(file)
names = rows.column_names
statistics = {
    "numRecords": len(rows),
    "minValues": {name: pc.min(rows[name]).as_py() for name in names},
    "maxValues": {name: pc.max(rows[name]).as_py() for name in names},
    "nullCount": {name: rows[name].null_count for name in names},
}
fields = [{"name": each.name, "type": TYPES[str(each.type)], "nullable": True, "metadata": {}} for each in rows.schema]
fields.append({"name": "shard", "type": "long", "nullable": True, "metadata": {}})
metadata = {"schemaString": json.dumps({"type": "struct", "fields": fields}), "partitionColumns": ["shard"]}
head = pa.Table.from_pydict({"protocol": [{"minReaderVersion": 1}, None], "metaData": [None, metadata]})
adds = {
    # As `keyOf` in table-costs.ts names them.
    "path": [f"shard={n // 1000}/part-{n:036}.parquet" for n in range(count)],
    "partitionValues": pa.array([[("shard", str(n // 1000))] for n in range(count)], pa.map_(pa.string(), pa.string())),
    "size": pa.repeat(file.stat().st_size, count),
    "stats": pa.repeat(json.dumps(statistics, default=lambda moment: moment.isoformat()), count),
}
body = pa.table({"add": pa.table(adds).to_struct_array()})
pq.write_table(pa.concat_tables([head, body], promote_options="default"), out)
