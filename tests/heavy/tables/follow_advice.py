"""Runs programs that `advise` printed in one Spark session, and measures its reads: follow_advice.py JOBS_AS_JSON."""

import json
import runpy
import sys

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession


def bytes_read(spark):
    """As Hadoop's file system counts them."""
    return sum(each.getBytesRead() for each in spark._jvm.org.apache.hadoop.fs.FileSystem.getAllStatistics())


def run(spark, job):
    if "script" in job:
        sys.argv = [job["script"], job["file"]]
        runpy.run_path(job["script"])
    spark.conf.set("spark.sql.parquet.enableVectorizedReader", job.get("vectorized", True))
    frame = spark.read.parquet(job["file"]).where(job["where"])
    before = bytes_read(spark)
    try:
        return {"rows": len(frame.collect()), "bytes": bytes_read(spark) - before}
    except Py4JJavaError as error:
        return {"error": str(error)}


def main(jobs):
    # Vectored reads of a local file pass by Hadoop's counters.
    builder = SparkSession.builder.master("local[1]").config("spark.hadoop.parquet.hadoop.vectored.io.enabled", "false")
    # By default each read of a local file is rounded up to 64 KiB, which is no part of what the reader asks for.
    spark = builder.config("spark.buffer.size", "1024").getOrCreate()
    print(json.dumps([run(spark, job) for job in jobs]))
    spark.stop()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
