"""Spark with its defaults, in one session."""

import json
import sys
from typing import Any

from pyspark.sql import SparkSession

from .outcomes import outcome

if __name__ == "__main__":
    spark = SparkSession.builder.master("local[1]").config("spark.sql.timestampType", "TIMESTAMP_LTZ").getOrCreate()
    spark.sparkContext.setLogLevel("OFF")

    def read(path: str) -> list[Any]:
        frame = spark.read.parquet(path)
        names = [f"c{index}" for index in range(len(frame.columns))]
        rows = frame.toDF(*names).selectExpr(*(f"CAST({name} AS STRING)" for name in names)).collect()
        return [row[0] for row in rows[:5]]

    files = {path: outcome(read, path) for path in sys.argv[1:]}
    print(json.dumps({"spark": {"version": spark.version, "files": files}}))
