"""Runs queries with a real engine and its defaults, and prints their row counts: read.py ENGINE URL QUERIES.

A query is {"columns", "sql", "any"}, where `any` is the condition as pyarrow's `filters` take it. The URL's first part
is also a bucket's name. Each query is followed by a HEAD for "end-of-query", which divides the server's log.
"""

import contextlib
import functools
import json
import operator
import os
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from datetime import datetime
from pathlib import Path
from urllib.parse import urljoin, urlsplit

SIGNS = {"=": operator.eq, "!=": operator.ne, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


def expression(query, field, among, starts):
    def predicate(name, sign, value):
        column = field(name)
        if isinstance(value, dict):
            value = datetime.fromisoformat(value["timestamp"])
        if sign.startswith("is"):
            return column.is_null() if sign == "is" else ~column.is_null()
        if sign == "like":
            return starts(column, value[:-1])
        return among(column, value) if sign == "in" else SIGNS[sign](column, value)

    groups = [functools.reduce(operator.and_, (predicate(*each) for each in group)) for group in query["any"]]
    return functools.reduce(operator.or_, groups) if groups else None


def sql(query, table):
    where = f" WHERE {query['sql']}" if query["sql"] else ""
    return f"SELECT {', '.join(query['columns']) or '*'} FROM {table}{where}"


def keywords(query):
    """The tests pass on the setting that `trace` printed, as it was printed."""
    return eval(f"dict({query.get('setting', '')})")


def arrow_rows(source, query, **options):
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    filters = expression(query, lambda name: pc.field(*name.split(".")), pc.Expression.isin, pc.starts_with)
    return len(pq.read_table(source, columns=query["columns"] or None, filters=filters, **options))


def with_pyarrow(url, query):
    from pyarrow.fs import S3FileSystem

    address = urlsplit(url)
    store = S3FileSystem(anonymous=True, scheme="http", region="us-east-1", endpoint_override=address.netloc)
    return arrow_rows(address.path[1:], query, filesystem=store, **keywords(query))


def with_fsspec(url, query):
    import fsspec

    with fsspec.filesystem("http").open(url, **keywords(query)) as file:
        return arrow_rows(file, query)


def with_polars(url, query):
    import polars as pl

    def field(name):
        first, *rest = name.split(".")
        return functools.reduce(lambda column, part: column.struct.field(part), rest, pl.col(first))

    frame = pl.scan_parquet(url)
    condition = expression(query, field, pl.Expr.is_in, lambda column, prefix: column.str.starts_with(prefix))
    if condition is not None:
        frame = frame.filter(condition)
    return frame.select(query["columns"] or pl.all()).collect().height


def with_duckdb(url, query):
    import duckdb

    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "allow_unsigned_extensions": True})
    connection.load_extension(str(next(Path(sys.prefix, "duckdb").rglob("httpfs.duckdb_extension"))))
    connection.execute(query.get("setting", ""))
    return len(connection.sql(sql(query, f"'{url}'")).to_arrow_table())


def with_datafusion(url, query):
    from datafusion import SessionContext
    from datafusion.object_store import AmazonS3

    address = urlsplit(url)
    bucket = address.path.split("/")[1]
    keys = {"access_key_id": "none", "secret_access_key": "none", "region": "us-east-1"}
    context = SessionContext()
    context.register_object_store("s3://", AmazonS3(bucket, endpoint=urljoin(url, "/")[:-1], allow_http=True, **keys))
    if "setting" in query:
        context.sql(query["setting"])
    context.register_parquet("t", f"s3:/{address.path}")
    return sum(batch.num_rows for batch in context.sql(sql(query, "t")).collect())


@functools.cache
def spark_session():
    import pyspark
    from pyspark.sql import SparkSession

    classes = tempfile.mkdtemp()
    jars = Path(pyspark.__file__).parent / "jars" / "*"
    source = Path(__file__).with_name("RangedFileSystem.java")
    subprocess.run(
        [Path(sys.prefix, "lib/jvm/bin/javac"), "-proc:none", "-cp", jars, "-d", classes, source], check=True
    )
    builder = SparkSession.builder.master("local[1]").config("spark.driver.extraClassPath", classes)
    return builder.config("spark.hadoop.fs.http.impl", "RangedFileSystem").getOrCreate()


def with_spark(url, query):
    from pyspark.sql import Observation, functions

    spark_session().read.parquet(url).createOrReplaceTempView("t")
    # count() would read no column, and collect() takes long.
    seen = Observation()
    rows = spark_session().sql(sql(query, "t")).observe(seen, functions.count("*").alias("rows"))
    rows.write.format("noop").mode("overwrite").save()
    return seen.get["rows"]


def main(engine, url, queries):
    counts = []
    for query in json.loads(queries):
        counts.append(globals()[f"with_{engine}"](url, query))
        with contextlib.suppress(urllib.error.HTTPError):
            urllib.request.urlopen(urllib.request.Request(urljoin(url, "end-of-query"), method="HEAD")).close()
    print(json.dumps(counts), flush=True)
    # See tests/support/run_module.py.
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
