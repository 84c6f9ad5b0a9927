import type { StoreAddresses } from "./store-server.ts";

/** A line for each engine that reads the served source. A table is read through S3, since HTTP has no listing. */
export function snippetsFor({ url, s3, endpoint }: StoreAddresses, isTable: boolean): [engine: string, line: string][] {
  const host = new URL(endpoint).host;
  const bucket = new URL(s3).host;
  const path = isTable ? `${s3}/` : s3;
  const secret = `CREATE SECRET (TYPE s3, ENDPOINT '${host}', URL_STYLE 'path', USE_SSL false, SCOPE 's3://${bucket}');`;
  const options = `{"aws_endpoint_url": "${endpoint}", "aws_allow_http": "true", "aws_region": "us-east-1", "aws_skip_signature": "true"}`;
  const s3a = `spark.hadoop.fs.s3a.bucket.${bucket}`;
  const hyparquet = `await parquetReadObjects({ file: await asyncBufferFromUrl({ url: "${url}" }) })`;
  return [
    ["DuckDB", isTable ? `${secret} FROM '${s3}/**/*.parquet';` : `FROM '${url}';`],
    [
      "pyarrow",
      `pyarrow.parquet.read_table("${s3.slice("s3://".length)}", filesystem=pyarrow.fs.S3FileSystem(endpoint_override="${endpoint}", region="us-east-1", anonymous=True))`,
    ],
    [
      "Polars",
      isTable ? `polars.scan_parquet("${path}", storage_options=${options})` : `polars.scan_parquet("${url}")`,
    ],
    [
      "DataFusion",
      `ctx.register_object_store("s3://", datafusion.object_store.AmazonS3("${bucket}", region="us-east-1", access_key_id="none", secret_access_key="none", endpoint="${endpoint}", allow_http=True)); ctx.read_parquet("${path}")`,
    ],
    [
      "Spark",
      `pyspark --conf ${s3a}.endpoint=${endpoint} --conf ${s3a}.path.style.access=true --conf ${s3a}.aws.credentials.provider=org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider  # spark.read.parquet("${path.replace("s3:", "s3a:")}")`,
    ],
    ...(isTable ? [] : [["hyparquet", hyparquet] satisfies [string, string]]),
  ];
}
