"""Spark with its defaults, in one JVM. The argument is a JSON file of each reader's requests."""

import json
import sys
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from .outcomes import outcome

if __name__ == "__main__":
    spark = SparkSession.builder.master("local[1]").config("spark.sql.timestampType", "TIMESTAMP_LTZ").getOrCreate()
    spark.sparkContext.setLogLevel("OFF")

    def read(path: str, settings: dict[str, str]) -> list[Any]:
        session = spark.newSession() if settings else spark
        for name, value in settings.items():
            session.conf.set(name, value)
        frame = session.read.parquet(path)
        names = [f"c{index}" for index in range(len(frame.columns))]
        # Every column is decoded, but only the first comes back to Python.
        texts = ", ".join(f"CAST({name} AS STRING)" for name in names)
        rows = frame.toDF(*names).selectExpr("CAST(c0 AS STRING)", f"hash({texts})").collect()
        return [row[0] for row in rows[:5]]

    files = {request: outcome(read, request) for request in json.loads(Path(sys.argv[1]).read_text())["spark"]}
    print(json.dumps({"spark": {"version": spark.version, "files": files}}))
