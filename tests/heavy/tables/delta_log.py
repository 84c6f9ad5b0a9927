"""Rewrites a table of delta-rs's, by the Delta protocol, into forms that delta-rs reads but cannot write."""

import base64
import json
import re
import struct
import uuid
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

Json = dict[str, Any]

MODE = "delta.columnMapping.mode"
PHYSICAL_NAME = "delta.columnMapping.physicalName"
COLUMN_ID = "delta.columnMapping.id"
MAX_COLUMN_ID = "delta.columnMapping.maxColumnId"


def commit_path(root: Path, version: int) -> Path:
    return root / "_delta_log" / f"{version:020}.json"


def checkpoint_path(root: Path, version: int, ending: str = "parquet") -> Path:
    return root / "_delta_log" / f"{version:020}.checkpoint.{ending}"


def commits(root: Path) -> list[Path]:
    return sorted((root / "_delta_log").glob("[0-9]" * 20 + ".json"))


def read_actions(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_actions(path: Path, actions: list[Json]) -> None:
    path.write_text("".join(json.dumps(action) + "\n" for action in actions))


def actions_of(root: Path, kind: str) -> list[Json]:
    return [action[kind] for path in commits(root) for action in read_actions(path) if kind in action]


def commit(root: Path, *actions: Json) -> None:
    write_actions(commit_path(root, int(commits(root)[-1].stem) + 1), list(actions))


def protocol_with(feature: str) -> Json:
    return {"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": [feature], "writerFeatures": [feature]}


def cut_bounds_to_milliseconds(root: Path) -> None:
    """As the protocol has it and Spark does, which leaves a maximum below the largest value."""
    for path in commits(root):
        path.write_text(re.sub(r"(:\d\d\.\d{3})\d{3}Z", r"\1Z", path.read_text()))


def split_checkpoint(root: Path, version: int, parts: int) -> None:
    actions = pq.read_table(checkpoint_path(root, version))
    checkpoint_path(root, version).unlink()
    for part in range(parts):
        path = checkpoint_path(root, version, f"{part + 1:010}.{parts:010}.parquet")
        pq.write_table(actions.take(list(range(part, len(actions), parts))), path)
    pointer = {"version": version, "size": len(actions), "parts": parts}
    write_actions(root / "_delta_log" / "_last_checkpoint", [pointer])


def move_checkpoint_to_sidecars(root: Path, version: int) -> None:
    """Makes a classic checkpoint into a V2 checkpoint in JSON, with its files in two sidecars."""
    classic = pq.read_table(checkpoint_path(root, version))
    checkpoint_path(root, version).unlink()
    (metadata,) = classic["metaData"].drop_null().to_pylist(maps_as_pydicts="strict")
    protocol = {"protocol": protocol_with("v2Checkpoint")}
    actions = [{"checkpointMetadata": {"version": version}}, protocol, {"metaData": metadata}]
    files = classic.filter(pc.field("add").is_valid() | pc.field("remove").is_valid()).select(["add", "remove"])
    for half in (files.slice(0, len(files) // 2), files.slice(len(files) // 2)):
        path = root / "_delta_log" / "_sidecars" / f"{uuid.uuid4()}.parquet"
        path.parent.mkdir(exist_ok=True)
        pq.write_table(half, path)
        actions.append({"sidecar": {"path": path.name, "sizeInBytes": path.stat().st_size, "modificationTime": 0}})
    write_actions(checkpoint_path(root, version, f"{uuid.uuid4()}.json"), actions)
    write_actions(commit_path(root, version), [protocol, *read_actions(commit_path(root, version))])
    write_actions(root / "_delta_log" / "_last_checkpoint", [{"version": version, "size": len(actions) + len(files)}])


def fields_in(kind: Json | str) -> Iterator[Json]:
    """The fields of a type in the log's schema, at every depth."""
    if isinstance(kind, str):
        return
    for field in kind.get("fields", []):
        yield field
        yield from fields_in(field["type"])
    if "elementType" in kind:
        yield from fields_in(kind["elementType"])


def stored_type(kind: pa.DataType, mapping: dict[str, Json]) -> pa.DataType:
    if pa.types.is_list(kind):
        return pa.list_(stored_type(kind.value_type, mapping))
    if not pa.types.is_struct(kind):
        return kind
    return pa.struct(
        pa.field(
            mapping[field.name][PHYSICAL_NAME],
            stored_type(field.type, mapping),
            metadata={"PARQUET:field_id": str(mapping[field.name][COLUMN_ID])},
        )
        for field in kind
    )


def stored_keys(value: Any, mapping: dict[str, Json]) -> Any:
    if isinstance(value, list):
        return [stored_keys(each, mapping) for each in value]
    if not isinstance(value, dict):
        return value
    return {mapping[key][PHYSICAL_NAME] if key in mapping else key: stored_keys(value[key], mapping) for key in value}


def map_file(root: Path, add: Json, mapping: dict[str, Json]) -> None:
    path = root / unquote(add["path"])
    rows = pq.ParquetFile(path).read()
    schema = pa.schema(stored_type(pa.struct(rows.schema), mapping))
    pq.write_table(pa.Table.from_pylist(stored_keys(rows.to_pylist(), mapping), schema), path, store_schema=False)
    add["size"] = path.stat().st_size
    add["partitionValues"] = stored_keys(add["partitionValues"], mapping)
    add["stats"] = json.dumps(stored_keys(json.loads(add["stats"]), mapping))


def map_columns(root: Path) -> None:
    """As if the table had used column mapping from its start. No two of its fields may have the same name."""
    (metadata,) = actions_of(root, "metaData")
    schema = json.loads(metadata["schemaString"])
    for number, field in enumerate(fields_in(schema), 1):
        field["metadata"] = {COLUMN_ID: number, PHYSICAL_NAME: f"col-{uuid.uuid4()}"}
    mapping = {field["name"]: field["metadata"] for field in fields_in(schema)}
    metadata["schemaString"] = json.dumps(schema)
    metadata["configuration"] = {MODE: "name", MAX_COLUMN_ID: str(len(mapping))}
    for path in commits(root):
        actions = read_actions(path)
        for action in actions:
            if "protocol" in action:
                action["protocol"] = {"minReaderVersion": 2, "minWriterVersion": 5}
            elif "metaData" in action:
                action["metaData"] = metadata
            elif "add" in action:
                map_file(root, action["add"], mapping)
        write_actions(path, actions)


def switch_to_ids(root: Path) -> None:
    for path in commits(root):
        path.write_text(path.read_text().replace(f'"{MODE}": "name"', f'"{MODE}": "id"'))


def rename_columns(root: Path, names: dict[str, str]) -> None:
    metadata = actions_of(root, "metaData")[-1]
    schema = json.loads(metadata["schemaString"])
    for field in fields_in(schema):
        field["name"] = names.get(field["name"], field["name"])
    partitions = [names.get(name, name) for name in metadata["partitionColumns"]]
    commit(root, {"metaData": metadata | {"schemaString": json.dumps(schema), "partitionColumns": partitions}})


def drop_and_add_column(root: Path, name: str) -> None:
    metadata = actions_of(root, "metaData")[-1]
    schema = json.loads(metadata["schemaString"])
    number = int(metadata["configuration"][MAX_COLUMN_ID]) + 1
    (field,) = (each for each in schema["fields"] if each["name"] == name)
    field["metadata"] = {COLUMN_ID: number, PHYSICAL_NAME: f"col-{uuid.uuid4()}"}
    metadata["configuration"][MAX_COLUMN_ID] = str(number)
    commit(root, {"metaData": metadata | {"schemaString": json.dumps(schema)}})


def z85(data: bytes) -> str:
    """Base 85 in ZeroMQ's alphabet, which Python has only from 3.13."""
    alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
    return "".join(alphabet[digit - ord("!")] for digit in base64.a85encode(data, pad=True).replace(b"z", b"!!!!!"))


def store_vector(root: Path, positions: list[int], inline: bool) -> Json:
    # One bucket, which is a Roaring bitmap of one array container.
    roaring = struct.pack(f"<IIHHI{len(positions)}H", 12346, 1, 0, len(positions) - 1, 16, *positions)
    bitmap = struct.pack("<IQI", 1681511377, 1, 0) + roaring
    sizes = {"sizeInBytes": len(bitmap), "cardinality": len(positions)}
    if inline:
        return {"storageType": "i", "pathOrInlineDv": z85(bitmap), **sizes}
    name = uuid.uuid4()
    framed = struct.pack(">BI", 1, len(bitmap)) + bitmap + struct.pack(">I", zlib.crc32(bitmap))
    (root / f"deletion_vector_{name}.bin").write_bytes(framed)
    return {"storageType": "u", "pathOrInlineDv": z85(name.bytes), "offset": 1, **sizes}


def delete_by_vector(root: Path, region: str, positions: list[int], inline: bool) -> None:
    """Gives the one file of a region a vector, in place of any that it has."""
    old = [add for add in actions_of(root, "add") if add["partitionValues"]["region"] == region][-1]
    remove = {key: old[key] for key in ("path", "deletionVector") if key in old}
    statistics = json.dumps(json.loads(old["stats"]) | {"tightBounds": False})
    commit(
        root,
        {"protocol": protocol_with("deletionVectors")},
        {"add": old | {"deletionVector": store_vector(root, positions, inline), "stats": statistics}},
        {"remove": remove | {"dataChange": True, "deletionTimestamp": old["modificationTime"]}},
    )
